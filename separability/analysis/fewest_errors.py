"""`fewest_errors`: the neuron with the least 0-1 loss. Its methods are in `zero_one/`."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from separability.analysis.zero_one.search import Method, Search
from separability.checker.claims import Claim, verified_claim
from separability.checker.error_evidence import WeightedProofs, proved_errors
from separability.checker.fast import wrong_rows
from separability.model.answer import WithNeuron
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.solver.reductions import OnColumns
from separability.solver.verdict import decide
from separability.support.budget import SEARCH_SECONDS, Budget, Timeout
from separability.support.errors import Undecided


@dataclass(frozen=True)
class FewestErrors(Claim, WithNeuron):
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
    method : {"weighted proofs", "sweep", "z3"}
        What that bound rests on. Only weighted proofs are a certificate that `verify` can check.
    proofs : tuple of (Proof, Fraction)
        Farkas certificates with weights, such that no row carries more than 1 in all. Their
        total, rounded up, is `at_least` if that rests on them, and is otherwise lower.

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
    method: Method = "weighted proofs"
    proofs: WeightedProofs = field(default=(), repr=False)

    @property
    def proved(self) -> bool:
        return len(self.rows) == self.at_least

    def holds_for(self, subject: Problem) -> bool:
        """Check the neuron's errors and the weighted proofs, with no solver, as `verify` does.

        Parameters
        ----------
        subject : Problem
            The labelled rows to check it against.

        Returns
        -------
        bool
            Whether the evidence proves this answer for those rows.
        """
        if len(self.neuron.weights) != subject.dimension:
            return False
        if subject.rows[wrong_rows(subject.points, self.neuron)].tolist() != list(self.rows):
            return False
        if (certified := proved_errors(subject, self.proofs)) is None:
            return False
        return self.at_least <= (len(self.rows) if self.method in ("sweep", "z3") else certified)


def fewest_errors(
    problem: ProblemLike, y: Labelling | None = None, *, timeout: Timeout = SEARCH_SECONDS
) -> FewestErrors:
    """Find the neuron that is wrong on the fewest rows.

    This minimises the 0-1 loss, which is NP-hard. With up to four inputs, an angular sweep finds
    the exact minimum. Otherwise simulated annealing finds a good neuron, a fractional packing of
    infeasible subsets gives a lower bound [1]_, and z3 narrows a small gap. The search ends when
    the bounds meet, or when each of these has spent a fixed effort.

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
    .. [1] M. Parker and J. Ryan, "Finding the minimum weight IIS cover of an infeasible system
       of linear inequalities", Annals of Mathematics and Artificial Intelligence 17, 1996.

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
        numbers, used = (
            problem.rows,
            OnColumns(problem.points, problem.points.matrix.used_columns()),
        )
        search = Search(used.points, verdict.by_place(numbers), budget)
        with suppress(Undecided):
            search.run()
        found = FewestErrors(
            problem,
            numbers[search.errors].tolist(),
            cast("Neuron", used.back(search.neuron)).named(problem.inputs),
            search.at_least,
            search.method,
            tuple((proof.by_number(numbers), weight) for proof, weight in search.proofs),
        )
    return verified_claim(problem, found)
