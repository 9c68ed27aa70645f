"""Boolean expressions, formulas and binary decision diagrams."""
