"""A `Matrix` that holds only the entries that are not 0."""

from functools import cached_property, partial
from typing import Any

import numpy as np
lazy from scipy.sparse import csr_array

from separability.arithmetic.matrix import (
    Matrix,
    Source,
    source_of_columns,
    source_of_rows,
    source_with_zero_rows,
)
from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import HomogeneousRow
from separability.support import limits
from separability.support.errors import InputError

_MOST_DENSE_CELLS = 2**18  # cells; a smaller matrix is quicker in full


def matrix_of(data: Any) -> Matrix:
    """Build a matrix as `Matrix.of` does, except that a large scipy matrix stays sparse."""
    if not hasattr(data, "tocsr") or data.ndim != 2 or data.dtype.kind not in "biuf":
        return Matrix.of(data)
    return sparse_or_full(data)


def sparse_or_full(data: Any, source: Source | None = None) -> Matrix:
    """A scipy matrix as a `SparseMatrix` if it is large, or else as a dense `Matrix`."""
    if data.shape[0] * data.shape[1] <= _MOST_DENSE_CELLS or data.dtype.itemsize > 8:
        return Matrix(data.toarray(), source) if source else Matrix.of(data)
    limits.check_sparse(data.shape[1])
    entries = csr_array(data)
    if not entries.has_canonical_format:
        entries = entries.copy()
        entries.sum_duplicates()
    matrix = SparseMatrix(entries.astype(np.uint8) if data.dtype == bool else entries, source)
    matrix.check_finite()
    return matrix


class SparseMatrix(Matrix):
    """A matrix in compressed sparse row format.

    `values` are made dense only for what needs them, and only within the limit of cells. An entry
    that is stored may still be 0. One that is not stored is exactly 0.
    """

    entries: Any  # scipy's compressed rows

    def __init__(self, entries: Any, source: Source | None = None) -> None:
        vars(self).update(entries=entries, source=source)

    @cached_property
    def values(self) -> Array:
        limits.check_cells(len(self), self.width, "filled in, the sparse data")
        return np.asarray(self.entries.toarray())

    def __len__(self) -> int:
        return int(self.entries.shape[0])

    @property
    def width(self) -> int:
        return int(self.entries.shape[1])

    @property
    def is_binary(self) -> bool:
        return Matrix(self.entries.data[:, None], self.source).is_binary

    def check_finite(self) -> None:
        if not self.source and len(bad := np.flatnonzero(~np.isfinite(self.entries.data))):
            row, column = (
                self.entries.indptr.searchsorted(bad[0], "right") - 1,
                self.entries.indices[bad[0]],
            )
            raise InputError(
                f"X[{row}, {column}] is not finite; put a number there, or leave the row out"
            )

    def blocks(self) -> list[tuple[slice, Any]]:
        return [(slice(0, len(self)), self.entries)]

    def used_columns(self) -> Array:
        return np.flatnonzero(np.bincount(self.entries.indices, minlength=self.width))

    @property
    def is_mostly_zeros(self) -> bool:
        return True

    @property
    def has_true_signs(self) -> bool:
        """Whether each stored value has its number's sign. One that underflows is stored as 0."""
        stored = self.entries.data
        return Matrix(stored[:, None]).has_true_signs and not (self.source and (stored == 0).any())

    def sparse_entries(self) -> Any:
        return self.entries

    def with_zero_rows(self, count: int) -> SparseMatrix:
        longer = self.entries.copy()
        longer.resize((len(self) + count, self.width))
        return SparseMatrix(
            longer, self.source and partial(source_with_zero_rows, self.source, len(self))
        )

    def copy(self) -> SparseMatrix:
        return SparseMatrix(self.entries.copy(), self.source)

    def take(self, rows: Array) -> SparseMatrix:
        return SparseMatrix(
            self.entries[rows], self.source and partial(source_of_rows, self.source, rows)
        )

    def select(self, columns: Array) -> SparseMatrix:
        source = self.source and partial(source_of_columns, self.source, columns)
        return SparseMatrix(self.entries[:, columns], source)

    def _integer_rows(self, rows: Array | list[int]) -> list[HomogeneousRow]:
        return Matrix._integer_rows(self.take(np.asarray(rows, np.intp)), np.arange(len(rows)))
