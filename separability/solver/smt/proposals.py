"""The engine of the lesson: hand z3 the inequalities, and read back a model or a minimal core.

A large system is handed over in parts, each made of rows that the last model got wrong.
"""

from collections.abc import Iterator

import numpy as np

from separability.arithmetic.numbers import Array, over_common_denominator
from separability.arithmetic.rows import HomogeneousRow
from separability.checker.fast import Certificate, wrong_rows
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import Symbolic
from separability.model.proof import Proof
from separability.solver.planes import as_neuron, cancelling_proofs, signed_rows
from separability.solver.sampling import spread
from separability.solver.smt.session import Z3, weighted_sum
from separability.solver.techniques import techniques
from separability.support.budget import Budget

_AT_ONCE = 64  # rows that z3 gets at first; each round adds a quarter as many
_LISTED = 2**16  # rows; a larger table is not listed just to pick a few more


def z3_proposals(problem: Problem, budget: Budget) -> Iterator[Certificate]:
    """Propose a neuron from z3's model, or a proof from a minimal unsatisfiable core."""
    problem = problem.table if isinstance(problem, Symbolic) else problem
    z3 = Z3(budget)
    unknowns = z3.declare("Real", [f"v{j}" for j in range(problem.dimension + 1)])
    given: dict[str, int] = {}
    hint = _hint(problem, budget)
    budget.technique = "z3"
    enough = len(hint) and len(problem) > _LISTED
    fresh = hint if enough else np.union1d(hint, spread(problem.rows, _AT_ONCE))
    while True:
        names = z3.declare("Bool", [f"row{row}" for row in fresh])
        given |= zip(names, fresh.tolist(), strict=True)
        sums = [weighted_sum(row, unknowns) for row in _signed(problem, fresh)]
        # A strict solution can be stretched until every row holds by 1.
        z3.require([f"(=> {name} (>= {s} 1))" for name, s in zip(names, sums, strict=True)])
        if not z3.satisfiable(list(given)):
            core = z3.core()
            if len(hint) and not z3.satisfiable([f"row{row}" for row in hint]):
                core = z3.core()
            rows = np.array(sorted(given[name] for name in _minimal(z3, core)))
            yield _multipliers(problem.take(rows), budget).by_number(rows)
            return
        neuron = as_neuron(over_common_denominator(z3.numbers(unknowns))[:-1])
        if not len(fresh := spread(wrong_rows(problem, neuron), _AT_ONCE // 4)):
            yield neuron
            return


def _hint(problem: Problem, budget: Budget) -> Array:
    """The rows of a table's quick proof, if it has one. z3 gets them so that its core is short."""
    first = next(techniques(problem, budget)) if problem.kind != "points" else None
    return np.array(first.rows if isinstance(first, Proof) else [], dtype=np.intp)


def _signed(problem: Problem, rows: Array) -> list[HomogeneousRow]:
    """These rows of the problem, each negated if it must not fire."""
    points: Points = problem.take(rows)
    return signed_rows(points, points.rows)


def _minimal(z3: Z3, core: list[str]) -> list[str]:
    """Shrink an unsatisfiable core to a minimal one, by deleting one row at a time."""
    needed: list[str] = []
    while core:
        row = core.pop()
        if z3.satisfiable(needed + core):
            needed.append(row)
    return needed


def _multipliers(core: Points, budget: Budget) -> Proof:
    """The Farkas certificate of a minimal core, whose rows cancel in just one way."""
    return next(cancelling_proofs(core, core.rows, budget))
