"""Complete separation, quasi-complete separation or overlap (Albert and Anderson, 1984).

A plane with no row on its wrong side must pass through every row of a proof. So keep only such
planes, ask whether one clears the remaining rows, and repeat with each new proof.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from math import gcd
from typing import Any, Literal

import numpy as np

from separability.analysis.blame import ever_fewer
from separability.analysis.question import Question
from separability.arithmetic.linear_algebra import (
    planes_through,
    primitive,
    product,
)
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, over_common_denominator
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import scaled, sides
from separability.checker.claims import BUG, Claim, are_integers
from separability.checker.fast import Certificate
from separability.checker.separation_evidence import are_pinned, off_some_plane, predicted_by
from separability.model.neuron import Neuron
from separability.model.points import Points
from separability.model.problem import Problem
from separability.model.proof import Proof
from separability.readers.given import as_problem
from separability.reports.document import Block
from separability.reports.voice import Voice
from separability.solver.floats.working_set import scores, search
from separability.solver.picking import lowest, sample, spread
from separability.solver.planes import as_proof, signed_rows
from separability.solver.result import Result
from separability.solver.verdict import decide
from separability.support.budget import Budget, Timeout
from separability.support.errors import Undecided

_ROWS_PER_COLUMN = 8  # in a first sample


@dataclass(frozen=True)
class Separation(Claim):
    """A logistic regression has a finite estimate just when `kind` is "overlap".

    `direction . x + intercept` has the sign of the class on `rows`, and is 0 on all other rows.
    `proofs` show that no plane with no row on its wrong side predicts any of those.
    """

    kind: Literal["complete", "quasi-complete", "overlap"]
    rows: list[int] = field(repr=False)
    direction: tuple[int, ...]
    intercept: int
    proofs: tuple[Proof, ...] = field(repr=False)
    _problem: Problem = field(repr=False)
    _seconds: float | None = field(repr=False)

    def holds_for(self, subject: Problem) -> bool:
        points, numbers = subject.points, subject.rows
        if (predicted := predicted_by(points, [*self.direction, self.intercept])) is None:
            return False
        if self.kind != _kind(predicted) or not np.array_equal(numbers[predicted], self.rows):
            return False
        named = [row for proof in self.proofs for row in proof.rows]
        if not are_integers(*named) or any(subject.label(row) is None for row in named):
            return False
        proofs = [proof.by_place(numbers) for proof in self.proofs]
        return bool(predicted.all()) or are_pinned(points, np.flatnonzero(~predicted), proofs)

    @cached_property
    def columns(self) -> list[str]:
        """Inputs that suffice to predict `rows`: the fewest that a fixed effort finds."""
        points, budget, kept = self._problem.points, Budget.unasked(self._seconds), []
        predicted = np.zeros(len(points), bool)
        predicted[self._problem.rows.searchsorted(self.rows)] = True
        plane = [*self.direction, self.intercept]
        nearest = _nearest(points, plane) if self.kind == "complete" else None
        fit = partial(_plane_on, points, nearest, len(self.rows), budget)
        with suppress(Undecided):
            for kept in ever_fewer(points, predicted, plane, fit):  # noqa: B007
                pass
        return [points.inputs[j] for j in kept]


def _kind(predicted: Array) -> Literal["complete", "quasi-complete", "overlap"]:
    return "complete" if predicted.all() else "quasi-complete" if predicted.any() else "overlap"


def _nearest(points: Points, plane: Plane) -> Points:
    floats = scaled(plane)
    with np.errstate(all="ignore"):
        distances = np.nan_to_num(abs(scores(points.matrix.values, floats[:-1]) + floats[-1]))
    return points.take(lowest(distances, _ROWS_PER_COLUMN * len(plane)))


def _plane_on(
    points: Points, nearest: Points | None, count: int, budget: Budget, columns: Array
) -> Plane | None:
    """One that predicts `count` rows. Floats first try the rows `nearest` a complete separation."""
    if (
        nearest
        and search(nearest.select(columns).matrix.values, nearest.fires, budget).weights is None
    ):
        return None
    budget.check(len(points) * len(columns))
    narrow = points.select(columns)
    if isinstance(verdict := decide(narrow, budget), Neuron) or nearest:
        return verdict.plane if isinstance(verdict, Neuron) else None
    plane, predicted, _ = _predicted(narrow, verdict, budget)
    return plane if predicted.sum() == count else None


def separation(problem: Any, y: Any = None, *, timeout: Timeout = None) -> Separation:
    """Which rows a linear model predicts perfectly, and by which columns.

    >>> found = separation([[0, 5], [0, 5], [1, 7]], [0, 1, 1])
    >>> found.kind, found.rows
    ('quasi-complete', [2])
    """
    problem, budget = as_problem(problem, y), Budget.of(timeout)
    return separation_after(Result(problem, decide(problem, budget)), budget)


def separation_after(result: Result, budget: Budget) -> Separation:
    """Go on from a verdict that is already known."""
    problem, verdict = result.problem, result.certificate
    points, numbers = problem.points, problem.rows
    verdict = verdict.by_place(numbers) if isinstance(verdict, Proof) else verdict
    (*direction, intercept), predicted, proofs = _predicted(points, verdict, budget)
    # `_predicted` has run the checker's own tests of every row, but not of the later proofs.
    if len(proofs) > 1 and not are_pinned(points, np.arange(0), proofs):
        raise AssertionError(BUG)
    return Separation(
        _kind(predicted),
        numbers[predicted].tolist(),
        tuple(direction),
        intercept,
        tuple(proof.by_number(numbers) for proof in proofs),
        problem,
        budget.seconds,
    )


def _predicted(
    points: Points, verdict: Certificate, budget: Budget
) -> tuple[Plane, Array, list[Proof]]:
    """The plane, whether it predicts each row, and the proofs that pin the others."""
    if isinstance(verdict, Neuron):
        return verdict.plane, np.ones(len(points), bool), []
    size, proofs, pinned = points.dimension + 1, [verdict], verdict.rows
    batch, sign = _ROWS_PER_COLUMN * size, np.where(points.fires, 1, -1)
    work = sample(points.fires, batch + 64)
    while planes := planes_through(points.matrix.integer_rows(pinned), budget):
        while not isinstance(found := _best_plane(points, work, planes, budget), Proof):
            signs = sides(points.matrix, found) * sign
            missed = np.flatnonzero(signs < 0)
            if not len(missed):
                missed = off_some_plane(points, np.flatnonzero(signs == 0), planes)
            if not len(missed):
                return found if signs.any() else [0] * size, signs > 0, proofs
            work = np.union1d(work, spread(missed, batch))
        proofs.append(found)
        pinned += found.rows
    return [0] * size, np.zeros(len(points), bool), proofs


def _best_plane(points: Points, work: Array, planes: list[Plane], budget: Budget) -> Plane | Proof:
    """A combination of the planes that clears each row which is off any; or rows that clash."""
    rows = signed_rows(points, work)
    images = product(rows, [list(column) for column in zip(*planes, strict=True)], budget)
    moving = [i for i, image in enumerate(images) if any(image)]
    if not moving:
        return [0] * len(planes[0])
    # A plane through the origin has the images on one side just when it parts them from the origin.
    cells = [primitive(images[i]) for i in moving] + [[0] * len(planes)]
    fires = np.arange(len(cells)) < len(moving)
    answer = decide(Points.of(Matrix.of_exact(np.array(cells, dtype=object)), fires), budget)
    if isinstance(answer, Neuron):
        return primitive(product([list(map(int, answer.weights))], planes, budget)[0])
    used = {moving[k]: times for k, times in answer.multipliers.items() if k < len(moving)}
    times = over_common_denominator([Fraction(t, gcd(*images[i])) for i, t in used.items()])[:-1]
    return as_proof(work[list(used)].tolist(), [rows[i] for i in used], times)


def _section(say: Voice, problem: Problem, found: Separation) -> Iterator[Block]:
    yield say.heading("separation.heading")
    if found.kind == "overlap":
        yield say.paragraph("separation.overlap")
        return
    columns = say("separation.columns", count=len(found.columns), names=say.listing(found.columns))
    yield say.paragraph(
        "separation.complete" if found.kind == "complete" else "separation.quasi",
        columns if found.columns else None,
        "separation.no_estimate",
        count=len(found.rows),
        rows=say.rows(problem, found.rows),
    )


def _unasked(result: Result, budget: Budget) -> Separation | None:
    quick = not result.problem.levels and result.problem.dimension <= 100
    return separation_after(result, budget) if quick and not result else None


RECORD = Question(separation, _section, ("kind", "rows", "columns"), _unasked)
