"""Presolve for sparse points: removes the rows that a one-signed column settles by itself.

Such a column favours the right class wherever it is not 0, so those rows are in no proof. Without
them, more columns may be one-signed, and so on.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import sides
from separability.model.problems.points import Points
from separability.support.budget import Budget

_LAYERS = 16  # each makes the weights longer


@dataclass(frozen=True)
class Peeled:
    """Sparse points, split into the layers that presolve removed and the core that remains.

    Each layer has its rows, its columns and their signs. `rest` are the rows that are left.
    """

    points: Points
    layers: list[tuple[Array, Array, Array]]
    rest: Array

    @classmethod
    def of(cls, points: Points, budget: Budget) -> Peeled:
        """Peel layers off points whose matrix is sparse, while some column is one-signed."""
        layers, left = [], np.ones(len(points), bool)
        entries = signed_entries(points)
        rising, falling = (entries > 0).astype(float), (entries < 0).astype(float)
        for _ in range(_LAYERS if points.matrix.has_true_signs else 0):
            budget.check(entries.nnz)
            signs = np.sign(left @ rising) - np.sign(left @ falling)
            settled = left & (rising @ (signs > 0) + falling @ (signs < 0) > 0)
            if not settled.any():
                break
            columns = np.flatnonzero(signs)
            layers.append((np.flatnonzero(settled), columns, signs[columns].astype(int)))
            left &= ~settled
        return cls(points, layers, np.flatnonzero(left))

    def core(self) -> tuple[Points, Array]:
        """The rows that are left, on the columns that they use; and those columns."""
        rows = self.points.take(self.rest)
        columns = rows.matrix.used_columns()
        return rows.select(columns), columns

    def back(self, plane: Plane, columns: Array) -> Plane:
        """Extend a plane of the core to one that also predicts all the peeled rows."""
        whole = np.zeros(self.points.dimension + 1, object)
        whole[[*columns, -1]] = plane
        size = 1
        for rows, own, signs in reversed(self.layers):
            layer, growth = self.points.take(rows), 2
            while True:
                whole[own] = signs.astype(object) * size
                if (sides(layer.matrix, whole.tolist()) == np.where(layer.fires, 1, -1)).all():
                    break
                size, growth = size * growth, growth**2
        return list(whole.tolist())


def signed_entries(points: Points) -> Any:
    """The points as a sparse float matrix, with each row that must not fire negated."""
    entries = points.matrix.sparse_entries().astype(float)
    entries.data *= np.repeat(np.where(points.fires, 1.0, -1.0), np.diff(entries.indptr))
    return entries
