"""That a plane predicts some rows and passes through the others, and that no plane predicts more.

Call a plane *fair* if no row is on its wrong side. If rows with positive multipliers add up to
something on which every fair plane is 0, then every fair plane passes through each of them.
"""

from collections.abc import Sequence

import numpy as np

from separability.arithmetic.linear_algebra import planes_through
from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import Plane, exact_score
from separability.arithmetic.signs import sides
from separability.checker.claims import are_integers
from separability.checker.fast import Objection, signed_multipliers, weighted_sum
from separability.model.points import Points
from separability.model.proof import Proof
from separability.support.budget import Budget


def predicted_by(points: Points, plane: Plane) -> Array | None:
    """Whether each row is strictly on its own side; or None if the plane is not fair."""
    if len(plane) != points.dimension + 1 or not are_integers(*plane):
        return None
    if not any(plane):
        return np.zeros(len(points), bool)
    signs = sides(points.matrix, plane) * np.where(points.fires, 1, -1)
    return None if (signs < 0).any() else signs > 0


def are_pinned(points: Points, rows: Array, proofs: Sequence[Proof]) -> bool:
    """Whether the proofs, each resting on those before it, hold these rows on every fair plane."""
    size, pinned = points.dimension + 1, list[int]()
    planes = np.eye(size, dtype=int).tolist()  # every fair plane is a combination of these
    for proof in proofs:
        if isinstance(signed := signed_multipliers(points, proof), Objection):
            return False
        total = weighted_sum(points, signed)
        if any(total) and any(exact_score(plane, total) for plane in planes):
            return False
        pinned += signed
        planes = planes_through(points.matrix.integer_rows(pinned), Budget())
    return not planes or not len(off_some_plane(points, rows, planes))


def off_some_plane(points: Points, rows: Array, planes: list[Plane]) -> Array:
    """Those of the rows that the first plane to miss any of them misses."""
    matrix = points.matrix.take(rows)
    for plane in planes:
        if len(off := np.flatnonzero(sides(matrix, plane))):
            return rows[off]
    return rows[:0]
