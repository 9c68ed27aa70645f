"""A quick, safe test that rows are on their right side of a plane, for use at every correction."""

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array

_SMALLEST = 1e-30  # of a float32 that cannot underflow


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
        stored = np.finfo(x.dtype if x.dtype.kind == "f" else float)
        lost = (matrix.width + 1) * max(float(stored.smallest_subnormal), _SMALLEST)
        self.doubt = float(stored.eps) + (matrix.width + 8) * 2.0**-23 + lost

    def clears(self, rows: Array, plane: Array) -> Array:
        """The plane's entries must be at most 1 in size."""
        return np.asarray(self.rows.take(rows, axis=0).dot(plane) > self.doubt)
