"""The problem of an exercise: a small truth table, or a few numbered points."""

from random import Random
from typing import Any

import numpy as np

from separability.arithmetic import bitsets
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import fraction_text
from separability.model.names import input_names, numbered
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.problems.table import TruthTable
from separability.solver.verdict import solve
from separability.support.errors import InputError

# What a student can work by hand.
MOST_INPUTS = 4
MOST_ROWS = 32


class NumberedPoints(Points):
    """Points whose rows count from 1, as a sheet shows them. They compare by value."""

    def row_name(self, row: int) -> str:
        return str(row + 1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NumberedPoints) and to_json(self) == to_json(other)

    def __hash__(self) -> int:
        return hash(str(to_json(self)))


def as_exercise_problem(problem: Problem) -> Problem:
    """Check that a problem suits an exercise, and reduce it to just what a set stores of it."""
    if not (1 <= problem.dimension <= MOST_INPUTS and 0 < len(problem) <= MOST_ROWS):
        raise InputError(f"an exercise has 1 to {MOST_INPUTS} inputs, and up to {MOST_ROWS} rows")
    if problem.caveats:
        raise InputError(f"an exercise cannot be set{problem.caveats}")
    return from_json(to_json(problem))


def to_json(problem: Problem) -> dict[str, Any]:
    """Return a problem's stored fields: a truth table's outputs, or points and their classes."""
    names = {} if problem.inputs == numbered(problem.dimension) else {"inputs": [*problem.inputs]}
    if problem.is_boolean:
        return {"table": str(problem), **names}
    rows = [" ".join(map(fraction_text, problem.point(row))) for row in problem.rows.tolist()]
    return {
        "points": rows,
        "fires": problem.points.fires.tolist(),
        "sides": [*problem.sides],
        **names,
    }


def from_json(fields: dict[str, Any]) -> Problem:
    """Rebuild a problem from its stored fields."""
    if "table" in fields:
        return TruthTable(str(fields["table"]), fields.get("inputs"))
    matrix = Matrix.of([row.split() for row in fields["points"]])
    fires = np.array(fields["fires"], bool)
    if len(fires) != len(matrix):
        raise ValueError("a point has no class")
    silent, firing = map(str, fields["sides"])
    return NumberedPoints.of(
        matrix, fires, input_names(fields.get("inputs"), matrix.width), (silent, firing)
    )


def random_table(rng: Random, n: int, separable: bool) -> TruthTable:
    """Draw a truth table of `n` inputs that is separable or not, as asked.

    Every input matters, and a table that is not separable takes just two hidden neurons.
    """
    while True:
        on = _threshold_rows(rng, n)
        if not separable:
            other = _threshold_rows(rng, n)
            on = on & other if rng.random() < 0.5 else on | other
        changes = [
            (on ^ (on >> 2 ** (n - 1 - i))) & zero for i, zero in enumerate(bitsets.zero_rows(n))
        ]
        if all(changes) and solve(table := TruthTable.of(n, on)).separable == separable:
            return table


def not_separable(rng: Random, n: int, own: Problem | None) -> Problem:
    """Return a problem that needs more than one neuron: the teacher's `own`, or a random one."""
    if own is None:
        return random_table(rng, n, separable=False)
    if (proof := solve(own).proof) is None:
        raise InputError(
            "one neuron computes this problem; this kind needs one that is not separable"
        )
    if len(proof.rows) == 2:
        raise InputError("one point is in both classes, so nothing computes this problem")
    return own


def _threshold_rows(rng: Random, n: int) -> int:
    """Draw a threshold function with small weights, as the bitset of the rows that fire."""
    weights = [rng.randint(-3, 3) for _ in range(n)]
    low, high = sum(w for w in weights if w < 0), sum(w for w in weights if w > 0)
    return bitsets.at_least(weights, rng.randint(low, high))
