"""The cells of a data file, column by column, as numbers and words."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np

from separability.model.errors import InputError, quoted
from separability.model.labels import MISSING
from separability.model.matrix import Matrix
from separability.model.numbers import Array, Number, approximate, parse
from separability.readers.options import Options
from separability.readers.tabular.layout import Sheet
from separability.readers.tabular.numerals import marks_shown, plain
from separability.readers.tabular.roles import Roles

# Up to 15 digits, a float prints as the decimal that it was read from.
_SHORT = re.compile(r"[-+]?(?=[.0-9]{1,15}$)(?:[0-9]+\.?[0-9]*|\.[0-9]+)")


@dataclass(frozen=True)
class Body:
    numbers: Matrix  # the numeric inputs
    words: dict[int, list[str]]  # the label and the other inputs
    lines: Array
    incomplete: int = 0
    decimal_comma: bool = False


def read_body(sheet: Sheet, roles: Roles, options: Options, delimiter: str) -> Body:
    rows = len(sheet.rows)
    sheet = _complete_rows(sheet, roles, options)
    cells = {j: sheet.column(j) for j in roles.numeric}
    unusual = [j for j in cells if not all(map(_SHORT.fullmatch, cells[j]))]
    shown: set[str] = set()
    if unusual or delimiter == ";":
        marks = {j: marks_shown(set(cells[j][:2000])) for j in cells}
        shown = shown.union(*marks.values())
        for j in cells if "," in shown or delimiter == ";" else unusual:
            known = {options.decimal} if options.decimal else marks[j] or shown
            cells[j] = _numerals(sheet, j, roles.names[j], known, delimiter)
    elif options.decimal == ",":
        cells = {j: _numerals(sheet, j, roles.names[j], {","}, delimiter) for j in cells}
    words = {j: sheet.column(j) for j in (*roles.worded, roles.label)}
    numbers = _matrix(list(cells.values()), len(sheet.rows))
    return Body(numbers, words, np.array(sheet.lines), rows - len(sheet.rows), "," in shown)


def place(line: int, name: str) -> str:
    return f"line {line}, column {quoted(name)}"


def _complete_rows(sheet: Sheet, roles: Roles, options: Options) -> Sheet:
    gaps: set[int] = set()
    for j in (*roles.inputs, roles.label):
        categorical = bool(options.categorical) and j in roles.worded
        cells = sheet.column(j)
        missing = {
            cell for cell in set(cells) if cell.casefold() in ({""} if categorical else MISSING)
        }
        rows = [i for i, cell in enumerate(cells) if cell in missing] if missing else []
        if rows and not options.skip_incomplete:
            what = f"{quoted(cells[rows[0]])} is a missing value" if cells[rows[0]] else "no value"
            raise InputError(
                f"{place(sheet.lines[rows[0]], roles.names[j])}: {what}; fill it in, or leave out "
                "such rows with --skip-incomplete, or the column with --ignore"
            )
        gaps.update(rows)
    kept = [i for i in range(len(sheet.rows)) if i not in gaps]
    if not kept:
        raise InputError("every row has a missing value; leave out a column with --ignore")
    return Sheet(sheet.header, [sheet.rows[i] for i in kept], [sheet.lines[i] for i in kept], 0)


def _numerals(sheet: Sheet, j: int, name: str, marks: set[str], delimiter: str) -> list[str]:
    """Each cell in the form that `parse` reads."""
    cells, forms = sheet.column(j), {}
    whole = any(cell.lstrip("-").isdigit() for cell in cells)
    for cell, line in zip(cells, sheet.lines, strict=True):
        if cell not in forms:
            try:
                forms[cell] = _numeral(cell, marks, delimiter, whole)
            except InputError as error:
                raise InputError(f"{place(line, name)}: {error}") from None
    return [forms[cell] for cell in cells]


def _numeral(cell: str, marks: set[str], delimiter: str, among_integers: bool) -> str:
    point, comma = plain(cell, "."), plain(cell, ",")
    if point and comma and point != comma:
        if len(marks) == 1:
            return point if "." in marks else comma
        if not marks and "," in cell and delimiter == ";":
            return comma
        if not marks and "." in cell and not (delimiter == ";" and among_integers):
            return point
        raise InputError(
            f"{quoted(cell)} may be {point} or {comma}; "
            "give the decimal mark with --decimal . or --decimal ,"
        )
    if not (form := point or comma):
        raise InputError(
            f"{quoted(cell)} is not a plain number; correct it, or name the column "
            "with --categorical or --ignore"
        )
    parse(form)
    return form


def _matrix(columns: list[list[str]], rows: int) -> Matrix:
    values, short = np.empty((rows, len(columns))), True
    for j, cells in enumerate(columns):
        if all(map(_SHORT.fullmatch, cells)):
            values[:, j] = list(map(float, cells))
        else:
            exact = list(map(parse, cells))
            values[:, j] = floats = list(map(approximate, exact))
            short = short and all(map(_prints_as, floats, exact))
    return Matrix(values, None if short else partial(_as_written, columns))


def _as_written(columns: list[list[str]], rows: Array, wanted: Array) -> list[list[Number]]:
    return [[parse(columns[j][i]) for j in wanted] for i in rows]


def _prints_as(value: float, exact: Number) -> bool:
    return bool(np.isfinite(value)) and parse(repr(value)) == exact
