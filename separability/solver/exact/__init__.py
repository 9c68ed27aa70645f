"""Techniques in integers, which decide when floats cannot."""
