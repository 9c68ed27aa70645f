"""Turning columns of inputs and labels into problems: one for each output, or for each class."""

from dataclasses import replace

import numpy as np

from separability.arithmetic import bitsets
from separability.arithmetic.numbers import Array
from separability.model.problems.caveats import Caveats
from separability.model.problems.labels import DONT_CARES, meaning
from separability.model.problems.points import Dataset, Points
from separability.model.problems.problem import Problem
from separability.model.problems.table import TruthTable
from separability.readers.naming import find_columns
from separability.readers.reading import Options, Reading, counted
from separability.readers.tabular.columns import Column
from separability.readers.tabular.counts import read_counts
from separability.readers.tabular.inputs import Inputs, read_inputs
from separability.readers.tabular.outputs import dont_cares
from separability.readers.tabular.roles import Roles
from separability.support import limits
from separability.support.errors import InputError, listed, quoted

_ALWAYS_A_TABLE = 20  # inputs; past this, a few rows are cheaper kept as points


def assemble(kind: str, roles: Roles, options: Options) -> Reading:
    """Build a table's problems from its columns' roles, with a summary of how it was read."""
    cells, trials = roles.outputs[0].cells, [roles.trials] if roles.trials else []
    rows, caveats = _complete_rows([*roles.inputs, *roles.outputs, *trials], options)
    inputs = read_inputs(roles.inputs, rows, options)
    binary = not (inputs.coded or options.has_counts) and inputs.matrix.is_binary
    if options.has_counts:
        reading, about = _of_counts(inputs, roles, rows, caveats, options)
    else:
        reading, about = _of_outputs(inputs, roles, rows, caveats, binary, options)
    skipped = cells.layout.skipped + cells.comments
    notes = [
        f"{counted(len(rows), 'row')} of {counted(len(inputs.names), 'input')}",
        "a truth table" * binary,
        about,
        "no header" * (not cells.layout.header),
        "decimal commas" * inputs.decimal_comma,
        f"{counted(inputs.coded, 'text column')} one-hot coded" * bool(inputs.coded),
        f"{counted(skipped, 'line')} of titles or comments skipped" * bool(skipped),
        f"{counted(caveats.left_out, 'incomplete row')} left out" * bool(caveats),
        f"identifier {listed([c.name for c in roles.identifiers])} left out"
        * bool(roles.identifiers),
    ]
    return replace(reading, summary=f"{kind}: {', '.join(filter(None, notes))}")


def _of_outputs(
    inputs: Inputs, roles: Roles, rows: Array, caveats: Caveats, binary: bool, options: Options
) -> tuple[Reading, str]:
    """The problems of the outputs or of the label's classes, and what the summary says of them."""
    label = roles.outputs[0]
    sets = [_dataset(inputs, output, rows, binary, options) for output in roles.outputs]
    for data, output in zip(sets, roles.outputs, strict=True):
        data.caveats = caveats
        data.label_column = _name_or_number(output)
    if len(sets) > 1:
        names = [c.name if c.heading else str(k) for k, c in enumerate(roles.outputs)]
        pairs = zip(names, sets, strict=True)
        problems = {n: _problem(data, options.positive, n, binary) for n, data in pairs}
        reading, about = Reading(problems, ""), f"outputs {listed(names)}"
    else:
        reading = of_dataset(sets[0], label.name if label.heading else "0", binary, options)
        about = f"label {label}" if label.heading else f"label in column {label.name[1:]}"
        about += f" with {counted(len(sets[0].classes), 'class')}" * reading.by_class
    return reading, about


def _of_counts(
    inputs: Inputs, roles: Roles, rows: Array, caveats: Caveats, options: Options
) -> tuple[Reading, str]:
    """The regression of a column of counts, and what the summary says of it."""
    (response,), trials = roles.outputs, roles.trials
    counts = read_counts(response, trials, rows, options)
    data = Dataset(inputs.matrix, counts.one_class(), inputs.names, response.cells.lines[rows])
    data.caveats, data.label_column = caveats, _name_or_number(response)
    about = f"successes {response} out of {trials}" if trials else f"counts {response}"
    return Reading({}, "", data, counts=counts), about


def _name_or_number(column: Column) -> str:
    return column.name if column.heading else column.name[1:]


def of_dataset(data: Dataset, output: str, binary: bool, options: Options) -> Reading:
    """Turn a data set into one problem for its output, or one for each class against the rest.

    A yes or a no on inputs of 0 and 1 is an output. Any other label holds classes.
    """
    if binary and data.labels.is_yes_no and options.positive is None:
        return Reading({output: _problem(data, None, output, binary)}, "", data)
    wanted = data.classes
    if options.positive is not None:
        wanted = (data.classes[data.labels.index(options.positive)],)
    problems = {name: _problem(data, name, name, binary) for name in wanted}
    return Reading(problems, "", data, by_class=True)


def _complete_rows(columns: list[Column], options: Options) -> tuple[Array, Caveats]:
    """The rows with no missing value, and a caveat about the others.

    An incomplete row is an error, unless the caller asked to skip such rows.
    """
    rows = np.arange(len(columns[0].cells))
    incomplete = [column for column in columns if len(column.missing_rows)]
    if not incomplete:
        return rows, Caveats()
    worst = sorted(incomplete, key=lambda column: -len(column.missing_rows))
    kept = np.setdiff1d(rows, np.concatenate([column.missing_rows for column in incomplete]))
    if not len(kept):
        raise InputError(f"every row has a missing value; leave out {worst[0]} with --ignore")
    if not options.skip_incomplete:
        column = min(incomplete, key=lambda column: column.missing_rows[0])
        cell = column.spelling(row := int(column.missing_rows[0]))
        raise column.error(
            row,
            f"{f'{quoted(cell)} is a missing value' if cell else 'no value'}; fill it in, or leave "
            f"out such rows ({len(rows) - len(kept):,} of {len(rows):,}) with --skip-incomplete, "
            "or the column with --ignore",
        )
    return kept, Caveats(len(rows) - len(kept), len(rows), tuple(c.name for c in worst))


def _dataset(inputs: Inputs, label: Column, rows: Array, binary: bool, options: Options) -> Dataset:
    """Pair the inputs with one column of labels, which must hold classes.

    Rows that are don't-cares, which only a table of bits has, are left out.
    """
    if label.size > limits.CLASSES:
        raise InputError(
            f"column {label} takes {label.size:,} different values, too many to be classes; "
            "name the column of labels with --label"
        )
    if label.holds_measurements and options.positive is None:
        raise InputError(
            f"column {label} holds measurements or proportions, not classes; name another with "
            f"--label, or take each value as a class with --categorical {label}"
        )
    matrix = inputs.matrix
    if binary and meaning(options.positive) not in DONT_CARES and len(free := dont_cares(label)):
        cared = np.flatnonzero(~np.isin(rows, free))
        matrix, rows = matrix.take(cared), rows[cared]
    return Dataset(matrix, label.classes(rows), inputs.names, label.cells.lines[rows])


def _problem(data: Dataset, positive: object, name: str, binary: bool) -> Problem:
    """The problem of the `positive` class against the rest, as a truth table where that suits."""
    points = data.against_rest(positive)
    points.name = name
    return _as_table(points) if binary else points


def _as_table(points: Points) -> Problem:
    """Convert points of 0s and 1s to a truth table, unless it would be too large or too sparse.

    Points with repeated rows stay points, so that each still counts.
    """
    n = points.dimension
    if n > limits.TABLE_INPUTS or (n > _ALWAYS_A_TABLE and 2**n > 64 * len(points)):
        return points
    numbers = bitsets.row_numbers(points.matrix.values)
    on, off = np.zeros((2, 1 << n), bool)
    on[numbers[points.fires]], off[numbers[~points.fires]] = True, True
    table = TruthTable.of(n, bitsets.pack(on), bitsets.pack(off), points.inputs, points.name)
    table.caveats = points.caveats
    return table if len(table) == len(points) else points


def read_arrays(kind: str, data: Dataset, output: str, options: Options) -> Reading:
    """Build the problems of a format that gives inputs and labels apart, so needs no roles."""
    if options.categorical or options.label is not None:
        raise InputError(f"{kind} says which are its labels, and its inputs are all numbers")
    if options.columns or options.ignore:
        chosen = find_columns(options.columns, data.inputs) or range(len(data.inputs))
        kept = sorted(set(chosen) - set(find_columns(options.ignore, data.inputs)))
        matrix = data.matrix.select(np.array(kept, np.intp))
        data = Dataset(matrix, data.labels, [data.inputs[j] for j in kept], data.lines)
    reading = of_dataset(data, output, data.matrix.is_binary, options)
    sizes = f"{counted(len(data.matrix), 'row')} of {counted(len(data.inputs), 'input')}"
    return replace(reading, summary=f"{kind}: {sizes}, {counted(len(data.classes), 'class')}")
