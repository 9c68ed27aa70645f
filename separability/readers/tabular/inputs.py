"""Columns as a neuron's inputs: numbers exactly as written, and categories one-hot encoded."""

from dataclasses import dataclass

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number, approximate, parse
from separability.readers.naming import unique_names
from separability.readers.quantities import are_mostly_names
from separability.readers.reading import Options
from separability.readers.tabular.cells import Written
from separability.readers.tabular.columns import Column
from separability.readers.tabular.numerals import marks_shown, numeral, split_unit
from separability.support import limits
from separability.support.errors import InputError, quoted


@dataclass(frozen=True)
class Inputs:
    """The matrix of features and their names, with what the summary says of how they were read."""

    matrix: Matrix
    names: list[str]
    coded: int  # columns that were one-hot coded
    decimal_comma: bool


@dataclass(frozen=True)
class _AsWritten:
    """The exact values of a matrix whose floats have lost digits."""

    values: Array
    written: Written
    rows: Array  # of the file
    origins: dict[int, int]  # the file's column, for each of the matrix's that lost digits
    numerals: dict[int, dict[str, str]]  # for each of those, the cells that are not plain

    def __call__(self, rows: Array, columns: Array) -> list[list[Number]]:
        pairs = zip(rows.tolist(), self.written(self.rows[rows]), strict=True)
        return [[self._value(i, j, cells) for j in columns.tolist()] for i, cells in pairs]

    def _value(self, i: int, j: int, cells: list[str]) -> Number:
        if j not in self.origins:
            return parse(repr(self.values[i, j].item()))
        cell = cells[self.origins[j]]
        return parse(self.numerals[j].get(cell) or cell.replace(",", "."))


def read_inputs(columns: list[Column], rows: Array, options: Options) -> Inputs:
    """Build the matrix of features from these columns and rows, losing no digit of any number."""
    cells = columns[0].cells
    numerals, marks = _numerals([c for c in columns if c.is_numeric], rows, options)
    named: list[tuple[str, Array]] = []
    origins: dict[int, Column] = {}
    for column in columns:
        if column.is_numeric:
            origins[len(named)] = column
            named.append((column.name, _floats(column, numerals[column])))
        else:
            named += _indicators(column, rows, options).items()
            limits.check_cells(len(rows), len(named), "one-hot coding")
    values = _stack_columns(named, origins, rows)
    lossy = {j: c for j, c in origins.items() if cells.inexact[c.index] or _lossy(numerals[c])}
    matrix = Matrix(values)
    if lossy:
        places = {j: column.index for j, column in lossy.items()}
        forms = {j: numerals[column] for j, column in lossy.items()}
        matrix = _with_exact_values(matrix, _AsWritten(values, cells.written, rows, places, forms))
    names = unique_names([name for name, _ in named])
    coded = len({column.name for column in columns} - set(names))
    return Inputs(matrix, names, coded, "," in marks)


def _numerals(
    columns: list[Column], rows: Array, options: Options
) -> tuple[dict[Column, dict[str, str]], set[str]]:
    """For each column, the plain form of each cell that has another; and the decimal marks."""
    bare = {column: _without_unit(column, rows) for column in columns}
    mark = columns[0].cells.mark if columns else None
    shown = {column: marks_shown(texts.values()) for column, texts in bare.items()}
    in_file = {mark} if mark else set[str]().union(*shown.values())
    numerals: dict[Column, dict[str, str]] = {}
    for column, texts in bare.items():
        marks = {options.decimal} if options.decimal else shown[column] or in_file
        whole = bool(texts) and bool(len(column.plain_rows))
        numerals[column] = {}
        for code, text in texts.items():
            try:
                parse(form := numeral(text, marks, column.cells.text.delimiter, whole))
            except InputError as error:
                raise column.error(_first_row(column, code, rows), error) from None
            numerals[column][column.texts[code]] = form
    return numerals, in_file


def _without_unit(column: Column, rows: Array) -> dict[int, str]:
    """The column's texts on these rows, by code, without their unit if all cells share one."""
    if column.codes is None:
        return {}
    codes = np.unique(column.codes[rows]).tolist()
    texts = {code: column.texts[code] for code in codes if code in column.texts}
    split = {code: split_unit(text) for code, text in texts.items()}
    shared = len(texts) == len(codes) and len({unit for _, unit in split.values()}) == 1
    return {code: number for code, (number, _) in split.items()} if shared else texts


def _first_row(column: Column, code: int, rows: Array) -> int:
    """The first of these rows whose cell has this text code."""
    assert column.codes is not None
    return int(rows[np.argmax(column.codes[rows] == code)])


def _floats(column: Column, numerals: dict[str, str]) -> Array:
    """The column as floats, including the cells that `numerals` rewrites as plain numbers."""
    if not numerals or column.codes is None:
        return column.numbers
    floats = [approximate(parse(numerals.get(text, "0"))) for text in column.texts.values()]
    places = np.searchsorted(list(column.texts), column.codes)
    return np.where(column.codes < 0, column.numbers, np.array(floats)[places])


def _lossy(numerals: dict[str, str]) -> bool:
    """Whether a float would lose digits of any of these numbers, or overflow."""
    values = map(parse, numerals.values())
    return any(abs(near := approximate(v)) == np.inf or parse(repr(near)) != v for v in values)


def _indicators(column: Column, rows: Array, options: Options) -> dict[str, Array]:
    """One-hot encode a column, unless it has so many categories that it would separate anything."""
    asked = column.is_categorical or options.columns
    if column.size > limits.CLASSES or (are_mostly_names(column.size, len(rows)) and not asked):
        raise InputError(
            f"column {quoted(column.name)} has {column.size:,} different texts, and as categories "
            "they would separate almost anything; leave it out with --ignore, or keep it with "
            "--categorical"
        )
    return column.classes(rows).indicators(column.name)


def _stack_columns(
    named: list[tuple[str, Array]], numeric: dict[int, Column], rows: Array
) -> Array:
    """Stack the columns into one array, on these rows.

    Neighbouring columns of plain numbers, which most large files have, are not copied.
    """
    columns = list(numeric.values())
    if len(columns) == len(named) and all(column.codes is None for column in columns):
        numbers, first, last = columns[0].cells.numbers, columns[0].index, columns[-1].index
        if len(rows) == len(numbers) and last - first == len(columns) - 1:
            return numbers[:, first : last + 1]
    arrays = [values[rows] if j in numeric else values for j, (_, values) in enumerate(named)]
    stacked = np.column_stack(arrays)
    return stacked.view(np.uint8) if stacked.dtype == bool else stacked


def _with_exact_values(floats: Matrix, source: _AsWritten) -> Matrix:
    """Attach the exact values to a matrix of floats, unless it holds exactly 0s and 1s.

    Those are still bits when they are written with many digits.
    """
    if floats.is_binary:
        exact = source(np.arange(len(floats)), np.arange(floats.width))
        if exact == floats.values.tolist():
            return floats
    return Matrix(floats.values, source)
