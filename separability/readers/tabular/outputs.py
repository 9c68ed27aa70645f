"""Tables that have outputs, each a problem of its own."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from separability.model.errors import InputError, listed
from separability.model.numbers import Array
from separability.model.truth_words import TRUTH_WORDS, spell_yes_and_no
from separability.readers.tabular import vocabulary
from separability.readers.tabular.columns import Candidates, Column

_DONT_CARES = frozenset({"x", "-"})


@dataclass(frozen=True)
class FullTable:
    """The `inputs` list every row of a truth table once. The `rest` are not constant."""

    inputs: list[Column]
    rest: list[Column]
    row_numbers: Array


def declared_by_format(candidates: Candidates) -> list[Column]:
    layout = candidates.columns[0].cells.layout
    declared = [c for c in candidates.free if c.index >= layout.width - layout.outputs]
    return declared if candidates.asked in (None, *declared) else []


def of_full_table(candidates: Candidates) -> list[Column]:
    """The columns after those that list every row, unless one of those is the label."""
    chosen, asked, free = candidates.chosen, candidates.asked, candidates.free
    table = full_table([c for c in candidates.columns if c in chosen] + free)
    if table is None or asked not in (None, *table.rest) or chosen & set(table.rest):
        return []
    if chosen:
        outputs = [c for c in table.rest if is_output(c) or c.words == table.inputs[0].words]
        return outputs if chosen >= set(table.inputs) and asked in (None, *outputs) else []
    named = [c for c in free if vocabulary.names_a_label(c.name) and c not in table.rest]
    if not table.rest:  # even a constant is a table's output, if nothing else can be
        return free[-1:] if free[-1] not in table.inputs and is_output(free[-1]) else []
    if named or _starts_with_y(table):
        return []
    if len(table.rest) == 1:
        return table.rest if is_output(table.rest[0]) else []
    if (doubt := _doubt(table)) and not asked and len(table.inputs) > 1:
        inputs = listed([column.name for column in table.inputs])
        raise InputError(
            f"columns {inputs} list every row of a truth table, so the others may be its outputs; "
            f"but {doubt}. For the last column as the label of all the others, give "
            f"--label {table.rest[-1]}; for outputs, name the inputs with --columns"
        )
    return [] if doubt else table.rest


def numbered(candidates: Candidates) -> list[Column]:
    """The last columns, if they are several, hold yes and no, and are named y1, y2 or the like."""

    def is_one(column: Column) -> bool:
        return vocabulary.names_a_numbered_output(column.name) and is_output(column)

    outputs = list(takewhile(is_one, reversed(candidates.free)))[::-1]
    several = 1 < len(outputs) < len(candidates.columns)
    return outputs if several and candidates.asked in (None, *outputs) else []


def full_table(columns: list[Column]) -> FullTable | None:
    """A constant column, such as one for the bias, neither lists rows nor is an output."""
    rows = len(columns[0].cells)
    if rows < 2 or rows & (rows - 1):
        return None
    varying = [column for column in columns if not column.is_constant]
    size, numbers = rows.bit_length() - 1, np.zeros(rows, np.int64)
    for column in (inputs := varying[:size]):
        if column.size != 2 or len(column.gaps):
            return None
        numbers = 2 * numbers + column.classes().codes
    alike = all(is_output(column) or column.words == inputs[0].words for column in inputs)
    complete = len(np.unique(numbers)) == rows
    return FullTable(inputs, varying[size:], numbers) if alike and complete else None


def _starts_with_y(table: FullTable) -> bool:
    names = [column.name.lower() for column in table.inputs]
    return names[0] == "y" and not {"x", "z"} & set(names)


def _doubt(table: FullTable) -> str | None:
    """Why the rest may be more inputs, with a label at the end."""
    *middle, last = table.rest
    for column in table.rest:
        if not is_output(column) and column.words != table.inputs[0].words:
            return f"column {column} does not hold 0s and 1s"
    if last.heading is None:
        return None if _are_in_order(table.row_numbers) else "its rows are in no order"
    if vocabulary.mentions_classes(last.name) and not vocabulary.mentions_classes(middle[-1].name):
        return f"column {last} is named as the label"
    # x3 after x1 and x2 is an input, but the C after A and B may be a carry.
    lone_label = vocabulary.names_a_label(last.name) or last.name.lower() in ("y", "f")
    series = [column.name for column in (*table.inputs, *middle)]
    if vocabulary.is_series(series) and (len(series[0]) > 1 or lone_label):
        return f"column {middle[0]} is named like them"
    return None


def is_output(column: Column) -> bool:
    """Whether it holds just yes and no, and perhaps don't-cares."""
    words = _cared(column)
    return words in ({"0"}, {"1"}, {"-1", "1"}) or spell_yes_and_no(words) or _lone_word(words)


def dont_cares(column: Column) -> Array:
    """The rows that hold X or a dash. Beside a lone letter such as Y, an X is a class."""
    codes = [code for code, text in column.texts.items() if text.casefold() in _DONT_CARES]
    if column.codes is None or not codes or column.is_categorical or not is_output(column):
        return np.arange(0)
    return np.flatnonzero(np.isin(column.codes, codes))


def _cared(column: Column) -> set[str]:
    return {str(word).removesuffix(".0") for word in column.words} - _DONT_CARES


def _lone_word(words: set[str]) -> bool:
    return len(words) == 1 and len(min(words)) > 1 and words <= TRUTH_WORDS


def _are_in_order(numbers: Array) -> bool:
    """Counting up or down, from either end of the row, or in a Gray code."""
    changes, counting = (np.bitwise_count(n[1:] ^ n[:-1]) for n in (numbers, np.sort(numbers)))
    return bool((changes == 1).all() or (changes == counting).all())
