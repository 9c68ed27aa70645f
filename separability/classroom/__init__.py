"""Exercises for a whole class, and their marking."""
