"""Files into problems, one file for each format."""
