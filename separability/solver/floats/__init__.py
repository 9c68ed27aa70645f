"""Techniques in floating point. They only propose."""
