"""Spreadsheets in and out. What is written stays text, whatever it starts with."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from separability.model.errors import InputError
from separability.model.text import printable
from separability.readers.tabular import grid
from separability.readers.text import decode, read_bytes

Cell = str | float

_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![0-9./]+$))")


def read_sheet(path: Path, fits: Callable[[grid.Grid], bool]) -> grid.Grid:
    """Of several sheets, take the one whose header `fits`."""
    content = read_bytes(path)
    try:
        if grid.is_workbook(content):
            sheets = grid.sheets(content)
            fitting = {name: cells for name, cells in sheets.items() if fits(cells)}
            return grid.only_table(fitting or sheets, "save the right one as a file of its own")
        text = decode(content)
        for delimiter in ";\t":  # `Surname, Name;ID` has a comma in every line too
            if all(delimiter in line for line in text.strip().splitlines()[-12:]):
                return grid.from_text(text, delimiter)
        return grid.from_text(text, grid.find_delimiter(text[: 2**16], among=",;\t"))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def sheet_bytes(rows: Sequence[Sequence[Cell]], kind: str) -> bytes:
    if kind not in ("csv", "xlsx"):
        raise InputError("a spreadsheet is 'csv' or 'xlsx'")
    return _csv(rows) if kind == "csv" else _xlsx(rows)


def _csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    def inert(cell: Cell) -> str:
        text = printable(cell) if isinstance(cell, str) else f"{cell:g}"
        return "'" + text if _FORMULA.match(text) else text

    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _xlsx(rows: Sequence[Sequence[Cell]]) -> bytes:
    from xlsxwriter import Workbook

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
