"""One file for each kind of figure that `plot` draws."""
