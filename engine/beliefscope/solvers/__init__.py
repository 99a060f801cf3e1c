"""Answers that need no iteration: the harmonic limit, and exact marginals."""
