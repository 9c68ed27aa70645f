"""The best prediction for a design, which rounding in its floats must not change."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from separability.analysis.regression.prediction import Prediction, best_prediction
from separability.analysis.regression.unrounding import has_long_floats, nearby_data
from separability.arithmetic.signs import scaled
from separability.arithmetic.sparse_matrix import SparseMatrix
from separability.checker.fast import Certificate, is_enclosed
from separability.checker.rounding_evidence import Nearby, is_within_rounding, tolerance_of
from separability.model.problems.points import Points
from separability.support.budget import SECOND, Budget
from separability.support.errors import Undecided

# The effort for the stored floats themselves, on which an exact search stalls if they hide ties.
_FIRST_TRY = SECOND // 5
_FIRST_TRY_PER_ENTRY = 4000


@dataclass(frozen=True)
class Finding:
    """A prediction on `points`, which are the stored ones or else the `nearby` ones."""

    points: Points
    prediction: Prediction
    nearby: Nearby | None = None

    def kept_apart(self, copy: Points) -> Finding:
        """The same finding, on this copy of the stored points if it is about those."""
        return self if self.nearby else replace(self, points=copy)


def findings(
    points: Points, held: list[int], budget: Budget, verdict: Certificate | None = None
) -> tuple[Finding, Finding | None]:
    """The finding to report; and the one that the coefficients rest on, if it is already known.

    The stored floats' own finding is reported wherever rounding has made no difference to it.
    """
    if not has_long_floats(points.matrix):
        exact = Finding(points, best_prediction(points, budget, verdict, held))
        return exact, exact
    stored = None
    matrix = points.matrix
    entries = matrix.entries.nnz if isinstance(matrix, SparseMatrix) else matrix.values.size
    with suppress(Undecided):
        first_try = budget.limited(_FIRST_TRY + _FIRST_TRY_PER_ENTRY * entries)
        stored = Finding(points, best_prediction(points, first_try, verdict, held))
        if _survives_rounding(stored):
            return stored, stored if stored.prediction.has_no_planes else None
    found = unrounded(points, held, budget, stored)
    is_same = stored and np.array_equal(stored.prediction.predicted, found.prediction.predicted)
    return stored if stored and is_same else found, found


def unrounded(points: Points, held: list[int], budget: Budget, stored: Finding | None) -> Finding:
    """The finding on the exact data that the floats stand for, which may be the `stored` one."""
    overlap = ~stored.prediction.predicted if stored and _survives_rounding(stored) else None
    nearby = nearby_data(points, budget, overlap)
    if nearby is None or not is_within_rounding(points.matrix, nearby):
        return stored or Finding(points, best_prediction(points, budget, held=held))
    points = Points.of(nearby.matrix, points.fires, points.inputs)
    return Finding(points, best_prediction(points, budget, held=held), nearby)


@np.errstate(all="ignore")
def _survives_rounding(found: Finding) -> bool:
    """Whether the same rows would be predicted if the floats had been rounded another way."""
    points, prediction, tolerance = (
        found.points,
        found.prediction,
        tolerance_of(found.points.matrix),
    )
    if prediction.predicted.any():
        plane, matrix = scaled(prediction.plane), points.matrix
        for span, x in matrix.blocks():
            doubt = tolerance * (abs(x).max(axis=0) @ abs(plane[:-1]) + abs(plane[-1]))
            if not (abs(x @ plane[:-1] + plane[-1]) > doubt)[prediction.predicted[span]].all():
                return False
    if len(prediction.held):
        points = points.select(np.delete(np.arange(points.dimension), prediction.held))
    proofs = prediction.proofs
    return len(proofs) <= 1 and all(is_enclosed(points, proof, tolerance) for proof in proofs)
