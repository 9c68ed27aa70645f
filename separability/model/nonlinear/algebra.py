"""Arithmetic as a tree, and the text around it."""

import re
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Node:
    """A "number" or a "name" has a `value`. The others are operations or functions of `parts`.

    The operations are "sum", "product", "minus", "inverse", and "power" by a whole `value`.
    """

    kind: str
    parts: tuple[Node, ...] = ()
    value: Any = None


def split_outside_brackets(text: str, separators: str) -> list[str]:
    parts, depth = [""], 0
    for piece in re.findall(r""""[^"]*"|'[^']*'|`[^`]*`|.""", text, re.DOTALL):
        depth += (piece == "(") - (piece == ")")
        if piece in separators and depth <= 0:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def written_name(name: str) -> str:
    """As `parse_arithmetic` reads it back."""
    return name if re.fullmatch(r"[^\W\d]\w*", name) else f'"{name}"'
