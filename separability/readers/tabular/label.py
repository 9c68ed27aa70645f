"""The rules that find the label column. Each returns it in a list, empty if it does not apply."""

import numpy as np

from separability.model.problems.labels import FEW_CLASSES
from separability.readers.tabular.columns import Candidates, Column
from separability.readers.tabular.counts import advice_on_counts
from separability.readers.tabular.identifiers import counts_error
from separability.readers.tabular.outputs import find_truth_table, is_output
from separability.readers.tabular.vocabulary import (
    may_name_a_count,
    mentions_classes,
    names_a_label,
    names_an_outcome,
)
from separability.support.errors import InputError, listed, quoted

_LISTED = 30  # candidates; all that a table of ordinary width has
_SAMPLE_ROWS = 64  # rows that show most columns of measurements for what they are


class AmbiguousLabel(InputError):
    """Any of several `columns` may be the label. The command adds how to choose each."""

    def __init__(self, columns: list[Column]) -> None:
        self.columns = [column.name for column in columns]
        shown = [*columns[:-1][: _LISTED - 1], columns[-1]]
        sizes = [f"{column} ({column.size:,} classes)" for column in shown]
        more = f", or {len(columns) - _LISTED:,} more" * (len(columns) > _LISTED)
        advice = advice_on_counts(columns, columns)
        super().__init__(
            f"the label may be column {' or '.join(sizes)}{more}; "
            f"{advice}{'otherwise ' * bool(advice)}say which with --label"
        )


def asked_for(candidates: Candidates) -> list[Column]:
    """The column that the caller gave as the label."""
    return [candidates.asked] if candidates.asked else []


def named(candidates: Candidates) -> list[Column]:
    """The column with a name such as `class` or `target`. One of measurements is just an input."""
    columns = [column for column in candidates.free if names_a_label(column.name)]
    fit = [column for column in columns if column.holds_classes]
    if len(fit) > 1:
        raise AmbiguousLabel(_possible_labels(candidates, *fit))
    if fit and fit[0] is not (final := candidates.free[-1]) and final.is_two_valued:
        also_measured = not mentions_classes(fit[0].name) and fit[0].size > 2  # as a response is
        if also_measured or names_an_outcome(final.name):
            raise AmbiguousLabel(_possible_labels(candidates, fit[0], final))
    for column in [] if fit else columns:
        if column.is_constant or (column.all_differ and _look_like_classes(column)):
            raise InputError(
                f"column {column} is named as the label, but {_why_not_label(column)}; "
                f"if it is the label give --label {column}, or else name another"
            )
    return fit


def called_y(candidates: Candidates) -> list[Column]:
    """A column `y` that holds classes. Beside an `x` or a `z` it is a coordinate."""
    names, last = {column.name.lower() for column in candidates.columns}, candidates.free[-1]
    found = [c for c in candidates.free if c.name.lower() == "y" and c.holds_classes]
    if len(found) != 1 or ({"x", "z"} & names and len(names) > 2 and found != [last]):
        return []
    (y,) = found
    rival = y is not last and y.is_numeric and last.holds_classes
    if rival and (last.size < y.size or not (last.is_numeric or y is candidates.free[0])):
        raise AmbiguousLabel(_possible_labels(candidates, y, last))
    return found


def by_position(candidates: Candidates) -> list[Column]:
    """A last column of two classes, or else the only column that can be the label.

    In public data a last column of two classes is nearly always the label. One of more classes
    usually is not, if another column holds classes too.
    """
    last = candidates.free[-1]
    if last.is_numeric and may_name_a_count(last.name) and not is_output(last):
        raise counts_error(last, candidates.free)
    fits = last.holds_classes and _look_like_classes(last)
    if fits and (last.size == 2 or is_output(last)):
        _refuse_reversed_table(candidates)
        return [last]
    possible = _possible_labels(candidates, *[last] * fits)
    if len(possible) > 1:
        raise AmbiguousLabel(possible)
    # A last column of so few values, or of one, may be the label for all that.
    is_out = last.size > min(FEW_CLASSES, len(last.cells) / 3) > 1
    if fits or (possible and is_out and _is_numbered(possible[0])):
        return possible
    advice = advice_on_counts([last], candidates.free)
    raise InputError(
        f"the last column, {last}, {_why_not_label(last)}; "
        f"{advice}{'otherwise ' * bool(advice)}name the column of labels with --label"
    )


def _possible_labels(candidates: Candidates, *known: Column) -> list[Column]:
    """The `known` candidates and all other columns of classes, in the order of the file."""
    return [column for column in candidates.free if column in known or _is_categorical(column)]


def _is_categorical(column: Column) -> bool:
    """Whether a column holds words, or shared numbers that are few or count from 0 or 1."""
    sample = column.numbers[:_SAMPLE_ROWS]
    if (sample != np.rint(sample)).any() and not column.is_categorical:
        return False
    if not (column.holds_classes and _look_like_classes(column)):
        return False
    if not column.is_numeric:
        return True
    shared, values = 2 * column.size <= len(column.cells), column.values
    return shared and (len(values) <= FEW_CLASSES or values[-1] <= len(values))


def _refuse_reversed_table(candidates: Candidates) -> None:
    """Refuse a truth table whose outputs may stand before its inputs."""
    last = candidates.free[-1]
    table = find_truth_table(candidates.free[::-1]) if is_output(last) else None
    if table and len(table.inputs) > 1 and table.rest and all(map(is_output, table.rest)):
        inputs = ",".join(column.name for column in reversed(table.inputs))
        raise InputError(
            f"the last columns list every row of a truth table, so they may be its inputs; say so "
            f"with --columns {quoted(inputs)}, or give --label {last}"
        )


def refuse_label_leak(label: Column, inputs: list[Column]) -> None:
    """Refuse inputs that repeat the label or complete its one-hot encoding.

    Such a leak of the label would make anything separable.
    """
    suspects = [
        column
        for column in inputs
        if mentions_classes(column.name) or (column.index > label.index and not column.is_numeric)
    ]
    if twins := [c for c in suspects if _same_partition(c, label)] or _one_hot_partners(
        label, inputs
    ):
        raise InputError(
            f"column {label} may be the label, or with {listed([c.name for c in twins])} "
            "a label that is written twice or one-hot coded; leave the others out with --ignore, "
            "or keep them as inputs with --columns"
        )


def _look_like_classes(column: Column) -> bool:
    """Whether the column's values are plausible as classes: numbered, or with several rows each."""
    shared = 3 * column.size <= len(column.cells)
    return not column.holds_measurements and (shared or _is_numbered(column))


def _is_numbered(column: Column) -> bool:
    """Whether its values are words, or two numbers, or numbers one after another."""
    values = column.values
    return not len(values) or column.size == 2 or float(values[-1]) - float(values[0]) < column.size


def _why_not_label(column: Column) -> str:
    """Why a column cannot be the label, as the end of a sentence."""
    if column.is_constant:
        return "has the same value in every row" if column.size else "is empty"
    if column.holds_measurements:
        return "holds measurements, not classes"
    return f"takes {column.size:,} different values, too many to be classes"


def _same_partition(column: Column, label: Column) -> bool:
    """Whether the two columns group the rows in the same way."""
    if (
        column.size != label.size
        or len(column.missing_rows)
        or len(label.missing_rows)
        or column.holds_measurements
    ):
        return False
    pairs = column.classes().codes.astype(np.int64) * label.size + label.classes().codes
    return len(np.unique(pairs)) == label.size


def _one_hot_partners(label: Column, inputs: list[Column]) -> list[Column]:
    """The columns just before the label that form a one-hot encoding with it, if any do."""
    if not _is_bit(label) or names_a_label(label.name) or label.index < inputs[-1].index:
        return []
    on, partners = (label.numbers > 0).astype(np.int64), list[Column]()
    for column in reversed(inputs[1:]):
        if not _is_bit(column) or (on := on + (column.numbers > 0)).max() > 1:
            break
        partners.insert(0, column)
        if on.all():
            by_chance = len(on) < 8 and all(map(_is_bit, inputs))
            return [] if by_chance else partners
    return []


def _is_bit(column: Column) -> bool:
    return column.codes is None and column.size == 2 and is_output(column)
