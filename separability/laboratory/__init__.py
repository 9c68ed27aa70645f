"""The lab: one web page on which students try it for themselves."""
