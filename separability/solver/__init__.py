"""The verdict. Each file is one technique, and `verdict` puts them in order."""
