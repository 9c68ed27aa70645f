"""Complete separation, quasi-complete separation or overlap (Albert and Anderson, 1984)."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np

from separability.analysis.regression.coefficients import (
    MOST_COLUMNS,
    EstimateStatus,
    estimable_columns,
    estimate_statuses,
)
from separability.analysis.regression.finding import Finding, findings, unrounded
from separability.analysis.regression.prediction import ROWS_PER_COLUMN, best_prediction
from separability.analysis.regression.separating_columns import shrinking_column_sets
from separability.arithmetic.linear_algebra import primitive
from separability.arithmetic.numbers import Array, over_common_denominator
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import scaled
from separability.checker.claims import Claim, are_integers
from separability.checker.fast import Certificate
from separability.checker.rounding_evidence import is_within_rounding, tolerance_of
from separability.checker.separation_evidence import are_in_overlap, predicted_by
from separability.model.neuron import Neuron
from separability.model.problems.points import Points, detached
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.readers.design import (
    Design,
    Family,
    as_design,
    of_problem,
)
from separability.readers.given import Labelling, ProblemLike
from separability.solver.floats.working_set import scores, search
from separability.solver.result import Result
from separability.solver.sampling import lowest
from separability.solver.verdict import decide
from separability.support.budget import Budget, Timeout
from separability.support.errors import InputError, Undecided
from separability.support.showing import Displayable

type Kind = Literal["complete", "quasi-complete", "overlap"]


@dataclass(frozen=True)
class Separation(Claim, Displayable):
    """The kind of separation in a logistic regression, as `separation` returns it.

    Parameters
    ----------
    kind : {"complete", "quasi-complete", "overlap"}
        Whether all, some or none of the rows are perfectly predicted. The maximum likelihood
        estimate is finite just when they overlap.
    rows : list
        The perfectly predicted rows, by a data frame's index labels or else numbered from 0.
    direction : tuple of int
        Weights such that ``direction . x + intercept`` has the sign of the class on `rows`,
        and is 0 on all other rows.
    intercept : int
        The constant term of that hyperplane.
    proofs : tuple of Proof
        The proofs that no weakly separating hyperplane predicts any of the other rows.
    _design, _reported, _unrounded, _seconds : object
        Private state, from which the attributes are computed on first use.

    Attributes
    ----------
    coefficients : dict of str to str
        For each coefficient, whether its estimate is ``"finite"``, ``"+inf"``, ``"-inf"``,
        ``"either"`` of those two, or ``"aliased"``, which means not identifiable.
    columns : list of str
        Inputs that suffice to predict `rows`: the fewest that a fixed effort finds.
    estimable : list of str
        The columns to keep when refitting on the other rows, where they are linearly independent.
        An intercept that was added is not among them.
    up_to_rounding : bool
        Whether `kind` and `rows` were proved only for data within rounding error of the stored
        floats, as happens after columns are rescaled or standardised.
    tolerance : float
        If so, the most by which an entry differs, as a share of its column's largest; or else 0.
    problem : Problem
        The model as points in two classes. The proofs are about its rows.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 5], [0, 5], [0, 6], [0, 6], [1, 7]], [0, 1, 0, 1, 1]
    >>> found = sep.separation(X, y)
    >>> found.kind, found.columns
    ('quasi-complete', ['x1'])
    """

    kind: Kind
    rows: list[Any] = field(repr=False)
    direction: tuple[int, ...] = field(repr=False)
    intercept: int = field(repr=False)
    proofs: tuple[Proof, ...] = field(repr=False)
    _design: Design = field(repr=False)
    _reported: Finding = field(repr=False, compare=False)
    _unrounded: Finding | None = field(repr=False, compare=False)
    _seconds: float | None = field(repr=False)
    _planes: list[tuple[Finding, list[Plane]]] = field(
        default_factory=list, init=False, repr=False, compare=False
    )

    @property
    def problem(self) -> Problem:
        """The model as points in two classes. The proofs are about its rows."""
        return self._design.problem

    @property
    def up_to_rounding(self) -> bool:
        """Whether the evidence is about data within rounding error of the stored floats."""
        return self._reported.nearby is not None

    @property
    def tolerance(self) -> float:
        """The bound on that error, as a share of each column's largest value."""
        return tolerance_of(self.problem.points.matrix) if self.up_to_rounding else 0.0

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
        if not self._design.adds_intercept and len(subject) == self._design.size:
            subject = of_problem(subject, intercept=False).problem
        points, design = subject.points, replace(self._design, problem=subject)
        if design.owners is not None and len(design.owners) != design.size:
            return False
        plane = [*self.direction, self.intercept]
        if nearby := self._reported.nearby:
            if not is_within_rounding(points.matrix, nearby):
                return False
            if len(plane) != points.dimension + 1 or not are_integers(*plane):
                return False
            points = Points.of(nearby.matrix, points.fires)
            plane = _rescaled(plane, [1 / Fraction(factor) for factor in nearby.factors])
        if (predicted := predicted_by(points, plane)) is None:
            return False
        if self.kind != _kind(predicted[: design.size]) or design.row_labels(predicted) != list(
            self.rows
        ):
            return False
        named = [row for proof in self.proofs for row in proof.rows]
        if not are_integers(*named) or any(subject.label(row) is None for row in named):
            return False
        proofs = [proof.by_place(subject.rows) for proof in self.proofs]
        return bool(predicted.all()) or are_in_overlap(points, np.flatnonzero(~predicted), proofs)

    @cached_property
    def coefficients(self) -> dict[str, EstimateStatus]:
        """Whether each estimate is "finite", "+inf", "-inf", "either" of those, or "aliased"."""
        with Budget(self._seconds) as budget:
            return self._statuses(budget)

    @cached_property
    def estimable(self) -> list[str]:
        """The columns to keep when refitting on the rows that are not perfectly predicted."""
        with Budget(self._seconds) as budget:
            found, planes = self._with_planes(budget)
        return estimable_columns(found.points, found.prediction, planes)

    def _statuses(self, budget: Budget) -> dict[str, EstimateStatus]:
        found, planes = self._with_planes(budget)
        return estimate_statuses(self._design, found.points, found.prediction, planes, budget)

    def _with_planes(self, budget: Budget) -> tuple[Finding, list[Plane]]:
        """The finding on the unrounded data, and a basis of the planes through its overlap."""
        if self.problem.dimension > MOST_COLUMNS:
            raise InputError(f"the coefficients are worked out for up to {MOST_COLUMNS:,} columns")
        if not self._planes:
            stored = self._reported
            held = stored.prediction.held.tolist()
            found = self._unrounded or unrounded(stored.points, held, budget, stored)
            self._planes.append((found, found.prediction.planes(found.points, budget)))
        return self._planes[0]

    def coefficients_within(self, budget: Budget) -> dict[str, EstimateStatus] | None:
        """Work out `coefficients`, unless that takes too long.

        Parameters
        ----------
        budget : Budget
            The time and effort that may be spent.

        Returns
        -------
        dict or None
            The statuses, or None if the budget runs out or there are too many columns.
        """
        with suppress(Undecided):
            if self.problem.dimension <= MOST_COLUMNS:
                return self._statuses(budget)
        return None

    @cached_property
    def columns(self) -> list[str]:
        """Inputs that suffice to predict `rows`: the fewest that a fixed effort finds."""
        found, budget = self._unrounded or self._reported, Budget.unasked(self._seconds)
        points = replace(self._design, problem=found.points).points_for_causes()
        plane, predicted = found.prediction.plane, found.prediction.predicted[: len(points)]
        if points.positives in (0, len(points)):
            return []
        kept = [j for j, weight in enumerate(plane[:-1]) if weight]
        if kept and points.dimension <= MOST_COLUMNS:
            nearest = _nearest(points, plane) if predicted.all() else None
            fit = partial(_plane_on, points, nearest, int(predicted.sum()), budget)
            with suppress(Undecided):
                for kept in shrinking_column_sets(points, predicted, plane, fit):  # noqa: B007
                    pass
        return [points.inputs[j] for j in kept]


def _kind(predicted: Array) -> Kind:
    """The kind of separation, from whether each row is perfectly predicted."""
    return "complete" if predicted.all() else "quasi-complete" if predicted.any() else "overlap"


def _nearest(points: Points, plane: Plane) -> Points:
    """The few points that lie nearest the plane, judged in floats."""
    floats = scaled(plane)
    with np.errstate(all="ignore"):
        distances = np.nan_to_num(abs(scores(points.matrix.values, floats[:-1]) + floats[-1]))
    return points.take(lowest(distances, ROWS_PER_COLUMN * len(plane)))


def _plane_on(
    points: Points, nearest: Points | None, count: int, budget: Budget, columns: Array
) -> Plane | None:
    """A plane on these columns alone that predicts `count` rows, or None.

    Floats first try the rows `nearest` a complete separation.
    """
    if (
        nearest
        and search(nearest.select(columns).matrix.values, nearest.fires, budget).weights is None
    ):
        return None
    budget.check(len(points) * len(columns))
    narrow = points.select(columns)
    if isinstance(verdict := decide(narrow, budget), Neuron) or nearest:
        return verdict.plane if isinstance(verdict, Neuron) else None
    found = best_prediction(narrow, budget, verdict)
    return found.plane if found.predicted.sum() == count else None


def separation(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    family: Family | None = None,
    intercept: bool = True,
    trials: Any = None,
    timeout: Timeout = None,
) -> Separation:
    """Find which rows a logistic regression predicts perfectly, and which estimates diverge.

    The maximum likelihood estimate is finite just when the classes overlap, so that there is
    neither complete nor quasi-complete separation [1]_. With more than two classes the model is
    multinomial. A statsmodels model may be given as the problem.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    family : {"binomial", "poisson"}, optional
        The kind of regression, if it is not a statsmodels model's own. The default is binomial.
        In a Poisson model `y` holds counts, and the rows that can be predicted are zeros.
    intercept : bool, default True
        Whether to add an intercept. None is added if a constant column already serves as one,
        or if X was built from a formula.
    trials : array-like or str, optional
        The number of trials in each row, or its column's name. Then `y` counts the successes.
    timeout : float, optional
        The most seconds to spend. By default there is no limit.

    Returns
    -------
    Separation
        The `kind` of separation, the perfectly predicted `rows`, the `direction` and
        `intercept` that predict them, `proofs` about the other rows of the `problem`, the
        status of the `coefficients`, and the `columns` that suffice for the separation.

    Raises
    ------
    InputError
        If the problem or an option cannot be used.
    Undecided
        If the time runs out. This says nothing about the answer.

    References
    ----------
    .. [1] A. Albert and J. A. Anderson, "On the existence of maximum likelihood estimates in
       logistic regression models", Biometrika 71, 1984.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 5], [0, 5], [0, 6], [0, 6], [1, 7]], [0, 1, 0, 1, 1]
    >>> found = sep.separation(X, y)
    >>> found.kind, found.rows, found.coefficients
    ('quasi-complete', [4], {'(intercept)': 'finite', 'x1': '+inf', 'x2': 'finite'})
    """
    with Budget.of(timeout) as budget:
        return _of_design(as_design(problem, y, intercept, trials, family), budget)


def separation_after(result: Result, budget: Budget) -> Separation:
    """Find the kind of separation, reusing a verdict that is already known."""
    design, verdict = of_problem(result.problem, True), result.certificate
    verdict = verdict.by_place(result.problem.rows) if isinstance(verdict, Proof) else verdict
    is_same = design.adds_intercept or isinstance(verdict, Proof)
    return _of_design(design, budget, verdict if is_same else None)


def _of_design(design: Design, budget: Budget, verdict: Certificate | None = None) -> Separation:
    """Find the kind of separation in a design matrix."""
    if type(design.problem) is Points and design.problem.matrix.is_mostly_zeros:
        design = replace(design, problem=design.problem.sparse())
    points, references = design.problem.points, set(design.references)
    held = [j for j, name in enumerate(points.inputs) if name in references] if references else []
    reported, known = findings(points, held, budget, verdict)
    if not (known and known.prediction.has_no_planes):  # or else nothing is left to work out
        design = replace(design, problem=detached(design.problem))
        reported = reported.kept_apart(design.problem.points)
        known = known and known.kept_apart(design.problem.points)
    found, plane = reported.prediction, reported.prediction.plane
    if reported.nearby:
        plane = _rescaled(plane, list(map(Fraction, reported.nearby.factors)))
    proofs = tuple(proof.by_number(design.problem.rows) for proof in found.proofs)
    kind, rows = _kind(found.predicted[: design.size]), design.row_labels(found.predicted)
    return Separation(
        kind, rows, tuple(plane[:-1]), plane[-1], proofs, design, reported, known, budget.seconds
    )


def _rescaled(plane: Plane, factors: list[Fraction]) -> Plane:
    """The plane in integers, with each weight multiplied by its factor."""
    weights = [weight * factor for weight, factor in zip(plane, factors, strict=False)]
    return primitive(over_common_denominator([*weights, plane[-1]])[:-1])
