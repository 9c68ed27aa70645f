"""Truth tables, wide Boolean functions and labelled points, behind one interface."""
