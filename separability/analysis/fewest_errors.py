"""The fewest rows to give up so that the rest is separable.

Every proof must lose a row. z3 finds a smallest set that meets the proofs known so far; if the
rest is separable that set is the answer, and if not, the rest yields more proofs. This is
the implicit hitting set method of Davies and Bacchus (2011).
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from separability.arithmetic.numbers import Array
from separability.checker.fast import Certificate, wrong_rows
from separability.model.answer import WithNeuron
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.solver.floats.newton import descend
from separability.solver.planes import as_neuron, constant
from separability.solver.reductions import OnRows
from separability.solver.sampling import spread
from separability.solver.smt.session import Z3
from separability.solver.verdict import decide
from separability.support.budget import SEARCH_SECONDS, Budget, Timeout
from separability.support.errors import Undecided

_MOST_ERRORS_SEARCHED = 200  # errors; past this a proof is out of reach
_FITTED = 2**16  # rows; a sample of this size gives nearly the same plane


@dataclass(frozen=True)
class FewestErrors(WithNeuron):
    """A neuron that is right on all but `rows`, and a proved lower bound `at_least` on errors."""

    problem: Problem = field(repr=False, compare=False)
    rows: list[int]
    neuron: Neuron
    at_least: int

    @property
    def proved(self) -> bool:
        return len(self.rows) == self.at_least


def fewest_errors(
    problem: ProblemLike, y: Labelling | None = None, *, timeout: Timeout = SEARCH_SECONDS
) -> FewestErrors:
    """The neuron that is wrong on the fewest rows.

    >>> len(fewest_errors("parity-3").rows)
    2
    """
    with Budget.of(timeout) as budget:
        problem = as_problem(problem, y)
        if isinstance(verdict := decide(problem, Budget()), Neuron):
            return FewestErrors(problem, [], verdict, 0)
        search = _Search(problem.points, budget)
        with suppress(Undecided):
            search.fit_greedily()
            if len(search.errors) <= _MOST_ERRORS_SEARCHED:
                search.restore_rows()
                search.prove()
        neuron = search.neuron.named(problem.inputs)
        return FewestErrors(problem, problem.rows[search.errors].tolist(), neuron, search.at_least)


class _Search:
    """The best neuron so far, the lower bound on errors, and the infeasible subsets found."""

    def __init__(self, points: Points, budget: Budget) -> None:
        self.points, self.budget, self.at_least = points, budget, 1
        self.neuron = constant(points.dimension, 2 * points.fires.sum() > len(points))
        self.errors = wrong_rows(points, self.neuron)
        self.proofs: list[list[int]] = []

    def without(self, rows: Array | list[int]) -> Certificate:
        """Decide the problem without these rows, and record the proof or the neuron."""
        others = OnRows(self.points, np.delete(self.points.rows, rows))
        answer = others.back(decide(others.points, self.budget))
        if isinstance(answer, Proof):
            self.proofs.append(answer.rows)
        else:
            self.consider(answer)
        return answer

    def consider(self, neuron: Neuron) -> None:
        """Keep the neuron if it makes fewer errors than the best so far."""
        if len(errors := wrong_rows(self.points, neuron)) < len(self.errors):
            self.neuron, self.errors = neuron, errors

    @np.errstate(all="ignore")
    def fit_greedily(self) -> None:
        """Find a first neuron greedily: fit in floats, drop the worst rows, and fit again."""
        rows = spread(self.points.rows, _FITTED)
        x = self.points.matrix.values[rows].astype(float)
        centre, scale = x.mean(axis=0), x.std(axis=0)
        x = np.nan_to_num((x - centre) / scale, posinf=0, neginf=0)
        a = (
            np.column_stack([x, np.ones(len(x))])
            * np.where(self.points.fires[rows], 1, -1)[:, None]
        )
        kept, v = np.arange(len(rows)), np.zeros(a.shape[1])
        try:
            while not (fit := descend(a[kept], v, self.budget))[1]:
                margins = a[kept] @ (v := fit[0])
                kept = np.delete(kept, np.argsort(margins)[: 1 + np.sum(margins <= 0) // 8])
                if not len(kept):
                    return
        except Undecided:  # the fit so far beats a constant
            w = np.nan_to_num(v[:-1] / scale, posinf=0, neginf=0)
            if np.isfinite(t := centre @ w - v[-1]):
                self.consider(as_neuron(Neuron(w, t).plane))
            raise
        self.without(np.delete(self.points.rows, rows[kept]))

    def restore_rows(self) -> None:
        """Improve the neuron by trying to restore each misclassified row in turn."""
        for row in self.errors:
            if row in self.errors:
                self.without(self.errors[self.errors != row])

    def prove(self) -> None:
        """Close the gap between the bounds, by hitting sets of the infeasible subsets."""
        z3, asserted, seen = Z3(self.budget, "QF_FD"), 0, Counter[int]()
        known: list[int] = []
        for attempt in range(10**9):
            if self.at_least >= len(self.errors):
                return
            fresh = [row for proof in self.proofs[asserted:] for row in proof]
            known += (new := sorted(set(fresh) - set(seen)))
            seen.update(fresh)
            z3.declare("Bool", [f"r{row}" for row in new])
            z3.require(
                [f"(or {' '.join(f'r{r}' for r in rows)})" for rows in self.proofs[asserted:]]
            )
            asserted, names = len(self.proofs), [f"r{row}" for row in known]
            limit = z3.declare("Bool", [f"limit{attempt}"])
            z3.require([f"(=> {limit[0]} ((_ at-most {self.at_least}) false {' '.join(names)}))"])
            if not z3.satisfiable(limit):
                self.at_least += 1
                continue
            dropped = [row for row, out in zip(known, z3.truths(names), strict=True) if out]
            z3.require([f"(not {limit[0]})"])
            while isinstance(answer := self.without(dropped), Proof):
                dropped.append(max(answer.rows, key=seen.__getitem__))
