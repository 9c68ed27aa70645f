"""Proposers for the argmax question: a linear score for each class, or a proof of none."""
