"""Complete separation, quasi-complete separation or overlap (Albert and Anderson).

A plane with no row on its wrong side must pass through every row of a proof. So keep only such
planes, ask whether one clears the remaining rows, and repeat with each new proof.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import comb
from typing import Any, Literal

import numpy as np

from separability.arithmetic.linear_algebra import independent_columns, null_space, primitive
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.arithmetic.signs import scaled, sides
from separability.model.neuron import Certificate, Neuron, Proof
from separability.model.points import Points
from separability.readers.given import as_problem
from separability.solver.floats.working_set import scores, search
from separability.solver.picking import lowest, sample, spread
from separability.solver.planes import signed_rows
from separability.solver.result import Result
from separability.solver.verdict import decide
from separability.support.budget import Budget, Timeout
from separability.support.errors import Undecided

_SUBSETS = 300  # of one size; past this they are not all tried


@dataclass(frozen=True)
class Separation:
    """A logistic regression has a finite estimate just when `kind` is "overlap".

    `direction . x + intercept` has the sign of the class on `rows`, and is 0 on all other rows.
    No plane with that property predicts a row outside `rows`.
    """

    kind: Literal["complete", "quasi-complete", "overlap"]
    rows: list[int] = field(repr=False)
    direction: tuple[int, ...]
    intercept: int
    _points: Points = field(repr=False)
    _is_predicted: Array = field(repr=False, compare=False)
    _seconds: float | None = field(repr=False)

    @cached_property
    def columns(self) -> list[str]:
        """Inputs that suffice to predict `rows`: the fewest that a fixed effort finds."""
        kept = [j for j, weight in enumerate(self.direction) if weight]
        with suppress(Undecided):
            for fewer in self._ever_fewer(kept, Budget.unasked(self._seconds)):
                kept = fewer
        return [self._points.inputs[j] for j in kept]

    def _ever_fewer(self, kept: list[int], budget: Budget) -> Iterator[list[int]]:
        """Single columns first; then `kept` without each in turn; then every smaller set."""
        if not kept:
            return
        idle, alone = self._promising()
        for column in alone:
            if self._sufficient([column], budget) is not None:
                yield [column]
                return
        if idle and (found := self._sufficient(idle, budget)) and len(found) <= len(kept):
            yield (kept := found)
        for column in reversed(kept):
            others = [j for j in kept if j != column]
            if column in kept and (found := self._sufficient(others, budget)):
                yield (kept := found)
        for size in range(2, len(kept)):
            if comb(self._points.dimension, size) > _SUBSETS:
                return
            for columns in combinations(range(self._points.dimension), size):
                if self._sufficient(list(columns), budget):
                    yield list(columns)
                    return

    def _promising(self) -> tuple[list[int], list[int]]:
        """By floats: the columns that are constant off `rows`, and those that may do alone."""
        x, fires = self._points.matrix.values, self._points.fires
        (yes_low, yes_high), (no_low, no_high) = _range(x, fires), _range(x, ~fires)
        low, high = _range(x, ~self._is_predicted)
        idle = low == high
        apart = (no_high <= yes_low) | (yes_high <= no_low)
        alone = apart if self.kind == "complete" else apart & idle
        return np.flatnonzero(idle).tolist(), np.flatnonzero(alone).tolist()

    def _sufficient(self, columns: list[int], budget: Budget) -> list[int] | None:
        """Those of the columns that a plane uses, if one on these columns predicts all `rows`."""
        budget.check(len(self._points) * len(columns))
        plane = self._plane_on(np.array(columns, dtype=np.intp), budget)
        return plane and [j for j, weight in zip(columns, plane, strict=False) if weight]

    def _plane_on(self, columns: Array, budget: Budget) -> list[int] | None:
        if self.kind == "complete" and self._hopeless(columns, budget):
            return None
        points = self._points.select(columns)
        verdict = decide(points, budget)
        if self.kind == "complete":
            return verdict.plane if isinstance(verdict, Neuron) else None
        plane, rows = _predicted(points, verdict, budget)
        return plane if len(rows) == len(self.rows) else None

    def _hopeless(self, columns: Array, budget: Budget) -> bool:
        """Whether floats find no plane even for the rows nearest the boundary."""
        near = self._nearest.select(columns)
        return search(near.matrix.values, near.fires, budget).weights is None

    @cached_property
    def _nearest(self) -> Points:
        plane, points = scaled([*self.direction, self.intercept]), self._points
        with np.errstate(all="ignore"):
            distances = np.nan_to_num(abs(scores(points.matrix.values, plane[:-1]) + plane[-1]))
        return points.take(lowest(distances, 8 * len(plane)))


def _range(x: Array, rows: Array) -> tuple[Array, Array]:
    """Each column's least and greatest value on the rows that are marked."""
    low, high = np.full(x.shape[1], np.inf), np.full(x.shape[1], -np.inf)
    for span in Matrix(x).spans():
        if len(block := x[span][rows[span]]):
            low, high = np.minimum(low, block.min(axis=0)), np.maximum(high, block.max(axis=0))
    return low, high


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
    points, numbers, verdict = result.problem.points, result.problem.rows, result.certificate
    verdict = verdict.by_place(numbers) if isinstance(verdict, Proof) else verdict
    (*direction, intercept), rows = _predicted(points, verdict, budget)
    kind: Any = "complete" if result else "quasi-complete" if len(rows) else "overlap"
    named, is_predicted = numbers[rows].tolist(), np.zeros(len(points), bool)
    is_predicted[rows] = True
    return Separation(
        kind, named, tuple(direction), intercept, points, is_predicted, budget.seconds
    )


def _predicted(points: Points, verdict: Certificate, budget: Budget) -> tuple[list[int], Array]:
    if isinstance(verdict, Neuron):
        return verdict.plane, points.rows
    size = points.dimension + 1
    nothing = [0] * size, points.rows[:0]
    tied = signed_rows(points, np.array(verdict.rows))
    work, sign = sample(points.fires, 8 * size + 64), np.where(points.fires, 1, -1)
    while len(independent_columns(tied)) < size and (planes := null_space(tied, budget)):
        while isinstance(found := _best_plane(points, work, planes, budget), list):
            signs = sides(points.matrix, found) * sign
            missed = np.flatnonzero(signs < 0)
            if not len(missed):
                missed = _off_some_plane(points, np.flatnonzero(signs == 0), planes)
            if not len(missed):
                return (found, np.flatnonzero(signs)) if signs.any() else nothing
            work = np.union1d(work, spread(missed, 8 * size))
        tied += [row for row in signed_rows(points, found) if row not in tied]
    return nothing


def _best_plane(
    points: Points, work: Array, planes: list[list[int]], budget: Budget
) -> list[int] | Array:
    """A combination of the planes that clears each row which is off any; or rows that clash."""
    from flint import fmpz_mat

    basis = fmpz_mat(planes)
    images = (fmpz_mat(signed_rows(points, work)) * basis.transpose()).tolist()
    moving = [i for i, image in enumerate(images) if any(image)]
    if not moving:
        return [0] * len(planes[0])
    cells = [primitive(images[i]) for i in moving] + [[0] * len(planes)]
    origin_silent = np.arange(len(cells)) < len(moving)
    answer = decide(
        Points.of(Matrix.of_exact(np.array(cells, dtype=object)), origin_silent), budget
    )
    if isinstance(answer, Proof):
        return work[[moving[i] for i in answer.rows if i < len(moving)]]
    return primitive((fmpz_mat([list(map(int, answer.weights))]) * basis).entries())


def _off_some_plane(points: Points, rows: Array, planes: list[list[int]]) -> Array:
    matrix = points.matrix.take(rows)
    for plane in planes:
        if len(off := np.flatnonzero(sides(matrix, plane))):
            return rows[off]
    return rows[:0]
