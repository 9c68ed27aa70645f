"""Checks that exact data are within rounding error of the stored floats, column by column."""

from dataclasses import dataclass

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.arithmetic.sparse_matrix import SparseMatrix


@dataclass(frozen=True, eq=False)
class Nearby:
    """Exact data whose columns are nearly the stored ones, each times its positive factor."""

    matrix: Matrix
    factors: Array


def tolerance_of(matrix: Matrix) -> float:
    """The share of a column's largest value by which a few float operations may move an entry.

    That is thousands of roundings of a float64, since centring a column of years magnifies them.
    """
    stored = matrix.entries if isinstance(matrix, SparseMatrix) else matrix.values
    return 2.0**-19 if stored.dtype == np.float32 else 2.0**-39


@np.errstate(all="ignore")
def is_within_rounding(matrix: Matrix, nearby: Nearby) -> bool:
    """Whether each nearby entry, over its factor, is within the tolerance of the stored one."""
    factors = nearby.factors
    if (len(matrix), matrix.width) != (len(nearby.matrix), len(factors)) or not (factors > 0).all():
        return False
    if nearby.matrix.width != matrix.width:
        return False
    is_sparse = isinstance(matrix, SparseMatrix) and isinstance(nearby.matrix, SparseMatrix)
    x, exact = (m.sparse_entries() if is_sparse else m.values for m in (matrix, nearby.matrix))
    x = x.astype(float) * factors
    gaps, sizes = abs(exact.astype(float) - x).max(axis=0), abs(x).max(axis=0)
    if is_sparse:
        gaps, sizes = gaps.toarray(), sizes.toarray()
    # The stored floats and these few operations are off by far less than the part held back.
    return bool((np.isfinite(sizes) & (gaps <= 0.9 * tolerance_of(matrix) * sizes)).all())
