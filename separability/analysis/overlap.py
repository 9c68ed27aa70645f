"""Complete separation, quasi-complete separation or overlap (Albert and Anderson).

A plane with no row on its wrong side must pass through every row of a proof. So keep only such
planes, ask whether one clears the remaining rows, and repeat with each new proof.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from separability.model.budget import Budget
from separability.model.matrix import Matrix
from separability.model.neuron import Certificate, Neuron, Proof
from separability.model.numbers import Array
from separability.model.points import Points
from separability.model.sides import scaled, sides
from separability.readers.problems import as_problem
from separability.solver.dependence import independent_columns, null_space, primitive
from separability.solver.picking import lowest, sample, spread
from separability.solver.planes import signed_rows
from separability.solver.result import Result
from separability.solver.verdict import decide
from separability.solver.working_set import scores, search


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
    _seconds: float | None = field(repr=False)

    @cached_property
    def columns(self) -> list[str]:
        """Inputs that suffice to predict `rows`. Each is left out if a plane is found without."""
        budget = Budget(self._seconds)
        kept = [j for j, weight in enumerate(self.direction) if weight]
        for column in reversed(kept):
            fewer = np.array([j for j in kept if j != column], dtype=np.intp)
            if column in kept and (plane := self._plane_on(fewer, budget)):
                kept = [j for j, weight in zip(fewer.tolist(), plane, strict=False) if weight]
        return [self._points.inputs[j] for j in kept]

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


def separation(problem: Any, timeout: float | None = None) -> Separation:
    """Which rows a linear model predicts perfectly, and by which columns.

    >>> found = separation(Points([[0, 5], [0, 5], [1, 7]], [0, 1, 1]))
    >>> found.kind, found.rows
    ('quasi-complete', [2])
    """
    problem, budget = as_problem(problem), Budget(timeout)
    return separation_after(Result(problem, decide(problem, budget)), budget)


def separation_after(result: Result, budget: Budget) -> Separation:
    """Go on from a verdict that is already known."""
    points, numbers, verdict = result.problem.points, result.problem.rows, result.certificate
    if isinstance(verdict, Proof):
        places = numbers.searchsorted(list(verdict.multipliers)).tolist()
        verdict = Proof(dict(zip(places, verdict.multipliers.values(), strict=True)))
    (*direction, intercept), rows = _predicted(points, verdict, budget)
    kind: Any = "complete" if result else "quasi-complete" if len(rows) else "overlap"
    named = numbers[rows].tolist()
    return Separation(kind, named, tuple(direction), intercept, points, budget.seconds)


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
