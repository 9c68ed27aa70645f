"""Markdown. Its mathematics is Unicode, which every viewer shows."""

import re
from urllib.parse import quote

from separability.reports.document import (
    Document,
    Figure,
    Formula,
    Heading,
    Math,
    Paragraph,
    Table,
    Text,
    Token,
    rendered,
)
from separability.support.printing import printable

_BELOW = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")
_ABOVE = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_RULES = {"l": ":--", "p": ":--", "c": ":-:", "r": "--:"}


def write(document: Document, folder: str) -> tuple[str, dict[str, bytes]]:
    """Return the Markdown text, and the figures that it expects in `folder`."""
    parts, figures = [f"# {_escaped(document.title)}"], dict[str, bytes]()
    for block in document.blocks:
        if isinstance(block, Heading):
            parts.append(f"{'#' * block.level} {_line(block.text)}")
        elif isinstance(block, Paragraph):
            parts.append(re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", _line(block.text)))
        elif isinstance(block, Formula):
            parts.append(f"> {_line(block.math)}")
        elif isinstance(block, Table):
            rows = [[_line(cell) for cell in row] for row in (block.header, *block.rows)]
            rows.insert(1, [_RULES[align] for align in block.align])
            parts.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
        elif isinstance(block, Figure):
            figures[path := f"{folder}/{len(figures) + 1}.svg"] = block.render("svg")
            parts += [f"![{_line(block.caption)}]({quote(path)})", _line(block.caption)]
    return "\n\n".join(parts) + "\n", figures


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#$&~]", r"\\\g<0>", printable(text))


def _line(text: Text) -> str:
    return "".join(rendered(text, _escaped, _math, "**%s**"))


def _math(math: Math) -> str:
    return "".join(map(_token, math.tokens))


def _token(token: Token) -> str:
    if token.kind == "operator":
        return f" {token.text} "
    text = ", " if token.text == "," and token.kind == "mark" else _escaped(token.text)
    return text + token.below.translate(_BELOW) + token.above.translate(_ABOVE)


def unicode(text: Text) -> str:
    """Render text with Unicode subscripts and no escapes, as a figure or a script shows it."""
    return re.sub(r"\\(.)", r"\1", _line(text))
