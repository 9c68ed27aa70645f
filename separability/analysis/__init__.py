"""The questions that a verdict raises, one file for each."""
