"""Write it: exercises in which a student writes a rule."""
