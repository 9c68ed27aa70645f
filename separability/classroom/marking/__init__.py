"""Marking homework: collecting submissions, and writing marks and feedback."""
