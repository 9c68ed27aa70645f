"""Exact numbers, rows of them, sets of rows, and exact signs."""
