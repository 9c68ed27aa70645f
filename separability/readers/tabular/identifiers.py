"""Columns that name or number the rows. As inputs they would make almost anything separable."""

import re

import numpy as np

from separability.readers.tabular.columns import Column
from separability.readers.tabular.counts import advice_on_counts
from separability.readers.tabular.outputs import find_truth_table
from separability.readers.tabular.vocabulary import (
    may_name_a_count,
    may_name_a_counter,
    may_name_an_identifier,
    names_a_label,
    names_a_remark,
    names_an_identifier,
)
from separability.support.errors import InputError

_ROWS_FOR_NAMES = 8  # rows; from here on, texts that all differ are no categories
_ROWS_FOR_COUNTING = 10  # from here on, consecutive integers are no coincidence
_ROWS_FOR_RISING = 20  # from here on, nor are integers that merely increase
_SAMPLE_ROWS = 64  # rows that rule out most columns


def among(columns: list[Column], spared: list[Column]) -> list[Column]:
    """Find the columns that can only be identifiers or remarks, other than the `spared` ones.

    The list is empty if too few columns would remain.
    """
    vouched_for = {*spared, *(column for column in columns if column.is_categorical)}
    label_is_last = not any(names_a_label(c.name) or c.name == "y" for c in columns[:-1])
    found = [
        column
        for column in columns
        if column not in vouched_for
        if _is_named_as_identifier(column)
        or (column is columns[0] and _numbers_a_truth_table(columns))
        or (_holds_names(column) and not (column is columns[-1] and label_is_last))
    ]
    return found if len(columns) - len(found) > 1 else []


def counts_error(column: Column, columns: list[Column]) -> InputError:
    """The error for a column that may count cases, so that its rows are no single observations."""
    return InputError(
        f"column {column} may hold counts, and then each row stands for many cases; "
        f"{advice_on_counts([column], columns)}"
        "if it does not hold counts, name the label with --label and the inputs with --columns"
    )


def refuse_doubtful(inputs: list[Column], label: Column) -> None:
    """Refuse inputs that may be row numbers, names of rows or packed bits.

    A lone input is never taken for an identifier: it is what the question is about.
    """
    _refuse_packed_bits(inputs)
    for column in inputs if len(inputs) > 1 else ():
        is_first = column is inputs[0]
        # A label seldom stands second, unless an identifier stands first.
        is_key = is_first and label.index < inputs[1].index and column.index < label.index
        if column.is_numeric and (_counts_rows(column, is_first) or (is_key and _is_key(column))):
            raise InputError(
                f"column {column} looks like a row number, which can make any data separable; "
                f"leave it out with --ignore {column}, or name it among the inputs with --columns"
            )
        if column.is_numeric and _may_be_identifier(column):
            if may_name_a_count(column.name):
                raise counts_error(column, [*inputs, label])
            raise InputError(
                f"column {column} is named like an identifier, but its numbers repeat or are in "
                f"no order; leave it out with --ignore {column}, take it as categories with "
                f"--categorical {column}, or name it among the inputs with --columns"
            )
        is_text = not (column.is_numeric or column.is_categorical)
        if is_text and column.all_differ and column.size > 2:
            raise InputError(
                f"column {column} has another text in every row, so it may name the rows or "
                f"hold categories; give --ignore {column} or --categorical {column}"
            )


def _is_named_as_identifier(column: Column) -> bool:
    """Whether the header calls the column an identifier or a remark, and its values agree."""
    name = column.heading
    if name and names_an_identifier(name):
        return column.size > max(2, len(column.cells) / 2) and not _is_measured(column)
    if name and names_a_remark(name):
        return not column.is_numeric or not column.size
    if name and column.is_numeric and may_name_a_count(name):
        return _may_be_identifier(column) and _rises(column)
    return _may_be_identifier(column)


def _may_be_identifier(column: Column) -> bool:
    """Whether the column's name suggests an identifier, and its values do not rule that out."""
    if (name := column.heading) is None:
        return False
    if names_an_identifier(name):
        return column.size > 2 and not _is_measured(column)
    perhaps = may_name_an_identifier(name) and len(column.cells) > 3
    return perhaps and column.all_differ and not column.holds_measurements


def _is_key(column: Column) -> bool:
    return len(column.cells) >= _ROWS_FOR_RISING and column.all_differ and not _is_measured(column)


def _rises(column: Column) -> bool:
    return bool((np.diff(column.numbers.astype(float)) > 0).all())


def _holds_names(column: Column) -> bool:
    """Whether the column has a different text in each of many rows, and is not named as a label."""
    names = not column.is_numeric and column.size == len(column.cells) >= _ROWS_FOR_NAMES
    return names and not names_a_label(column.name)


def _numbers_a_truth_table(columns: list[Column]) -> bool:
    """Whether the first column counts the rows of a full table, as its minterms do."""
    first, rows = columns[0].numbers, len(columns[0].cells)
    if rows < 4 or columns[0].codes is not None or first[0] not in (0, 1) or len(columns) < 4:
        return False
    table = (first == int(first[0]) + np.arange(rows)).all() and find_truth_table(columns[1:])
    return bool(table and table.rest)


def _refuse_packed_bits(inputs: list[Column]) -> None:
    """Refuse a column of bit strings such as `011`, which would be read as eleven."""
    rows = np.arange(min(len(inputs[0].cells), _SAMPLE_ROWS))
    written = list(inputs[0].cells.written(rows))
    for column in inputs:
        cells = [row[column.index] for row in written]
        width, varied = len(cells[0]), len(set(cells)) > 2
        bits = width > 1 and all(len(c) == width and re.fullmatch("[01]+", c) for c in cells)
        if bits and varied and column.is_numeric and min(cells)[0] == "0":
            raise InputError(
                f"column {column} may hold bits side by side or decimal numbers; give each bit "
                "a column of its own, or name it with --columns to take it as numbers"
            )


def _is_measured(column: Column) -> bool:
    """Whether the column is numeric, with a plain number that is not whole."""
    return column.is_numeric and bool((column.values != np.rint(column.values)).any())


def _counts_rows(column: Column, is_first: bool) -> bool:
    """Whether a column of integers looks like a row number or a data frame's index."""
    sample = column.numbers[:_SAMPLE_ROWS]
    if column.codes is not None or (sample != np.rint(sample)).any():
        return False
    if is_first and column.heading == "":  # as pandas writes its index, which may repeat
        return True
    rows = len(column.cells)
    if rows < (3 if may_name_a_counter(column.name) else _ROWS_FOR_COUNTING):
        return False
    if len(np.unique(sample)) < len(sample) or not column.all_differ:
        return False
    counts = float(column.values[-1]) - float(column.values[0]) < rows
    return counts or (is_first and rows >= _ROWS_FOR_RISING and _rises(column))
