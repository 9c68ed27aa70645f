"""The engine of the lesson: hand z3 the inequalities, and read back a model or a minimal core.

A large system is handed over in parts, each made of rows that the last model got wrong.
"""

from collections.abc import Iterator

import numpy as np

from separability.checker import wrong_rows
from separability.model.budget import Budget
from separability.model.neuron import Certificate, Proof
from separability.model.numbers import Array, over_common_denominator
from separability.model.points import Points
from separability.model.table import Problem, TruthTable
from separability.solver import for_tables
from separability.solver.dependence import null_space
from separability.solver.for_points import as_neuron, as_proof, signed_rows
from separability.solver.smt import Z3, weighted_sum
from separability.solver.working_set import spread

_AT_ONCE = 64


def proposals(problem: Problem, budget: Budget) -> Iterator[Certificate]:
    z3 = Z3(budget)
    unknowns = z3.declare("Real", [f"v{j}" for j in range(problem.dimension + 1)])
    given: dict[str, int] = {}
    fresh = _first_rows(problem, budget)
    while True:
        names = z3.declare("Bool", [f"row{row}" for row in fresh])
        given |= zip(names, fresh.tolist(), strict=True)
        sums = [weighted_sum(row, unknowns) for row in _signed(problem, fresh)]
        # A strict solution can be stretched until every row holds by 1.
        z3.require([f"(=> {name} (>= {s} 1))" for name, s in zip(names, sums, strict=True)])
        if not z3.satisfiable(list(given)):
            rows = np.array(sorted(given[name] for name in _minimal_core(z3)))
            yield _multipliers(problem, rows, budget)
            return
        neuron = as_neuron(over_common_denominator(z3.numbers(unknowns))[:-1])
        if not len(fresh := spread(wrong_rows(problem, neuron), _AT_ONCE // 4)):
            yield neuron
            return


def _first_rows(problem: Problem, budget: Budget) -> Array:
    """Where a table has a short proof, z3 sees those rows first, so that its core is short."""
    if isinstance(problem, TruthTable):
        hint = next(for_tables.proposals(problem, budget))
        if isinstance(hint, Proof):
            return np.array(hint.rows)
    return spread(problem.rows, _AT_ONCE)


def _signed(problem: Problem, rows: Array) -> list[list[int]]:
    points: Points = problem.take(rows)
    return signed_rows(points, points.rows)


def _minimal_core(z3: Z3) -> list[str]:
    needed: list[str] = []
    open_rows = z3.core()
    while open_rows:
        row = open_rows.pop()
        if z3.satisfiable(needed + open_rows):
            needed.append(row)
    return needed


def _multipliers(problem: Problem, rows: Array, budget: Budget) -> Proof:
    """A minimal core cancels in just one way."""
    signed = _signed(problem, rows)
    (times,) = null_space([list(column) for column in zip(*signed, strict=True)], budget)
    return as_proof(rows.tolist(), signed, times)
