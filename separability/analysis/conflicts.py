"""One point in both classes, which nothing can tell apart."""

from separability.arithmetic.numbers import Array
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.support.errors import InputError


class SamePointTwice(InputError):
    """One point is in both classes, so no network or curve computes the problem."""


def same_point_twice(problem: Problem, x: Array) -> Proof | None:
    """A two-row proof if some point is in both classes. `x` holds the rows in integers."""
    if problem.is_boolean:  # a cube has each corner once
        return None
    first: dict[tuple[int, ...], int] = {}
    for row, point in enumerate(x.tolist()):
        if problem.label(twin := first.setdefault(tuple(point), row)) != problem.label(row):
            return Proof({twin: 1, row: 1})
    return None
