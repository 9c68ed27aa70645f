"""The rows whose inequalities imply all the others."""

import numpy as np

from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.solver.verdict import decide
from separability.support.budget import Budget


def essential_rows(problem: Problem) -> list[int]:
    """A row is implied by the others just when they cannot hold with its output reversed."""
    points, kept = problem.points, np.ones(len(problem), bool)
    for row in reversed(range(len(points))):
        fires = points.fires ^ (points.rows == row)
        reversed_row = Points.of(points.matrix, fires).take(np.flatnonzero(kept))
        kept[row] = isinstance(decide(reversed_row, Budget()), Neuron)
    return list(problem.rows[kept].tolist())
