"""Kesler's construction (Duda and Hart, 1973), which makes several classes one linear system.

Each class has a linear score, and the first scores 0. A *comparison* says that a row's own class
must outscore a rival. As a row of the new matrix it has (x, 1) in the columns of its own class, and
-(x, 1) in the rival's.
"""

from functools import partial

import numpy as np
lazy from scipy.sparse import csr_array

from separability.arithmetic.linear_algebra import spanning_columns
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number
from separability.arithmetic.signs import largest
from separability.arithmetic.sparse_matrix import sparse_or_full
from separability.model.problems.points import Dataset, Points
from separability.support import limits
from separability.support.budget import check_overtime

type Comparisons = Array  # each a row, and a rival class that the row's own class must outscore


def kesler(data: Dataset, rows: Array, rivals: Array, intercept: bool = True) -> Matrix:
    """The matrix of these comparisons. It is sparse, since each touches only two classes."""
    own = data.labels.codes[rows].astype(np.intp)
    return _matrix(data.matrix, rows, own, rivals, len(data.classes), intercept)


def kesler_points(data: Dataset, comparisons: Comparisons) -> Points:
    """The comparisons as points that must fire, and then the origin, which must not.

    Only the `compared_classes` have columns, and the first of them is the one that scores 0.
    """
    rows, classes = comparisons[:, 0], compared_classes(data, comparisons)
    own, rivals = classes.searchsorted([data.labels.codes[rows], comparisons[:, 1]])
    matrix = _matrix(data.matrix, rows, own, rivals, len(classes), True).with_zero_rows(1)
    return Points.of(matrix, np.arange(len(matrix)) < len(comparisons))


def on_spanning_columns(data: Dataset) -> Dataset:
    """The data without any column that the others and a constant span exactly.

    Comparisons that cancel without such a column cancel with it, but it would make the system of
    their multipliers singular. Floats only spare the exact work where no column seems dependent.
    """
    x = data.matrix.floats()
    with np.errstate(all="ignore"):
        x = np.nan_to_num((x - x[0]) / abs(x - x[0]).max(axis=0), posinf=0, neginf=0)
    if np.linalg.matrix_rank(x.T @ x, hermitian=True) == x.shape[1]:
        return data
    whole, _ = data.matrix.integers()
    kept = spanning_columns(np.column_stack([np.ones(len(whole), whole.dtype), whole]))
    return Dataset(data.matrix.select(np.array(kept[1:], np.intp) - 1), data.labels)


def compared_classes(data: Dataset, comparisons: Comparisons) -> Array:
    """The classes on either side of these comparisons, in order."""
    return np.union1d(data.labels.codes[comparisons[:, 0]].astype(np.intp), comparisons[:, 1])


def _matrix(
    matrix: Matrix, rows: Array, own: Array, rivals: Array, classes: int, intercept: bool
) -> Matrix:
    """Kesler's matrix, for classes that are numbered from 0."""
    count, size = len(rows), matrix.width + intercept
    limits.check_cells(count, 2 * size, "the comparisons of the classes")
    check_overtime()
    x = np.column_stack([matrix.floats(), np.ones((len(matrix), int(intercept)))])[rows]
    columns = np.column_stack([own, rivals])[:, :, None] * size + np.arange(size)
    entries = csr_array(
        (np.hstack([x, -x]).ravel(), columns.ravel(), 2 * size * np.arange(count + 1)),
        shape=(count, size * classes),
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
