"""Arithmetic as a tree, and the text around it."""

import re
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Node:
    """A node of an arithmetic expression.

    A "number" or a "name" has a `value`. The others are functions of `parts`, or the operations
    "sum", "product", "minus", "inverse", and "power" by a whole `value`.
    """

    kind: str
    parts: tuple[Node, ...] = ()
    value: Any = None


def split_outside_brackets(text: str, separators: str) -> list[str]:
    """Split text at the separators that stand outside brackets and quotes, dropping empty parts."""
    parts, depth = [""], 0
    for piece in re.findall(r""""[^"]*"|'[^']*'|`[^`]*`|.""", text, re.DOTALL):
        depth += (piece == "(") - (piece == ")")
        if piece in separators and depth <= 0:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def written_name(name: str) -> str:
    """The name, in quotes if `parse_arithmetic` needs them to read it back."""
    return name if re.fullmatch(r"[^\W\d]\w*", name) else f'"{name}"'
