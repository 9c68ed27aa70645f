"""Which coefficients of a logistic regression diverge as its likelihood rises, and which way.

It rises without end along every plane that has no row on its wrong side. Those planes span just the
ones that hold all the overlapping rows. A coefficient that is 0 in all of these is finite.
"""

from typing import Literal

import numpy as np

from separability.analysis.regression.prediction import (
    ROWS_PER_COLUMN,
    Prediction,
    separating_combination,
)
from separability.arithmetic.linear_algebra import independent_columns, planes_through, product
from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import Plane
from separability.checker.separation_evidence import off_some_plane
from separability.model.problems.points import Points
from separability.model.proof import Proof
from separability.readers.design import INTERCEPT, Design
from separability.solver.sampling import sample, spread
from separability.solver.sparse.peeling import signed_entries
from separability.support.budget import Budget
from separability.support.errors import InputError, quoted

type EstimateStatus = Literal["finite", "+inf", "-inf", "either", "aliased"]

MOST_COLUMNS = 2_000  # coefficients; each that is not finite may take a solve of its own


def estimate_statuses(
    design: Design, points: Points, found: Prediction, planes: list[Plane], budget: Budget
) -> dict[str, EstimateStatus]:
    """Whether each named coefficient's estimate is finite, infinite or aliased."""
    added = [INTERCEPT] if design.adds_intercept else []
    if added and INTERCEPT in points.inputs:
        raise InputError(f"a column that varies is named {quoted(INTERCEPT)}; rename it")
    statuses: list[EstimateStatus] = ["finite"] * (points.dimension + 1)
    if planes:
        points = points.sparse() if points.matrix.is_mostly_zeros else points
        statuses = _statuses_by_column(points, found, planes, budget)
    named = dict(zip([*added, *points.inputs], statuses[-1:] * len(added) + statuses, strict=False))
    return named | dict.fromkeys(design.references, "aliased")


def estimable_columns(points: Points, found: Prediction, planes: list[Plane]) -> list[str]:
    """The first columns that, beside a constant, are a basis on the overlapping rows.

    Each plane through those rows makes one column needless, and the last such is dropped.
    """
    last_first = [[*plane[-2::-1], plane[-1]] for plane in planes]
    needless = {points.dimension - 1 - j for j in independent_columns(last_first)} if planes else ()
    dropped = {*needless, *found.held.tolist()}
    return [name for j, name in enumerate(points.inputs) if j not in dropped]


def _statuses_by_column(
    points: Points, found: Prediction, planes: list[Plane], budget: Budget
) -> list[EstimateStatus]:
    """The status of each column's coefficient, and last of the intercept."""
    size = points.dimension + 1
    free = np.array(planes, object).any(axis=0).astype(bool)
    forced = _forced(points, found.predicted, free)
    aliased = (
        np.zeros(size, bool)
        if forced[free].all()
        else _aliased(points, found.predicted, planes, budget)
    )
    signs = [{_sign(value)} for value in found.plane]  # that each coefficient has been seen to take
    work = spread(np.flatnonzero(found.predicted), ROWS_PER_COLUMN * len(planes) + 64)
    for j in np.flatnonzero(free & ~aliased & ~forced).tolist():
        if signs[j] in ({1}, {-1}):
            other, work = separating_combination(
                points, work, planes, budget, [-min(signs[j]) * (k == j) for k in range(size)]
            )
            for seen, value in zip(signs, [] if isinstance(other, Proof) else other, strict=False):
                seen.add(_sign(value))
    return [
        "aliased" if aliased[j] else "finite" if not free[j] else _divergence(signs[j])
        for j in range(size)
    ]


def _divergence(signs: set[int]) -> EstimateStatus:
    """The direction in which a coefficient diverges, from the signs that it was seen to take.

    A plane that predicts all that can be predicted still does so when it moves a little. So a
    coefficient that can be 0 can have either sign.
    """
    return "+inf" if signs == {1} else "-inf" if signs == {-1} else "either"


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)


def _forced(points: Points, predicted: Array, free: Array) -> Array:
    """A mask of the free coefficients that act alone on a predicted row, as a rare level does."""
    forced = np.zeros(len(free), bool)
    if not free[-1] and points.matrix.has_true_signs:
        columns = np.flatnonzero(free[:-1])
        entries = signed_entries(points.take(np.flatnonzero(predicted)).select(columns))
        entries.eliminate_zeros()
        forced[columns[entries[np.diff(entries.indptr) == 1].indices]] = True
    return forced


def _aliased(points: Points, predicted: Array, planes: list[Plane], budget: Budget) -> Array:
    """A mask of the coefficients that are not identifiable: they can change while no score does."""
    rows = np.flatnonzero(predicted)
    tried = rows[sample(points.fires[rows], 2 * len(planes) + 16)]
    while True:
        images = [[0] * len(planes)]
        if len(tried):
            images = product(
                points.matrix.integer_rows(tried), np.array(planes, object).T.tolist(), budget
            )
        if not (mixtures := planes_through(images, budget)):
            return np.zeros(len(planes[0]), bool)
        null_planes = product(mixtures, planes, budget)
        if not len(missed := off_some_plane(points, rows, null_planes)):
            return np.asarray(np.array(null_planes, object).any(axis=0), bool)
        tried = np.union1d(tried, spread(missed, 2 * len(mixtures)))
