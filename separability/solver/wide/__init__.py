"""Functions that are too wide for a table."""
