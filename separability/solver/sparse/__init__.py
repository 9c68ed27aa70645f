"""Points whose matrix is mostly zeros."""
