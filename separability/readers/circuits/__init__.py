"""The files of logic tools, in which each output is a problem."""
