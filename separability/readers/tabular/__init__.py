"""Rows and columns: cells, the header, what each column is for, and the formats that hold them."""
