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
    """The neuron with the fewest errors found, as `fewest_errors` returns it.

    Parameters
    ----------
    problem : Problem
        The problem that was solved.
    rows : list of int
        The rows that the neuron gets wrong, numbered from 0.
    neuron : Neuron
        A neuron that is right on all the other rows.
    at_least : int
        A proved lower bound on the errors of any neuron.

    Attributes
    ----------
    proved : bool
        Whether the number of errors meets the lower bound, and so is minimal.
    weights : tuple of int
        The neuron's weights, one for each input.
    threshold, bias : Fraction
        The neuron fires when ``w.x > threshold``. The bias is minus the threshold.

    Examples
    --------
    >>> import separability as sep
    >>> found = sep.fewest_errors("xor")
    >>> len(found.rows), found.at_least
    (1, 1)
    """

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
    """Find the neuron that is wrong on the fewest rows.

    This minimises the 0-1 loss, which is NP-hard. A greedy fit gives an upper bound, and the
    implicit hitting set method [1]_ raises a lower bound until they meet. The search for a
    proof is skipped when the greedy fit makes more than 200 errors.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    timeout : float or None, default 30.0
        The seconds to search for, after which the best answer so far is returned. None sets
        no limit.

    Returns
    -------
    FewestErrors
        The best `neuron` found for the `problem`, the `rows` that it gets wrong, a lower
        bound `at_least` on the errors of any neuron, and whether the minimum is `proved`.

    Raises
    ------
    InputError
        If the problem or an option cannot be used.
    Undecided
        If the time runs out before there is any answer.

    References
    ----------
    .. [1] J. Davies and F. Bacchus, "Solving MAXSAT by solving a sequence of simpler SAT
       instances", Principles and Practice of Constraint Programming, 2011.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> found = sep.fewest_errors(X, y)
    >>> len(found.rows), found.proved
    (1, True)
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
