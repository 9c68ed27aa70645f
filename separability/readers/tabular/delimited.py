"""Delimited text, such as CSV, whether it holds a data set or a circuit's truth table."""

import re

import numpy as np

from separability.readers.circuits import digital, logisim
from separability.readers.naming import fold
from separability.readers.reading import Format, Options, Reading
from separability.readers.source import Source
from separability.readers.tabular.assembly import assemble
from separability.readers.tabular.cells import Cells
from separability.readers.tabular.columns import Column, columns_of
from separability.readers.tabular.header import Layout, find_layout
from separability.readers.tabular.numerals import DOUBTFUL_POINT, is_number, marks_shown, split_unit
from separability.readers.tabular.records import DELIMITERS, Text, as_text, detect_delimiter
from separability.readers.tabular.roles import assign
from separability.support.errors import InputError, quoted

_SUMMARY = re.compile(r"(grand )?(total(es|s)?|suma?|mean|average|media|promedio|avg):?")
# As textbooks write a labelled point: `(5, 2) +`, `(0, 1) -> 1` or `((1, 2), -1)`.
_POINT = re.compile(r"[(\[]{1,2}([^()\[\]]+)[)\]]\s*+(?:->|[,;:=→])?\s*+([^()\[\],;]+)[)\]]?[,;]?")


def _read(source: Source, options: Options) -> Reading:
    rows = [line for line in source.head if not line.startswith("#")]
    if rows and all(map(_POINT.fullmatch, rows[-2:])):
        text = as_text(map(_point_cells, source.text.split("\n")))
        return read_text("points in brackets", text, options)
    text = detect_delimiter(source.text)
    return read_text(f"{DELIMITERS[text.delimiter]}-separated text", text, options)


def _point_cells(line: str) -> list[str]:
    """The coordinates and the label of a point in brackets. Any other line is split at commas."""
    match = _POINT.fullmatch(line.strip())
    inside, label = (match[1], [match[2]]) if match else (line, [])
    delimiter = next((mark for mark in (";", ", ", ",") if mark in inside), None)
    return [cell.strip() for cell in (*inside.split(delimiter), *label)]


def read_text(kind: str, text: Text, options: Options) -> Reading:
    """Read delimited text as an export of Logisim or Digital, or else as a plain table."""
    if logisim.has_bar_column(text):
        return logisim.read_csv(text, options)
    layout = find_layout(text, options.header)
    if digital.is_export(text, layout):
        return digital.read(text, layout, options)
    return read_table(kind, text, layout, options)


def read_table(kind: str, text: Text, layout: Layout, options: Options) -> Reading:
    """Read a plain table of known layout: parse its cells, assign roles, and build problems."""
    if options.unlisted:
        raise InputError("--unlisted is for the files of logic tools, and this is a plain table")
    columns = columns_of(_cells(text, layout, options.decimal), options)
    refuse_stray_rows(columns)
    return assemble(kind, assign(columns, options), options)


def _cells(text: Text, layout: Layout, decimal: str | None) -> Cells:
    """Parse the data cells under the given or inferred decimal mark.

    The first rows suggest the decimal mark. If a later one differs, no mark is presumed.
    """
    rows = (row for row in text.head() if row.start >= layout.first.start and not row.is_comment)
    shown = marks_shown(cell for row in rows for cell in row.cells)
    usual = shown or ({"."} if text.delimiter not in DOUBTFUL_POINT else set())
    mark = decimal or (min(usual) if len(usual) == 1 else None)
    cells = Cells(text, layout, mark)
    if mark is None or decimal:
        return cells
    other = "," if mark == "." else "."
    if any(other in cell and is_number(split_unit(cell)[0]) for cell in cells.texts):
        return Cells(text, layout, None)
    return cells


def refuse_stray_rows(columns: list[Column]) -> None:
    """Refuse lines that have a row's shape but are no data, since they could change the verdict."""
    _refuse_repeated_header(columns)
    _refuse_totals(columns[0])
    _refuse_commented_rows(columns[0])
    _refuse_trailing_comments(columns[-1])


def _rows_with(column: Column, texts: set[str]) -> list[int]:
    """The rows in which the column holds one of these texts."""
    codes = [code for code, text in column.texts.items() if text in texts]
    return np.flatnonzero(np.isin(column.codes, codes)).tolist() if column.codes is not None else []


def _refuse_repeated_header(columns: list[Column]) -> None:
    """Refuse a row that repeats the header.

    It is data if each name is also a common value of its column, as in a table of grades A, B, C.
    """
    if not all(column.heading in column.texts.values() for column in columns):
        return
    matches = [set(_rows_with(column, {column.heading or ""})) for column in columns]
    rows = set.intersection(*matches)
    if rows and any(match == rows for match in matches):
        line = columns[0].cells.lines[min(rows)]
        raise InputError(f"line {line} repeats the header; remove it")


def _refuse_totals(first: Column) -> None:
    """Refuse a last row whose first cell is a word such as `Total` or `Mean`."""
    last = len(first.cells) - 1
    cell = first.spelling(last)
    if _SUMMARY.fullmatch(fold(cell)) and _rows_with(first, {cell}) == [last]:
        raise first.error(last, f"{quoted(cell)} seems to sum up the rows above; remove the line")


def _refuse_commented_rows(first: Column) -> None:
    """Refuse rows that may be commented out: some cells of a text column start with #, not all."""
    marked = {text for text in first.filled_texts.values() if text.startswith("#")}
    if (
        marked
        and not first.is_numeric
        and len(rows := _rows_with(first, marked)) < len(first.cells) - len(first.missing_rows)
    ):
        raise first.error(
            rows[0], "it may be a row or a comment; remove the #, or put a space after it"
        )


def _refuse_trailing_comments(last: Column) -> None:
    """Refuse a last cell that is another of its column's values followed by a # comment."""
    texts = set(last.texts.values())
    noted = {text for text in texts if " #" in text and text.partition(" #")[0].strip() in texts}
    if noted:
        row = _rows_with(last, noted)[0]
        raise last.error(row, "it seems to end in a comment; give the comment a line of its own")


FORMAT = Format(lambda _: True, _read)
