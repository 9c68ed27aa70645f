"""Techniques for truth tables."""
