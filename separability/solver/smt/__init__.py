"""Techniques that use the SMT solver z3."""
