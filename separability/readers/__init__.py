"""The readers, which turn typed text, files, data frames and design matrices into problems."""
