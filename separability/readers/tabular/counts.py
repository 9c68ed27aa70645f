"""Columns of counts: the response of a Poisson model, or successes out of trials."""

import shlex
from itertools import product

import numpy as np

from separability.arithmetic.numbers import Array
from separability.readers.reading import Options
from separability.readers.responses import Counts, are_successes, counts_of
from separability.readers.tabular.columns import Column
from separability.readers.tabular.inputs import read_inputs
from separability.readers.tabular.vocabulary import may_name_a_count, names_a_label
from separability.support.errors import InputError, listed

_MOST_TOTALS = 8  # columns tried as the trials, so that a wide table is still refused quickly


def find_response(free: list[Column], trials: Column | None) -> Column:
    """The column that is named as the label, or else the only one that can hold the counts.

    Its place says too little: any positive measurement would pass for Poisson counts.
    """
    named = [c for c in free if names_a_label(c.name) or c.name.lower() == "y"]
    possible = [c for c in free if (_are_out_of(c, trials) if trials else _is_not_negative(c))]
    for found in (named, possible, [c for c in possible if may_name_a_count(c.name)]):
        if len(found) == 1:
            return found[0]
    wanted = f"successes out of {trials}" if trials else "counts"
    if not possible:
        raise InputError(f"no column seems to hold {wanted}; name it with --label")
    names = listed([column.name for column in possible])
    raise InputError(f"any of {names} may hold the {wanted}; say which with --label")


def read_counts(response: Column, trials: Column | None, rows: Array, options: Options) -> Counts:
    """The counts on these rows. An error names the line of the file."""

    def numbers(column: Column) -> Array:
        if not column.is_numeric:
            raise InputError(f"column {column} holds categories, but should hold counts")
        return read_inputs([column], rows, options).matrix.floats()[:, 0]

    def where(row: int) -> str:
        return f"column {response} on line {response.cells.lines[rows[row]]}"

    return counts_of(numbers(response), numbers(trials) if trials else None, where)


def advice_on_counts(suspects: list[Column], columns: list[Column]) -> str:
    """How to read one of the `suspects` as counts, as a clause of a refusal; or "" if none can be.

    A column of 0s and 1s is out of any trials, so it suggests nothing.
    """
    counts = [c for c in reversed(suspects) if _are_out_of(c, c) and c.numbers.max() > 1]
    named = [c for c in columns if may_name_a_count(c.name)]
    totals = [c for c in (*named, *counts) if c.is_numeric and c.numbers.min() > 0]
    for b, a in product(totals[:_MOST_TOTALS], reversed(columns)):
        if a is not b and {a, b} & {*suspects} and _are_out_of(a, b) and a.numbers.max() > 1:
            options = shlex.join(["--label", a.name, "--trials", b.name])
            return f"if {a} counts successes out of {b}, use solve {options}; "
    for column in counts:
        if may_name_a_count(column.name) or (column.size > 2 and column.numbers.min() == 0):
            options = shlex.join(["--label", column.name, "--family", "poisson"])
            return f"if {column} counts events, use solve {options}; "
    return ""


def _is_not_negative(column: Column) -> bool:
    return column.is_numeric and bool((column.numbers >= 0).all())


def _are_out_of(successes: Column, trials: Column) -> bool:
    """Whether one column can count successes out of the other, on the rows where both are given."""
    if not (successes.is_numeric and trials.is_numeric):
        return False
    rows = np.intersect1d(successes.plain_rows, trials.plain_rows, assume_unique=True)
    return bool(are_successes(successes.numbers[rows], trials.numbers[rows]).all())
