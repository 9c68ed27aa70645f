"""A quick, safe test that rows are on their right side of a plane, for use at every correction."""

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.arithmetic.signs import rounding_bound


class Screen:
    """Each row is kept as ±(x, 1) over the sum of its sizes, so one bound covers all rounding."""

    def __init__(self, matrix: Matrix, fires: Array) -> None:
        x = matrix.values
        self.rows = np.empty((len(x), matrix.width + 1), np.float32)
        with np.errstate(all="ignore"):
            for span in matrix.spans():
                block = x[span].astype(float, copy=False)
                factor = np.where(fires[span], 1, -1) / (abs(block) @ np.ones(matrix.width) + 1)
                self.rows[span, :-1], self.rows[span, -1] = block * factor[:, None], factor
        # Dividing by the sum and storing the quotient round as three more terms would.
        self.doubt = sum(rounding_bound(x.dtype, np.float32, matrix.width + 4))

    def clears(self, rows: Array, plane: Array) -> Array:
        """The plane's entries must be at most 1 in size."""
        return np.asarray(self.rows.take(rows, axis=0).dot(plane) > self.doubt)
