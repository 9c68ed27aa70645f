"""Lines that have a row's shape but are no rows. Taken as data, they would change the verdict."""

import re

import numpy as np

from separability.readers.naming import fold
from separability.readers.tabular.columns import Column
from separability.support.errors import InputError, quoted

_SUMMARY = re.compile(r"(grand )?(total(es|s)?|suma?|mean|average|media|promedio|avg):?")


def refuse_stray_rows(columns: list[Column]) -> None:
    _refuse_repeated_header(columns)
    _refuse_totals(columns[0])
    _refuse_commented_rows(columns[0])
    _refuse_trailing_comments(columns[-1])


def _rows_with(column: Column, texts: set[str]) -> list[int]:
    codes = [code for code, text in column.texts.items() if text in texts]
    return np.flatnonzero(np.isin(column.codes, codes)).tolist() if column.codes is not None else []


def _refuse_repeated_header(columns: list[Column]) -> None:
    """Unless each name is also a common value of its column, as in a table of grades A, B, C."""
    if not all(column.heading in column.texts.values() for column in columns):
        return
    matches = [set(_rows_with(column, {column.heading or ""})) for column in columns]
    rows = set.intersection(*matches)
    if rows and any(match == rows for match in matches):
        line = columns[0].cells.lines[min(rows)]
        raise InputError(f"line {line} repeats the header; remove it")


def _refuse_totals(first: Column) -> None:
    """A table's last line may sum up the others."""
    last = len(first.cells) - 1
    cell = first.spelling(last)
    if _SUMMARY.fullmatch(fold(cell)) and _rows_with(first, {cell}) == [last]:
        raise first.error(last, f"{quoted(cell)} seems to sum up the rows above; remove the line")


def _refuse_commented_rows(first: Column) -> None:
    marked = {text for text in first.filled_texts.values() if text.startswith("#")}
    if (
        marked
        and not first.is_numeric
        and len(rows := _rows_with(first, marked)) < len(first.cells) - len(first.gaps)
    ):
        raise first.error(
            rows[0], "it may be a row or a comment; remove the #, or put a space after it"
        )


def _refuse_trailing_comments(last: Column) -> None:
    texts = set(last.texts.values())
    noted = {text for text in texts if " #" in text and text.partition(" #")[0].strip() in texts}
    if noted:
        row = _rows_with(last, noted)[0]
        raise last.error(row, "it seems to end in a comment; give the comment a line of its own")
