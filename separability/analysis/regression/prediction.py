"""The weakly separating plane that strictly predicts as many rows as any can.

Such a plane must pass through every row of a proof. So keep only such planes, ask whether one
clears the remaining rows, and repeat with each new proof.
"""

from fractions import Fraction
from math import gcd
from typing import NamedTuple

import numpy as np

from separability.arithmetic.linear_algebra import planes_through, primitive, product
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, over_common_denominator
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import sides
from separability.checker.claims import BUG
from separability.checker.fast import Certificate, objection
from separability.checker.separation_evidence import (
    are_in_overlap,
    off_some_plane,
    planes_through_proof,
    predicted_by,
)
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.proof import Proof
from separability.solver.floats.balancing import overlap_proofs
from separability.solver.planes import as_proof, signed_rows
from separability.solver.sampling import sample, spread
from separability.solver.sparse.peeling import Peeled
from separability.solver.verdict import decide
from separability.support.budget import Budget

ROWS_PER_COLUMN = 8  # in a first sample


class Prediction(NamedTuple):
    """The plane, whether it predicts each row, and the proofs that the other rows overlap."""

    plane: Plane
    predicted: Array
    proofs: list[Proof]


def best_prediction(
    points: Points, budget: Budget, verdict: Certificate | None = None
) -> Prediction:
    """Find the weakly separating plane that predicts the most rows, checked on every row."""
    if isinstance(verdict, Neuron) or not points.matrix.is_mostly_zeros:
        return _facial_reduction(points, verdict or decide(points, budget), budget)
    peeled = Peeled.of(points.sparse(), budget)
    core, columns = peeled.core()
    # Each rare level has small proofs of its own, so they are better found all at once.
    broad = overlap_proofs(core, budget) if len(core) > core.dimension else ()
    sound = next((proof for proof in broad if not objection(core, proof)), None)
    found = _facial_reduction(core, sound or decide(core, budget), budget)
    plane = peeled.back(found.plane, columns)
    predicted = predicted_by(peeled.points, plane)
    if predicted is None or not np.array_equal(predicted[peeled.rest], found.predicted):
        raise AssertionError(BUG)
    return Prediction(plane, predicted, [proof.by_number(peeled.rest) for proof in found.proofs])


def _facial_reduction(points: Points, verdict: Certificate, budget: Budget) -> Prediction:
    """Find the best prediction by facial reduction: each proof narrows the space of planes."""
    if isinstance(verdict, Neuron):
        return Prediction(verdict.plane, np.ones(len(points), bool), [])
    size, proofs, overlap = points.dimension + 1, [verdict], verdict.rows
    work, planes = (
        sample(points.fires, ROWS_PER_COLUMN * size + 64),
        planes_through_proof(points, verdict),
    )
    plane, predicted = [0] * size, np.zeros(len(points), bool)
    while planes:
        found, work = separating_combination(points, work, planes, budget)
        if not isinstance(found, Proof):
            predicted = sides(points.matrix, found) != 0
            plane = found if predicted.any() else plane
            break
        proofs.append(found)
        overlap += found.rows
        planes = planes_through(points.matrix.integer_rows(overlap), budget)
    if len(proofs) > 1 and not are_in_overlap(points, np.arange(0), proofs):
        raise AssertionError(BUG)
    return Prediction(plane, predicted, proofs)


def separating_combination(
    points: Points, work: Array, planes: list[Plane], budget: Budget, also: list[int] | None = None
) -> tuple[Plane | Proof, Array]:
    """A combination of the planes that predicts each row which is off any; or a proof of none.

    It is `also` positive on that vector. The working set `work` is tried first, and is returned
    with the rows that had to be added.
    """
    sign = np.where(points.fires, 1, -1)
    while not isinstance(found := _best_plane(points, work, planes, budget, also), Proof):
        signs = sides(points.matrix, found) * sign
        if not len(missed := np.flatnonzero(signs < 0)):
            missed = off_some_plane(points, np.flatnonzero(signs == 0), planes)
        if not len(missed):
            break
        work = np.union1d(work, spread(missed, ROWS_PER_COLUMN * len(planes[0])))
    return found, work


def _best_plane(
    points: Points, work: Array, planes: list[Plane], budget: Budget, also: list[int] | None
) -> Plane | Proof:
    """Solve for a combination of the planes on the working set alone.

    Where a vector is `also` given, infeasibility is reported by an empty proof.
    """
    rows = signed_rows(points, work)
    images = product(
        [*rows, also] if also else rows,
        [list(column) for column in zip(*planes, strict=True)],
        budget,
    )
    moving = [i for i, image in enumerate(images) if any(image)]
    if not moving:
        return [0] * len(planes[0])
    # A plane through the origin has the images on one side just when it parts them from the origin.
    cells = [primitive(images[i]) for i in moving] + [[0] * len(planes)]
    fires = np.arange(len(cells)) < len(moving)
    answer = decide(Points.of(Matrix.of_exact(np.array(cells, dtype=object)), fires), budget)
    if isinstance(answer, Neuron):
        return primitive(product([list(map(int, answer.weights))], planes, budget)[0])
    if also:
        return Proof({})
    used = {moving[k]: times for k, times in answer.multipliers.items() if k < len(moving)}
    times = over_common_denominator([Fraction(t, gcd(*images[i])) for i, t in used.items()])[:-1]
    return as_proof(work[list(used)].tolist(), [rows[i] for i in used], times)
