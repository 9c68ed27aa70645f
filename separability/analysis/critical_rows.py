"""The rows that come closest to failing."""

from functools import singledispatch

import numpy as np

from separability.arithmetic import bitsets
from separability.arithmetic.signs import scaled
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem, unregistered_kind
from separability.model.problems.table import TruthTable
from separability.solver.floats.working_set import scores
from separability.solver.sampling import lowest
from separability.solver.verdict import decide
from separability.support.budget import Budget


@singledispatch
def nearest_rows(problem: Problem, neuron: Neuron, count: int) -> list[int]:
    """Up to `count` rows of each class that lie nearest a separating neuron's hyperplane."""
    raise unregistered_kind(problem)


@nearest_rows.register
def _among_points(points: Points, neuron: Neuron, count: int) -> list[int]:
    """The points of each class with the lowest margins, judged in floats."""
    with np.errstate(all="ignore"):
        sums = scores(points.matrix.values, scaled(neuron.plane)[:-1])
    nearest = []
    for side, sign in ((points.fires, 1), (~points.fires, -1)):
        rows = np.flatnonzero(side)
        nearest += rows[lowest(np.nan_to_num(sign * sums[rows]), count)].tolist()
    return sorted(nearest)


@nearest_rows.register
def _in_table(table: TruthTable, neuron: Neuron, count: int) -> list[int]:
    """The first rows in the narrowest band along the plane that holds any."""
    nearest = []
    for rows, sign in ((table.on, 1), (table.off, -1)):
        *weights, bias = (sign * value for value in neuron.plane)
        near, width = 0, 1
        while rows and not near:
            near = bitsets.without(rows, bitsets.at_least(weights, 1 + width - bias))
            width *= 2
        for _ in range(min(count, near.bit_count())):
            nearest.append(bitsets.first(near))
            near ^= 1 << nearest[-1]
    return sorted(nearest)


def essential_rows(problem: Problem) -> list[int]:
    """An irredundant set of rows, whose inequalities imply those of all the others.

    A row is implied by the others just when they cannot hold with its output reversed.
    """
    points, kept = problem.points, np.ones(len(problem), bool)
    for row in reversed(range(len(points))):
        fires = points.fires ^ (points.rows == row)
        reversed_row = Points.of(points.matrix, fires).take(np.flatnonzero(kept))
        kept[row] = isinstance(decide(reversed_row, Budget()), Neuron)
    return list(problem.rows[kept].tolist())
