"""Checks quasi-complete separation: which rows a plane predicts, and that none predicts more.

A plane *separates weakly* if no row is on its wrong side. The *overlap* is the rows that lie on
every such plane. If rows with positive multipliers add up to something on which every such plane is
0, then each of them is in the overlap.
"""

from collections.abc import Sequence

import numpy as np

from separability.arithmetic.linear_algebra import planes_through
from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import Plane, exact_score
from separability.arithmetic.signs import sides
from separability.arithmetic.sparse_matrix import SparseMatrix
from separability.checker.claims import are_integers
from separability.checker.enclosure import rows_cancel
from separability.checker.fast import (
    Objection,
    objection,
    signed_multipliers,
    weighted_sum,
)
from separability.model.problems.points import Points
from separability.model.proof import Proof
from separability.support.budget import Budget


def predicted_by(points: Points, plane: Plane) -> Array | None:
    """Whether each row is strictly on its own side; or None if any is on the wrong side."""
    if len(plane) != points.dimension + 1 or not are_integers(*plane):
        return None
    if not any(plane):
        return np.zeros(len(points), bool)
    signs = sides(points.matrix, plane) * np.where(points.fires, 1, -1)
    return None if (signs < 0).any() else signs > 0


def are_in_overlap(points: Points, rows: Array, proofs: Sequence[Proof]) -> bool:
    """Whether the proofs, each resting on those before it, put these rows in the overlap."""
    if len(proofs) == 1 and np.isin(rows, proofs[0].rows).all():
        return not objection(points, proofs[0])
    if isinstance(points.matrix, SparseMatrix):  # no other column has any bearing on these rows
        named = np.array([*rows, *(row for proof in proofs for row in proof.rows)], np.intp)
        points = points.select(points.matrix.take(named).used_columns())
    overlap: list[int] = []
    planes: list[Plane] | None = None  # these span the weakly separating planes; at first, all do
    for proof in proofs:
        if planes is None:
            if objection(points, proof):
                return False
        elif not _vanishes(points, proof, planes):
            return False
        overlap += proof.rows
        exactly = planes is not None
        planes = (
            planes_through(points.matrix.integer_rows(overlap), Budget())
            if exactly
            else planes_through_proof(points, proof)
        )
    if planes is None:
        return not len(rows)
    return not planes or not len(off_some_plane(points, rows, planes))


def _vanishes(points: Points, proof: Proof, planes: list[Plane]) -> bool:
    """Whether the proof's weighted sum of rows scores 0 on each of the planes."""
    if isinstance(signed := signed_multipliers(points, proof), Objection):
        return False
    total = weighted_sum(points, signed)
    return not any(exact_score(plane, total) for plane in planes)


def planes_through_proof(points: Points, proof: Proof) -> list[Plane]:
    """A basis of the planes through the proof's rows."""
    rows = np.array(proof.rows)
    # A square enclosure has also shown that the rows span every column that they use.
    if not rows_cancel(points, list(proof.multipliers), getattr(proof.multipliers, "fixed", ())):
        return planes_through(points.matrix.integer_rows(rows), Budget())
    unused = np.setdiff1d(np.arange(points.dimension), points.matrix.take(rows).used_columns())
    return [[0] * j + [1] + [0] * (points.dimension - j) for j in unused.tolist()]


def off_some_plane(points: Points, rows: Array, planes: list[Plane]) -> Array:
    """The rows that lie off the first plane to miss any. It is empty if all lie on every plane."""
    matrix = points.matrix.take(rows)
    for plane in planes:
        if len(off := np.flatnonzero(sides(matrix, plane))):
            return rows[off]
    return rows[:0]
