"""The rules that find a table's output columns, each of which is a problem of its own."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from separability.arithmetic.numbers import Array
from separability.model.problems.labels import DONT_CARES, TRUTH_WORDS, spell_yes_and_no
from separability.readers.tabular import vocabulary
from separability.readers.tabular.columns import Candidates, Column
from separability.support.errors import InputError, listed


@dataclass(frozen=True)
class TruthTableColumns:
    """A truth table found among the columns.

    The `inputs` enumerate its rows, and so determine the `rest`: the other columns that vary.
    """

    inputs: list[Column]
    rest: list[Column]
    row_numbers: Array


def declared_by_format(candidates: Candidates) -> list[Column]:
    """The last columns, where the file itself says how many are outputs."""
    layout = candidates.columns[0].cells.layout
    declared = [c for c in candidates.free if c.index >= layout.width - layout.outputs]
    return declared if candidates.asked in (None, *declared) else []


def of_truth_table(candidates: Candidates) -> list[Column]:
    """The outputs of a truth table: the columns after those that enumerate its rows.

    There are none if another column is the label.
    """
    chosen, asked, free = candidates.chosen, candidates.asked, candidates.free
    table = find_truth_table([c for c in candidates.columns if c in chosen] + free)
    if table is None or chosen & set(table.rest) or (chosen and not chosen >= set(table.inputs)):
        return []
    outputs = _with_constants(table, free)
    if asked not in (None, *outputs):
        return []
    if chosen:
        outputs = [column for column in outputs if _is_like_inputs(column, table)]
        return outputs if asked in (None, *outputs) else []
    named = [c for c in free if vocabulary.names_a_label(c.name) and c not in outputs]
    if named or _starts_with_y(table):
        return []
    if len(table.rest) < 2:
        return outputs if all(map(is_output, table.rest)) else []
    if (doubt := _why_not_outputs(table)) and not asked and len(table.inputs) > 1:
        inputs = listed([column.name for column in table.inputs])
        raise InputError(
            f"columns {inputs} list the rows of a truth table, so the others may be its outputs; "
            f"but {doubt}. For the last column as the label of all the others, give "
            f"--label {table.rest[-1]}; for outputs, name the inputs with --columns"
        )
    return [] if doubt else outputs


def named_as_outputs(candidates: Candidates) -> list[Column]:
    """The last columns, if they are several, hold yes and no, and are named y1, y2, or AND, OR."""

    def is_one(column: Column) -> bool:
        return vocabulary.names_one_of_several_outputs(column.name) and is_output(column)

    outputs = list(takewhile(is_one, reversed(candidates.free)))[::-1]
    several = 1 < len(outputs) < len(candidates.columns)
    return outputs if several and candidates.asked in (None, *outputs) else []


def find_truth_table(columns: list[Column]) -> TruthTableColumns | None:
    """Find the leading columns that enumerate a truth table's rows, or return None.

    The leading columns may list every row, or count from the first row up to some other.
    """
    rows = len(columns[0].cells)
    numbers, inputs = np.zeros(rows, np.int64), list[Column]()
    varying = (column for column in columns if not column.is_constant)
    for column in varying:
        if not column.is_two_valued:
            return None
        inputs.append(column)
        numbers = 2 * numbers + column.classes().codes
        if rows > 4 and (numbers == np.arange(rows)).all():
            break
        if 2 ** len(inputs) > 2 * rows:
            return None
        every_row = np.bincount(numbers, minlength=2 ** len(inputs)).all()
        if every_row and (
            rows == 2 ** len(inputs) or _repeats_consistently(numbers, inputs, columns)
        ):
            break
    else:
        return None
    alike = all(map(is_output, inputs)) or all(c.words == inputs[0].words for c in inputs)
    return TruthTableColumns(inputs, list(varying), numbers) if alike else None


def _repeats_consistently(numbers: Array, inputs: list[Column], columns: list[Column]) -> bool:
    """Whether a full table is listed several times, with the same outputs each time."""
    rest = (c for c in columns if c not in inputs and not c.is_constant)
    first = np.zeros(2 ** len(inputs), np.intp)
    first[numbers] = np.arange(len(numbers))
    return len(inputs) > 1 and all(
        c.is_two_valued and ((codes := c.classes().codes) == codes[first[numbers]]).all()
        for c in rest
    )


def _with_constants(table: TruthTableColumns, free: list[Column]) -> list[Column]:
    """The table's outputs, including those that are constant.

    A constant is an output only where it can be neither the bias nor a mere note.
    """
    after = [c for c in free if c.index > max(column.index for column in table.inputs)]
    if not table.rest:
        return [column for column in after[-1:] if is_output(column)]
    if len(table.rest) == 1 and (
        table.rest[0].heading is None or vocabulary.names_the_output(table.rest[0].name)
    ):
        return table.rest

    def is_bias(column: Column) -> bool:
        beside_inputs = column.index < table.rest[0].index and column.words in ({1}, {-1})
        return beside_inputs or vocabulary.names_a_bias(column.name)

    constants = [c for c in after if c.is_constant and _is_like_inputs(c, table) and not is_bias(c)]
    return sorted(table.rest + constants, key=lambda column: column.index)


def _is_like_inputs(column: Column, table: TruthTableColumns) -> bool:
    """Whether the column holds truth values, or only values that the first input takes."""
    return is_output(column) or frozenset() < column.words <= table.inputs[0].words


def _starts_with_y(table: TruthTableColumns) -> bool:
    """Whether the first column is a `y` with no `x` or `z` beside it, and so may be the label."""
    names = [column.name.lower() for column in table.inputs]
    return names[0] == "y" and not {"x", "z"} & set(names)


def _why_not_outputs(table: TruthTableColumns) -> str | None:
    """A reason why the supposed outputs may be more inputs and then a label, or None."""
    *middle, last = table.rest
    for column in table.rest:
        if not _is_like_inputs(column, table):
            return f"column {column} does not hold 0s and 1s"
    if last.heading is None:
        return None if _are_in_order(table.row_numbers) else "its rows are in no order"
    if vocabulary.mentions_classes(last.name) and not vocabulary.mentions_classes(middle[-1].name):
        return f"column {last} is named as the label"
    lone_label, names = vocabulary.names_the_output(last.name), [c.name for c in table.inputs]
    # x3 after x1 and x2 is an input, but the C after A and B may be a carry.
    series = [*names, *(column.name for column in middle)]
    if vocabulary.is_series(series) and (len(series[0]) > 1 or lone_label):
        return f"column {middle[0]} is named like them"
    if lone_label and any(vocabulary.names_a_product(c.name, names) for c in middle):
        return "a product of inputs may be a new input"
    return None


def is_output(column: Column) -> bool:
    """Whether the column holds only truth values, and perhaps don't-cares."""
    words = _specified_values(column)
    return words in ({"0"}, {"1"}, {"-1", "1"}) or spell_yes_and_no(words) or _lone_word(words)


def dont_cares(column: Column) -> Array:
    """The rows that hold X or a dash. Beside a lone letter such as Y, an X is a class."""
    codes = [code for code, text in column.texts.items() if text.casefold() in DONT_CARES]
    if column.codes is None or not codes or column.is_categorical or not is_output(column):
        return np.arange(0)
    return np.flatnonzero(np.isin(column.codes, codes))


def _specified_values(column: Column) -> set[str]:
    """The column's distinct values as text, without don't-cares."""
    return {str(word).removesuffix(".0") for word in column.words} - DONT_CARES


def _lone_word(words: set[str]) -> bool:
    """Whether the only value is a whole word such as `yes` or `false`."""
    return len(words) == 1 and len(min(words)) > 1 and words <= TRUTH_WORDS


def _are_in_order(numbers: Array) -> bool:
    """Whether row numbers count up or down, from either end of the row, or in a Gray code."""
    changes, counting = (np.bitwise_count(n[1:] ^ n[:-1]) for n in (numbers, np.sort(numbers)))
    return bool((changes == 1).all() or (changes == counting).all())
