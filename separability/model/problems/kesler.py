"""Kesler's construction (Duda and Hart, 1973), which makes several classes one linear system.

Each class has a linear score, and the first scores 0. A *comparison* says that a row's own class
must outscore a rival. As a row of the new matrix it has (x, 1) in the columns of its own class, and
-(x, 1) in the rival's.
"""

from functools import partial

import numpy as np
lazy from scipy.sparse import csr_array

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number
from separability.arithmetic.signs import largest
from separability.arithmetic.sparse_matrix import sparse_or_full
from separability.model.problems.points import Dataset
from separability.support import limits
from separability.support.budget import check_overtime


def kesler(data: Dataset, rows: Array, rivals: Array, intercept: bool = True) -> Matrix:
    """The matrix of these comparisons. It is sparse, since each touches only two classes."""
    matrix, own, count = data.matrix, data.labels.codes[rows].astype(np.intp), len(rows)
    size = matrix.width + intercept
    limits.check_cells(count, 2 * size, "the comparisons of the classes")
    check_overtime()
    x = np.column_stack([matrix.floats(), np.ones((len(matrix), int(intercept)))])[rows]
    columns = np.column_stack([own, rivals])[:, :, None] * size + np.arange(size)
    entries = csr_array(
        (np.hstack([x, -x]).ravel(), columns.ravel(), 2 * size * np.arange(count + 1)),
        shape=(count, size * len(data.classes)),
    )[:, size:]
    if matrix.source or (matrix.values.dtype.kind != "f" and largest(matrix.values) > 2**53):
        return sparse_or_full(entries, partial(_exact, matrix, size, rows, own, rivals))
    entries.eliminate_zeros()
    return sparse_or_full(entries)


def _exact(
    matrix: Matrix, size: int, rows: Array, own: Array, rivals: Array, wanted: Array, columns: Array
) -> list[list[Number]]:
    """The exact entries of the `wanted` comparisons, where floats have lost digits."""
    places = [(1 + j // size, j % size) for j in columns.tolist()]
    found: list[list[Number]] = []
    for k in wanted:
        point, signs = (*matrix.row(rows[k]), 1), {int(own[k]): 1, int(rivals[k]): -1}
        found.append([signs[c] * point[j] if c in signs else 0 for c, j in places])
    return found
