"""A table of inputs and labels, as a data set or as a truth table."""

import re
from functools import partial

import numpy as np

from separability.model import cube, limits
from separability.model.errors import InputError, listed, quoted
from separability.model.labels import Labels
from separability.model.matrix import Matrix
from separability.model.numbers import Array, Number
from separability.model.points import Dataset, Points
from separability.model.table import Problem, TruthTable
from separability.readers.options import Options
from separability.readers.reading import Reading, counted
from separability.readers.tabular.body import Body
from separability.readers.tabular.layout import Sheet
from separability.readers.tabular.roles import Roles, unique_names

_ALWAYS_A_TABLE = 20  # inputs; past this, a few rows are cheaper kept as points


def assemble(kind: str, sheet: Sheet, roles: Roles, body: Body, options: Options) -> Reading:
    if not options.columns:
        _refuse_row_numbers(roles, body)
    matrix, inputs, coded = _inputs(roles, body, options)
    binary = not coded and matrix.is_binary
    name, cells, lines = roles.names[roles.label], body.words[roles.label], body.lines
    label = f"label {quoted(name)}" if sheet.header else f"label in column {roles.label + 1}"
    if binary and (free := _dont_cares(cells)):
        cared = np.flatnonzero([cell not in free for cell in cells])
        matrix, cells, lines = matrix.take(cared), [cells[i] for i in cared], lines[cared]
    dataset = Dataset(matrix, _labels(cells, label, options.label is not None), inputs, lines)
    is_output = binary and dataset.labels.is_yes_no and options.positive is None
    problems: dict[str, Problem]
    if is_output:
        problems = {name if sheet.header else "0": dataset.against_rest()}
    elif options.positive is not None:
        points = dataset.against_rest(options.positive)
        problems = {points.name: points}
    else:
        problems = {each: dataset.against_rest(each) for each in dataset.classes}
    if binary:
        problems = {key: _as_table(problem.points, key) for key, problem in problems.items()}
    notes = [
        f"{counted(len(body.lines), 'row')} of {counted(len(inputs), 'input')}",
        "a truth table" * binary,
        f"{label} with {counted(len(dataset.classes), 'class')}" if not is_output else label,
        "no header" * (not sheet.header),
        "decimal commas" * body.decimal_comma,
        f"{counted(coded, 'text column')} one-hot coded" * bool(coded),
        f"{counted(sheet.skipped, 'line')} of titles or comments skipped" * bool(sheet.skipped),
        f"{counted(body.incomplete, 'incomplete row')} left out" * bool(body.incomplete),
        f"identifier {listed([roles.names[j] for j in roles.identifiers])} left out"
        * bool(roles.identifiers),
    ]
    return Reading(problems, f"{kind}: {', '.join(filter(None, notes))}", dataset)


def _dont_cares(cells: list[str]) -> set[str]:
    distinct = set(cells)
    free = distinct & {"x", "X", "-"}
    rest = sorted(distinct - free)
    return (
        free if free and "+" not in rest and len(rest) < 9 and Labels.of(rest).is_yes_no else set()
    )


def _labels(cells: list[str], label: str, chosen: bool) -> Labels:
    """Unless it was chosen, a last column of measurements is not taken for classes."""
    distinct = set(cells)
    fractional = any(re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*", cell) for cell in distinct)
    most = limits.CLASSES if chosen else max(3 if fractional else 12, len(cells) / 2)
    if len(distinct) > min(most, limits.CLASSES):
        raise InputError(
            f"the {label} takes {len(distinct):,} different values, too many to be classes; "
            "name the column of labels with --label"
        )
    return Labels.of(cells)


def _inputs(roles: Roles, body: Body, options: Options) -> tuple[Matrix, list[str], int]:
    """The inputs in the file's order, their names, and how many columns were one-hot coded."""
    numbers = body.numbers
    if not roles.worded:
        return numbers, [roles.names[j] for j in roles.numeric], 0
    words = {j: _categories(body.words[j], roles.names[j], options) for j in roles.worded}
    limits.check_cells(len(numbers), sum(len(w.names) for w in words.values()), "one-hot coding")
    columns: list[Array] = []
    names: list[str] = []
    origins: dict[int, int] = {}
    for j in roles.inputs:
        if j not in words:
            origins[len(columns)] = len(origins)
            columns.append(numbers.values[:, len(origins) - 1])
            names.append(roles.names[j])
        elif words[j].is_yes_no:
            columns.append(words[j].codes == words[j].default_positive())
            names.append(roles.names[j])
        else:
            columns += [words[j].codes == code for code in range(len(words[j].names))]
            names += [f"{roles.names[j]}={value}" for value in words[j].names]
    values = np.column_stack(columns)
    source = partial(_with_codes, numbers, values, origins)
    matrix = Matrix(values, source) if numbers.source else Matrix.of(values)
    return matrix, unique_names(names), sum(not w.is_yes_no for w in words.values())


def _with_codes(
    numbers: Matrix, values: Array, origins: dict[int, int], rows: Array, wanted: Array
) -> list[list[Number]]:
    return [
        [row[origins[j]] if j in origins else int(values[i, j]) for j in wanted]
        for i, row in zip(rows, map(numbers.row, rows), strict=True)
    ]


def _categories(cells: list[str], name: str, options: Options) -> Labels:
    distinct = len(set(cells))
    asked = options.categorical or options.columns
    if distinct > limits.CLASSES or (distinct > max(8, len(cells) / 2) and not asked):
        raise InputError(
            f"column {quoted(name)} has {distinct:,} different texts, and as categories they would "
            "separate almost anything; leave it out with --ignore, or keep it with --categorical"
        )
    return Labels.of(cells)


def _refuse_row_numbers(roles: Roles, body: Body) -> None:
    """In a file sorted by class, a row number alone would separate the classes."""
    x, count = body.numbers.values, len(body.lines)
    if len(roles.inputs) < 2 or count < 4 or body.incomplete > count:
        return
    for k in np.flatnonzero((x[:64] == np.rint(x[:64])).all(axis=0)):
        if len(np.unique(x[:64, k])) < min(count, 64):
            continue
        column, first = x[:, k].astype(float), roles.numeric[k] == roles.inputs[0]
        ordered = np.unique(column)
        counts = len(ordered) == count and ordered[-1] - ordered[0] < count + body.incomplete
        beside_bits = first and np.isin(x[:64, 1:], (0, 1)).all() and count & count - 1 == 0
        rises = first and count >= 20 and (np.diff(column) > 0).all()
        if (counts and (count >= 10 or (beside_bits and ordered[0] == 0))) or rises:
            name = quoted(roles.names[roles.numeric[k]])
            raise InputError(
                f"column {name} looks like a row number, which can make any data separable; "
                f"leave it out with --ignore {name}, or name it among the inputs with --columns"
            )


def _as_table(points: Points, name: str) -> Problem:
    """Repeated rows stay points, so that each still counts."""
    n = points.dimension
    if n > limits.TABLE_INPUTS or (n > _ALWAYS_A_TABLE and 2**n > 64 * len(points)):
        return points
    numbers = cube.row_numbers(points.matrix.values)
    on, off = np.zeros((2, 1 << n), bool)
    on[numbers[points.fires]], off[numbers[~points.fires]] = True, True
    table = TruthTable.of(n, cube.pack(on), cube.pack(off), points.inputs, name)
    return table if len(table) == len(points) else points
