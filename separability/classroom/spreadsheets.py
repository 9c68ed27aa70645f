"""Spreadsheets in and out. What is written stays text, whatever it starts with."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

lazy from xlsxwriter import Workbook

from separability.readers.source import decode
from separability.readers.tabular import workbook
from separability.readers.tabular.records import Text, detect_delimiter
from separability.support.errors import InputError
from separability.support.printing import printable

type Cell = str | float

_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![0-9./]*$))")


@dataclass(frozen=True)
class Grid:
    """A spreadsheet's non-blank rows, and their line numbers. A workbook has no `delimiter`."""

    rows: list[list[str]]
    lines: list[int]
    delimiter: str

    @classmethod
    def of(cls, text: Text, delimiter: str = "") -> Grid:
        records = [record for record in text.records() if not record.is_comment]
        return cls([r.cells for r in records], [r.line for r in records], delimiter)


def read_sheet(content: bytes, name: str, fits: Callable[[Grid], bool]) -> Grid:
    """Read a CSV file or a workbook. Of several sheets, take the one whose header `fits`."""
    try:
        if not workbook.is_workbook(content):
            text = detect_delimiter(decode(content), among=",;\t")
            return Grid.of(text, text.delimiter)
        sheets = workbook.sheets(content)
        fitting = {title: text for title, text in sheets.items() if fits(Grid.of(text))}
        advice = "save the right one as a file of its own"
        return Grid.of(sheets[workbook.only_table(fitting or sheets, advice)])
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def sheet_bytes(rows: Sequence[Sequence[Cell]], kind: str) -> bytes:
    """Return the rows as the content of a file of this `kind`, "csv" or "xlsx"."""
    if kind not in ("csv", "xlsx"):
        raise InputError("a spreadsheet is 'csv' or 'xlsx'")
    return _csv(rows) if kind == "csv" else _xlsx(rows)


def _csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    """Write CSV, with an apostrophe before any cell that a spreadsheet would run as a formula."""

    def inert(cell: Cell) -> str:
        text = printable(cell) if isinstance(cell, str) else f"{cell:g}"
        return "'" + text if _FORMULA.match(text) else text

    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _xlsx(rows: Sequence[Sequence[Cell]]) -> bytes:
    """Write a workbook in which every string is stored as text."""
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        page = book.add_worksheet()
        # As text, 011 keeps its zero and 1/2 does not become a date.
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for j in range(len(rows[0])):
            page.set_column(j, j, min(60, max(9, *(len(str(row[j])) + 2 for row in rows))), text)
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                if not isinstance(cell, str):
                    page.write_number(i, j, cell, book.formats[0])
                elif cell:
                    page.write_string(i, j, printable(cell), text if i else bold)
        page.freeze_panes(1, 1)
    return content.getvalue()
