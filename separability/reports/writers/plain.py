"""Plain text for a terminal. Its mathematics is ASCII."""

import textwrap

from rich.cells import cell_len

from separability.reports.document import (
    Document,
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

_WIDTH = 88
_ASCII = str.maketrans(
    {"−": "-", "≥": ">=", "≤": "<=", "·": "*", "×": "*", "…": "...", "⋯": "...", ",": ", "}
)
_GLUE = "\0"  # a space at which no line may break


def write(document: Document) -> str:
    """Return the document as plain text, without its figures and sliders."""
    parts = [_underlined(printable(document.title), "=")] if document.title else []
    for block in document.blocks:
        if isinstance(block, Heading):
            parts.append(_underlined(line(block.text), "=-."[block.level - 1]))
        elif isinstance(block, Paragraph):
            parts.append("\n".join(_wrapped(block.text, _WIDTH)))
        elif isinstance(block, Formula):
            parts.append(textwrap.indent(textwrap.fill(line(block.math), _WIDTH - 4), "    "))
        elif isinstance(block, Table):
            parts.append(_table(block))
    return "\n\n".join(parts) + "\n"


def line(text: Text, space: str = " ") -> str:
    """Render text on one line. `space` replaces the spaces inside formulas."""

    def math(formula: Math) -> str:
        return "".join(map(_token, formula.tokens)).replace(" ", space)

    return "".join(rendered(text, printable, math, "%s"))


def _token(token: Token) -> str:
    text = printable(token.text) if token.kind == "name" else token.text.translate(_ASCII)
    text += token.below + (f"^{token.above}".translate(_ASCII) if token.above else "")
    return f" {text} " if token.kind == "operator" else text


def _wrapped(text: Text, width: int) -> list[str]:
    """Wrap text into lines, never breaking inside a formula."""
    lines = textwrap.wrap(line(text, _GLUE), width, break_long_words=False, break_on_hyphens=False)
    return [part.replace(_GLUE, " ") for part in lines] or [""]


def _underlined(text: str, rule: str) -> str:
    return f"{text}\n{rule * min(cell_len(text), _WIDTH)}"


def column_widths(table: Table) -> list[int]:
    """Return each column's width in characters, which the other formats use as an estimate."""
    rows = [table.header, *table.rows]
    return [max(cell_len(line(row[j])) for row in rows) for j in range(len(table.align))]


def _table(table: Table) -> str:
    """Render a table in aligned columns, wrapping those of prose to fit the line."""
    rows, widths = [table.header, *table.rows], column_widths(table)
    fixed = sum(w + 3 for w, align in zip(widths, table.align, strict=True) if align != "p")
    room = max(24, (_WIDTH - fixed) // max(1, table.align.count("p")) - 3)
    widths = [min(w, room) if a == "p" else w for w, a in zip(widths, table.align, strict=True)]
    rule = "   ".join("-" * width for width in widths)
    lines = []
    for i, row in enumerate(rows):
        if i == 1 or (table.total and i == len(rows) - 1):
            lines.append(rule)
        cells = [
            _wrapped(c, room) if a == "p" else [line(c)]
            for c, a in zip(row, table.align, strict=True)
        ]
        for k in range(max(map(len, cells))):
            pieces = (cell[k] if k < len(cell) else "" for cell in cells)
            lines.append("   ".join(map(_padded, pieces, widths, table.align, strict=True)))
    return "\n".join(f"  {text}".rstrip() for text in lines)


def _padded(text: str, width: int, align: str) -> str:
    spare = max(0, width - cell_len(text))
    before = {"r": spare, "c": spare // 2}.get(align, 0)
    return " " * before + text + " " * (spare - before)
