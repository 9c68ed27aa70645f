"""Random tables for exercises."""

from random import Random

from separability.arithmetic import bitsets
from separability.model.problems.problem import Problem
from separability.model.problems.table import TruthTable
from separability.solver.verdict import solve
from separability.support.errors import InputError


def random_table(rng: Random, n: int, separable: bool) -> TruthTable:
    """Every input matters, and a table that is not separable takes just two hidden neurons."""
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
    """The teacher's `own` problem, if there is one."""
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
    weights = [rng.randint(-3, 3) for _ in range(n)]
    low, high = sum(w for w in weights if w < 0), sum(w for w in weights if w > 0)
    return bitsets.at_least(weights, rng.randint(low, high))
