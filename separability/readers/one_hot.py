"""Columns of numbers and one-hot encoded factors as one matrix, which is sparse if that pays."""

from dataclasses import dataclass
from functools import partial

import numpy as np
lazy from scipy.sparse import csr_array

from separability.arithmetic.arrays import side_by_side, widened
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number
from separability.arithmetic.sparse_matrix import sparse_or_full
from separability.support import limits

_MOST_DENSE_CELLS = 2**18  # a smaller matrix is quicker in full, and spares importing scipy
_SPARSE_WIDTH = 16  # columns, from which sparse methods help
_CELLS_PER_ENTRY = 4  # with fewer, the indices take more memory than the zeros would


@dataclass(frozen=True, eq=False)
class Term:
    """One entry for each row: its value, and the column in which it stands."""

    values: Array
    places: Array | int

    @classmethod
    def of_factor(cls, places: Array) -> Term:
        """A factor, from the column of each row's level."""
        return cls(np.ones(len(places), bool), places)


def joined(terms: list[Term], rows: int, width: int) -> Array | Matrix:
    """The matrix of these terms, which come in the order of their first columns."""
    if not terms:
        return np.empty((rows, 0))
    values = side_by_side([term.values for term in terms])
    if width == len(terms):
        return values
    places = np.column_stack([np.broadcast_to(term.places, rows) for term in terms])
    is_wide = width >= _SPARSE_WIDTH and width > _CELLS_PER_ENTRY * len(terms)
    if is_wide and rows * width > _MOST_DENSE_CELLS:
        return _sparse(Matrix.of(values), places, width)
    limits.check_cells(rows, width, "one-hot coding")
    full = np.zeros((rows, width), values.dtype)
    np.put_along_axis(full, places, values, axis=1)
    return full


def _sparse(values: Matrix, places: Array, width: int) -> Matrix:
    """The sparse matrix that has each of the `values` in the column that `places` gives."""
    starts = values.width * np.arange(len(values) + 1)
    entries = csr_array(
        (widened(values.values).flatten(), places.flatten(), starts), shape=(len(values), width)
    )
    if values.has_true_signs:
        entries.eliminate_zeros()
    return sparse_or_full(entries, partial(_exact, values, places) if values.source else None)


def _exact(values: Matrix, places: Array, rows: Array, columns: Array) -> list[list[Number]]:
    """The exact entries of such a matrix, where floats have lost digits."""
    stored = (dict(zip(places[i].tolist(), values.row(i), strict=True)) for i in rows.tolist())
    return [[row.get(j, 0) for j in columns.tolist()] for row in stored]
