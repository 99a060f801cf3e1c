"""A recording in one HTML file."""
