"""The lowest degree of a polynomial that separates.

A polynomial is a neuron whose inputs are monomials. Raise the degree until that neuron exists,
keep the proof for the degree before, and then drop the monomials that are not needed.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, count, islice
from math import inf, prod
from typing import Any

import numpy as np
lazy import sympy

from separability.analysis.conflicts import same_point_twice
from separability.arithmetic.linear_algebra import primitive
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number, exact
from separability.arithmetic.polynomials import Monomial, Terms, products, values_on
from separability.checker.claims import Claim, verified_claim
from separability.checker.degree_evidence import is_one_point_twice, rules_out, separates
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.solver.sampling import sample, spread
from separability.solver.verdict import decide
from separability.support.budget import SEARCH_SECONDS, Budget, Timeout
from separability.support.errors import Undecided
from separability.support.showing import Displayable

MONOMIALS = 4096
_SPARSIFYING_EFFORT = 3 * 10**6  # numbers that may be solved for, in all, while dropping monomials


@dataclass(frozen=True)
class LowestDegree(Claim, Displayable):
    """A separating polynomial of the lowest degree found, as `lowest_degree` returns it.

    The polynomial is positive on the rows that fire, and negative on the others.

    Parameters
    ----------
    problem : Problem
        The problem that was solved.
    degree : int or None
        The polynomial's degree, or None if one point is in both classes.
    terms : dict of tuple to int
        The coefficient of each monomial, which is a tuple of column numbers: ``(0, 0, 1)`` is
        ``x1**2 * x2``, and ``()`` is the constant.
    inputs : tuple of str
        The names of the columns.
    proof : Proof or None
        If `proved`, multipliers under which every monomial of a lower degree cancels. If a
        point is in both classes, it names those two rows. Degree 0 needs no proof.
    proved : bool
        Whether the degree is proved to be the lowest.

    Attributes
    ----------
    polynomial : sympy.Expr or None
        The polynomial as a sympy expression, or None if there is no degree.

    Examples
    --------
    >>> import separability as sep
    >>> found = sep.lowest_degree("xor")
    >>> found.degree, found.value([0, 1]), found.value([1, 1])
    (2, 1, -3)
    """

    problem: Problem = field(repr=False, compare=False)
    degree: int | None
    terms: Terms
    inputs: tuple[str, ...]
    proof: Proof | None
    proved: bool

    @property
    def polynomial(self) -> Any:
        """The polynomial as a sympy expression, or None if there is no degree."""
        x = [sympy.Symbol(name) for name in self.inputs]
        terms = [sympy.Mul(c, *(x[j] for j in monomial)) for monomial, c in self.terms.items()]
        return None if self.degree is None else sympy.Add(*terms)

    def value(self, point: tuple[Number, ...] | list[Any]) -> Any:
        """Evaluate the polynomial exactly at a point.

        Parameters
        ----------
        point : sequence of numbers
            A value for each input.

        Returns
        -------
        int or Fraction
            The polynomial's value.
        """
        x = list(map(exact, point))
        return sum(c * prod(x[j] for j in monomial) for monomial, c in self.terms.items())

    def holds_for(self, subject: Problem) -> bool:
        """Check the evidence exactly, with no solver, as `verify` does.

        Parameters
        ----------
        subject : Problem
            The labelled rows to check it against.

        Returns
        -------
        bool
            Whether the evidence proves this answer for those rows.
        """
        proof, degree = self.proof, self.degree
        if degree is None:
            return proof is not None and is_one_point_twice(subject, proof)
        if not separates(subject, self.terms, degree):
            return False
        return not (self.proved and degree) or bool(proof and rules_out(subject, proof, degree - 1))


def lowest_degree(
    problem: ProblemLike, y: Labelling | None = None, *, timeout: Timeout = SEARCH_SECONDS
) -> LowestDegree:
    """Find a separating polynomial of the lowest degree, with a proof that less fails.

    A polynomial is a neuron whose inputs are monomials. The degree is raised until that neuron
    exists, and then needless monomials are dropped, though the number left is not proved
    minimal. For a Boolean function this is the threshold degree, or order [1]_.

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
    LowestDegree
        The `degree` for the `problem`, the `polynomial` and its `terms` in the named
        `inputs`, the `proof` against a lower degree, and whether the degree is `proved`
        lowest. The degree is None if one point is in both classes.

    Raises
    ------
    InputError
        If the problem or an option cannot be used.
    Undecided
        If no polynomial is found within the time and the limit of 4,096 monomials.

    References
    ----------
    .. [1] M. Minsky and S. Papert, Perceptrons, MIT Press, 1969.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> found = sep.lowest_degree(X, y)
    >>> found.degree, found.proved
    (2, True)
    >>> sep.lowest_degree("xor").polynomial
    -6*x1*x2 + 2*x1 + 2*x2 - 1
    """
    with Budget.of(timeout) as budget:
        problem = as_problem(problem, y)
        return verified_claim(problem, _lowest(problem, budget))


def degree_up_to(problem: Problem, proof: Proof, most: int, budget: Budget) -> LowestDegree:
    """The lowest degree up to `most`, given a proof that no hyperplane separates."""
    return verified_claim(problem, _search_degrees(problem, proof, budget, most))


def _nondegenerate(problem: Problem, terms: Terms) -> Terms:
    """Perturb a degenerate conic, such as XOR's simplest, into a curve that still separates."""
    if (
        problem.dimension != 2
        or max(map(len, terms), default=0) != 2
        or not _is_degenerate_conic(terms)
    ):
        return terms
    steeper = {m: c * (3 if len(m) == 2 else 2) for m, c in terms.items()}
    shifted = [
        {m: k * c for m, c in terms.items()} | {(): k * terms.get((), 0) + 1} for k in (2, 100)
    ]
    for changed in (steeper, *shifted):
        if not _is_degenerate_conic(changed) and separates(problem, changed, 2):
            return dict(zip(changed, primitive(list(changed.values())), strict=True))
    return terms


def _is_degenerate_conic(terms: Terms) -> bool:
    """Whether a conic in two inputs is degenerate, which is when its determinant is 0."""
    a, b, c, d, e, k = (terms.get(m, 0) for m in ((0, 0), (0, 1), (1, 1), (0,), (1,), ()))
    return 4 * a * c * k + b * d * e == a * e * e + c * d * d + k * b * b


def _lowest(problem: Problem, budget: Budget) -> LowestDegree:
    """Find the lowest degree, starting from the verdict on linear separability."""
    if isinstance(verdict := decide(problem, Budget()), Proof):
        return _search_degrees(problem, verdict, budget)
    with suppress(Undecided):
        if (found := _search_degrees(problem, None, budget)).proved:
            return found
    # Out of time, the verdict still settles it: one row of each class rules out a constant.
    terms = _terms([(j,) for j in range(problem.dimension)], verdict)
    ends = np.unique(problem.points.fires, return_index=True)[1]
    proof = Proof(dict.fromkeys(ends, 1)).by_number(problem.rows) if len(ends) == 2 else None
    return LowestDegree(problem, int(proof is not None), terms, problem.inputs, proof, True)


def _terms(monomials: list[Monomial], neuron: Neuron) -> Terms:
    """The polynomial of a neuron whose inputs are these monomials."""
    return {m: c for m, c in zip([*monomials, ()], neuron.plane, strict=True) if c}


def _search_degrees(
    problem: Problem, proof: Proof | None, budget: Budget, most: float = inf
) -> LowestDegree:
    """Raise the degree until a polynomial separates; out of budget, fall back on interpolation.

    `proof` rules out a hyperplane, if anything does.
    """
    lift = _Lift(problem.points, budget)
    if clash := same_point_twice(problem, lift.x):
        return LowestDegree(problem, None, {}, problem.inputs, clash, True)
    try:
        for degree in count(2 if proof else 0):
            if degree > most:
                raise Undecided
            if not isinstance(found := lift.decide(lift.monomials(degree), budget), Proof):
                terms = lift.in_true_units(_sparsified(lift, found, budget), budget)
                return LowestDegree(
                    problem, degree, _nondegenerate(problem, terms), problem.inputs, proof, True
                )
            proof = found.by_number(problem.rows)
    except Undecided:
        if not (terms := _interpolation(problem, lift)):
            raise Undecided(
                f"undecided: the degree is at least {degree}, and the search ran out of time "
                f"or passed {MONOMIALS:,} monomials"
            ) from None
    top = max(map(len, terms))
    return LowestDegree(problem, top, terms, problem.inputs, proof, top == degree)


class _Lift:
    """The rows as integers, to be lifted into the space of any set of monomials."""

    def __init__(self, points: Points, budget: Budget) -> None:
        self.x, self.denominator = points.matrix.compact_integers()
        self.fires = points.fires
        # On a column of m values, the m-th power is a combination of the lower ones.
        self.powers = [1] * points.dimension
        for j in () if points.matrix.is_binary else range(points.dimension):
            budget.check(len(points))
            self.powers[j] = len(np.unique(self.x[:, j])) - 1
        self.work = sample(self.fires, 1024)

    def monomials(self, degree: int) -> list[Monomial]:
        """The monomials of degree 1 to `degree`, without powers that are redundant here."""
        columns = [j for j, power in enumerate(self.powers) if power > 0]
        choose: Any = (
            combinations if max(self.powers, default=0) < 2 else combinations_with_replacement
        )
        every = (m for k in range(1, degree + 1) for m in choose(columns, k))
        useful = (m for m in every if all(k <= self.powers[j] for j, k in Counter(m).items()))
        if len(monomials := list(islice(useful, MONOMIALS + 1))) > MONOMIALS:
            raise Undecided
        return monomials

    def decide(self, monomials: list[Monomial], budget: Budget) -> Terms | Proof:
        """A separating polynomial in these monomials, or a proof of none, by row generation."""
        while True:
            matrix = Matrix.of_exact(products(self.x[self.work], monomials))
            answer = decide(Points.of(matrix, self.fires[self.work]), budget)
            if not isinstance(answer, Neuron):
                return answer.by_number(self.work)
            terms = _terms(monomials, answer)
            if not len(wrong := self.wrong_rows(terms, budget)):
                return terms
            self.work = np.union1d(self.work, spread(wrong, 256 + 2 * len(monomials)))

    def wrong_rows(self, terms: Terms, budget: Budget) -> Array:
        """The rows on which the polynomial lacks the sign of their class."""
        values = values_on(self.x, terms, budget)
        return np.flatnonzero(np.where(self.fires, values <= 0, values >= 0))

    def in_true_units(self, terms: Terms, budget: Budget) -> Terms:
        """Convert a polynomial in the rows' numerators to one in the original inputs.

        Solving once more in those units, where that is cheap, gives shorter numbers.
        """
        monomials = [m for m in terms if m]
        if self.denominator > 1 and len(monomials) * len(self.x) < 10**5:
            scales = np.array([Fraction(1, self.denominator ** len(m)) for m in monomials])
            matrix = Matrix.of_exact(products(self.x, monomials).astype(object) * scales)
            with suppress(Undecided):
                if isinstance(neuron := decide(Points.of(matrix, self.fires), budget), Neuron):
                    return _terms(monomials, neuron)
        coefficients = primitive([c * self.denominator ** len(m) for m, c in terms.items()])
        return dict(zip(terms, coefficients, strict=True))


def _sparsified(lift: _Lift, terms: Terms, budget: Budget) -> Terms:
    """Make a polynomial sparser: drop blocks of monomials, then single ones, the highest first."""
    effort, block = _SPARSIFYING_EFFORT, max(1, len(terms) // 4)
    try:
        while block:
            pending = [m for m in terms if m]
            while pending and effort > 0:
                dropped, pending = pending[-block:], pending[:-block]
                rest = [m for m in terms if m and m not in dropped]
                effort -= len(lift.x) * len(rest)
                if not isinstance(found := lift.decide(rest, budget), Proof):
                    terms, pending = found, [m for m in pending if m in found]
            block //= 2
    except Undecided:
        pass
    return terms


def _interpolation(problem: Problem, lift: _Lift) -> Terms:
    """Interpolate a truth table by the Möbius transform, or give no terms.

    The polynomial that is 1 where a table is and -1 elsewhere, unless that is too long.
    """
    if not problem.is_boolean or problem.levels != (0, 1):
        return {}
    n = problem.dimension
    values = np.full(1 << n, -1, np.int32)
    values[problem.rows[lift.fires]] = 1
    for i in range(n):
        halves = values.reshape(-1, 2, 1 << i)
        halves[:, 1] -= halves[:, 0]
    if len(rows := np.flatnonzero(values)) > MONOMIALS:
        return {}
    terms = {
        tuple(np.flatnonzero(np.array(problem.point(r))).tolist()): int(values[r])
        for r in rows.tolist()
    }
    return {} if len(lift.wrong_rows(terms, Budget())) else terms
