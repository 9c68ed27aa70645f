"""One writer for each format. Each escapes all text by its own rules."""
