"""Cells as text, from delimited text or from a workbook."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from separability.model import limits
from separability.model.errors import InputError, listed, quoted

if TYPE_CHECKING:
    from _csv import Reader

_KINDS = {
    ",": "comma-separated",
    ";": "semicolon-separated",
    "\t": "tab-separated",
    "|": "bar-separated",
    " ": "space-separated",
}
_RULE = re.compile(r"[-=~_+:|]*[-=~_]{3}[-=~_+:|]*")
NOTE = re.compile(r"#(?!\w*\d)")  # but #12 is an identifier
_WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Grid:
    """The rows that are not blank, without padding or trailing empty cells, and their lines."""

    rows: list[list[str]]
    lines: list[int]
    kind: str
    delimiter: str = ""

    @classmethod
    def of(cls, rows: Iterable[tuple[int, list[str]]], kind: str, delimiter: str = "") -> "Grid":
        kept, lines = [], []
        for line, raw in rows:
            cells = [cell.strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not all(_RULE.fullmatch(cell) for cell in cells if cell):
                kept.append(cells)
                lines.append(line)
        return cls(kept, lines, kind, delimiter)


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOK_SIGNS)


def find_delimiter(head: str, among: str = "".join(_KINDS)) -> str:
    from clevercsv import Detector

    # The last lines are past any title. Padding would count as columns.
    lines = [line.strip(" ") for line in head.splitlines() if line.strip(" ,;\t")]
    sample = "\n".join([line[:2000] for line in lines if not NOTE.match(line)][-12:])
    sample = re.sub(r" ?([,;\t|]) ?", r"\1", re.sub(" +", " ", sample))
    dialect = Detector().detect(sample, delimiters=list(among), method="consistency")
    return str(dialect.delimiter) if dialect and dialect.delimiter else ","


def split(text: str, delimiter: str) -> "Reader":
    source = io.StringIO(text.replace("\t", " ") if delimiter == " " else text, newline=None)
    return csv.reader(source, delimiter=delimiter, skipinitialspace=True)


def from_text(text: str, delimiter: str, first_line: int = 1) -> Grid:
    reader, rows, line = split(text, delimiter), [], first_line
    try:
        for cells in reader:
            rows.append((line, cells))
            line = first_line + reader.line_num
    except csv.Error as error:
        raise InputError(f"line {line}: {error}; look for a quote that is not closed") from None
    return Grid.of(rows, f"{_KINDS[delimiter]} text", delimiter)


def sheets(content: bytes, sheet: str | None = None) -> dict[str, Grid]:
    """Every sheet of a workbook, or the one named."""
    from python_calamine import CalamineError, CalamineWorkbook

    grids, merges = {}, b"opendocument" not in content[:128]  # calamine gives none for .ods
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if sheet is not None and sheet not in book.sheet_names:
            raise InputError(f"it has no sheet {quoted(sheet)}, only {listed(book.sheet_names)}")
        for name in book.sheet_names if sheet is None else [sheet]:
            page = book.get_sheet_by_name(name, load_merged_cells=merges)
            limits.check_cells(page.height, page.width, f"sheet {quoted(name)}")
            rows = [[_text(cell) for cell in row] for row in page.to_python(skip_empty_area=False)]
            # A cell merged down a column is stored in its first row alone.
            for (top, j), (bottom, right) in page.merged_cell_ranges or ():
                for row in rows[top + 1 : bottom + 1] if rows and j == right < len(rows[0]) else ():
                    row[j] = rows[top][j]
            grids[name] = Grid.of(enumerate(rows, 1), f"sheet {quoted(name)}")
    except CalamineError as error:
        raise InputError(f"it is not a workbook that can be read ({error})") from None
    return grids


def only_table(grids: dict[str, Grid], advice: str) -> Grid:
    tables = [name for name, grid in grids.items() if sum(len(r) > 1 for r in grid.rows) > 1]
    if len(tables) > 1:
        raise InputError(f"sheets {listed(tables)} all hold tables; {advice}")
    if not grids:
        raise InputError("the workbook has no sheet")
    return grids[tables[0]] if tables else max(grids.values(), key=lambda grid: len(grid.rows))


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
