"""Accepts or rejects evidence, in exact arithmetic and with no solver."""
