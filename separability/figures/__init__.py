"""Figures. Shape, fill and line style carry the meaning, so that colour is never needed."""
