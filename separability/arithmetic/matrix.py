"""Rows of exact numbers, held as a fast approximate array and made exact on demand."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from math import lcm
from typing import Any

import numpy as np
lazy from scipy.sparse import csr_array

from separability.arithmetic.arrays import as_array, widened
from separability.arithmetic.numbers import (
    Array,
    Number,
    approximate,
    exact,
    ratio,
)
from separability.arithmetic.rows import HomogeneousRow, homogeneous
from separability.support import limits
from separability.support.budget import Budget, check_overtime
from separability.support.errors import InputError

type Source = Callable[[Array, Array], list[list[Number]]]
"""Gives the exact values at these rows and columns."""

_SAMPLE_ROWS = 64  # rows; enough to tell whether most values are 0
_SPARSE_WIDTH = 16  # columns, from which sparse methods help
_BLOCK = 2**16  # numbers; a block and its temporaries stay in the processor's cache
_SHORT = 15  # digits; no two decimals as short as this are the same float64
_TENS = [10**k for k in range(32)]


@dataclass(frozen=True, eq=False)
class Matrix:
    """A matrix of exact numbers, with correctly rounded `values` for fast arithmetic.

    `source` gives the exact entries. Without one, each value is just what it prints as.
    """

    values: Array
    source: Source | None = None

    @classmethod
    def of(cls, data: Any) -> Matrix:
        """Build a matrix from an array or a list of rows. A flat list is one column."""
        if isinstance(data, Matrix):
            return data
        array = as_array(data)
        limits.check_cells(*array.shape)
        if array.dtype.kind in "biu" or (array.dtype.kind == "f" and array.itemsize <= 8):
            array = array.astype(array.dtype.newbyteorder("="), copy=False)
            matrix = cls(array.view(np.uint8) if array.dtype == bool else array)
            matrix.check_finite()
            return matrix
        cells = [[_cell(v, i, j) for j, v in enumerate(row)] for i, row in enumerate(array)]
        return cls.of_exact(np.array(cells, dtype=object).reshape(array.shape))

    @classmethod
    def of_exact(cls, cells: Array) -> Matrix:
        """Build a matrix from an array of ints and Fractions."""
        if cells.dtype != object:
            return cls(cells)
        if all(type(v) is int and v.bit_length() < 63 for v in cells.flat):
            return cls(cells.astype(np.int64))
        values = np.array([approximate(v) for v in cells.flat]).reshape(cells.shape)
        return cls(values, partial(_cells_at, cells))

    def __len__(self) -> int:
        return len(self.values)

    @property
    def width(self) -> int:
        return int(self.values.shape[1])

    @property
    def is_binary(self) -> bool:
        """Whether every entry is known to be exactly 0 or 1."""
        blocks = (self.values[span] for span in self.spans())
        return not self.source and all(
            ((x == 0) | (x == 1)).all() and (x.dtype.kind != "f" or are_normal_or_zero(x))
            for x in blocks
        )

    def check_finite(self) -> None:
        """Refuse a NaN or an infinity, naming its cell."""
        x = self.values
        if self.source or x.dtype.kind != "f" or all(np.isfinite(x[s]).all() for s in self.spans()):
            return
        row, column = np.argwhere(~np.isfinite(x))[0].tolist()
        _cell(x[row, column], row, column)

    def spans(self, count: int | None = None) -> Iterator[slice]:
        """Slices of the rows, or of `count` rows, that fit the cache. A timeout can end a pass."""
        for start in range(0, len(self) if count is None else count, self._block_rows):
            if start:
                check_overtime()
            yield slice(start, start + self._block_rows)

    @property
    def _block_rows(self) -> int:
        return max(16, _BLOCK // max(1, self.width))

    def blocks(self) -> Iterable[tuple[slice, Any]]:
        """Each slice of rows, with its values as a dense or a sparse array."""
        return ((span, self.values[span]) for span in self.spans())

    def used_columns(self) -> Array:
        """The indices of the columns that may be nonzero. Any other is exactly 0.

        The bits decide, since the processor may take a subnormal float for 0.
        """
        if self.source:
            return np.arange(self.width)
        return np.flatnonzero(self.values.view(f"u{self.values.itemsize}").any(axis=0))

    @property
    def is_mostly_zeros(self) -> bool:
        """Whether sparse methods would pay, judging by a sample of the rows."""
        sampled = self.values[:: 1 + len(self) // _SAMPLE_ROWS]
        few = bool(4 * np.count_nonzero(sampled) < sampled.size)
        return self.width >= _SPARSE_WIDTH and few and self.has_true_signs

    @property
    def has_true_signs(self) -> bool:
        """Whether each stored value has the sign of its number, and is 0 only if that is."""
        return not self.source and (
            self.values.dtype.kind != "f" or not has_subnormals(self.values)
        )

    def sparse_entries(self) -> Any:
        """The values in scipy's compressed sparse row (CSR) format."""
        x = self.values
        rows, columns = np.divmod(np.flatnonzero(x != 0), self.width or 1)
        starts = rows.searchsorted(np.arange(len(self) + 1))
        return csr_array((widened(x[rows, columns]), columns, starts), shape=x.shape)

    def floats(self) -> Array:
        """Each value's nearest float64, which for a float32 is not its plain conversion."""
        return widened(self.values).astype(float)

    def copy(self) -> Matrix:
        """The same rows in memory of their own, which no caller can change."""
        return Matrix(self.values.copy(order="K"), self.source)

    def take(self, rows: Array) -> Matrix:
        """The matrix of these rows."""
        return Matrix(self.values[rows], self.source and partial(source_of_rows, self.source, rows))

    def select(self, columns: Array) -> Matrix:
        """The matrix of these columns."""
        source = self.source and partial(source_of_columns, self.source, columns)
        return Matrix(self.values[:, columns], source)

    def with_zero_rows(self, count: int) -> Matrix:
        """The matrix with `count` rows of zeros appended."""
        source = self.source and partial(source_with_zero_rows, self.source, len(self))
        return Matrix(np.pad(self.values, ((0, count), (0, 0))), source)

    def row(self, index: int) -> tuple[Number, ...]:
        """The exact values of one row."""
        *numerators, denominator = self.integer_rows([index])[0]
        return tuple(ratio(v, denominator) for v in numerators)

    def integer_rows(self, rows: Array | list[int]) -> list[HomogeneousRow]:
        """These rows exactly, each as its numerators and then their denominator."""
        if len(rows) <= self._block_rows:
            return self._integer_rows(rows)
        return [row for span in self.spans(len(rows)) for row in self._integer_rows(rows[span])]

    def _integer_rows(self, rows: Array | list[int]) -> list[HomogeneousRow]:
        if self.source:
            cells = self.source(np.asarray(rows, dtype=np.intp), np.arange(self.width))
            return list(map(homogeneous, cells))
        block = self.values[rows]
        if block.dtype.kind != "f":
            return [HomogeneousRow([*row, 1]) for row in block.tolist()]
        if not are_normal_or_zero(block):
            if not np.isfinite(block).all():  # the array is the caller's, who may write to it
                raise InputError("X now holds a NaN or an infinity; put a finite number there")
            return [homogeneous(list(map(exact, row))) for row in block]
        block = widened(block)
        if len(block) > 1 and (short := short_decimals(block)):
            return [HomogeneousRow([*row, short[1]]) for row in short[0].tolist()]
        return list(map(decimal_row, block.tolist()))

    def compact_integers(self) -> tuple[Array, int]:
        """As `integers`, except that integers keep their own type, in which sums may overflow."""
        is_whole = not self.source and self.values.dtype.kind != "f"
        return (self.values, 1) if is_whole else self.integers()

    def integers(self, budget: Budget | None = None) -> tuple[Array, int]:
        """All rows exactly, as an array of integers and the denominator of them all."""
        x = self.values
        if not self.source and x.dtype.kind != "f" and x.max(initial=0) < 2**63:
            return x.astype(np.int64), 1
        if (
            not self.source
            and x.dtype.kind == "f"
            and are_normal_or_zero(x)
            and (short := short_decimals(x))
        ):
            return short
        cells, numbers = np.empty((len(self), self.width + 1), object), np.arange(len(self))
        for span in self.spans():
            (budget or Budget()).check()
            cells[span] = self.integer_rows(numbers[span])
        scale = lcm(*set(cells[:, -1]))
        return cells[:, :-1] * (scale // cells[:, -1:]), scale


def _cells_at(cells: Array, rows: Array, columns: Array) -> list[list[Number]]:
    """The `Source` for an array of exact numbers."""
    return list(cells[np.ix_(rows, columns)].tolist())


def source_of_rows(source: Source, kept: Array, rows: Array, columns: Array) -> list[list[Number]]:
    """The `Source` for the `kept` rows of another source."""
    return source(kept[rows], columns)


def source_of_columns(
    source: Source, kept: Array, rows: Array, columns: Array
) -> list[list[Number]]:
    """The `Source` for the `kept` columns of another source."""
    return source(rows, kept[columns])


def source_with_zero_rows(
    source: Source, size: int, rows: Array, columns: Array
) -> list[list[Number]]:
    """The `Source` for another source's `size` rows, followed by rows of zeros."""
    own = iter(source(rows[rows < size], columns))
    return [next(own) if row < size else [0] * len(columns) for row in rows]


def _cell(value: object, row: int, column: int) -> Number:
    """The exact value of one cell of X, or an error that names the cell."""
    try:
        return exact(value)
    except InputError as error:
        raise InputError(
            f"X[{row}, {column}]: {error}; put a finite number there, or leave the row out"
        ) from None


def are_normal_or_zero(block: Array) -> bool:
    """Whether each float is 0 or normal. It is judged by the bits.

    A library may have set the processor to take subnormal numbers for 0, in comparisons and in
    Python's `repr` too.
    """
    kind = np.finfo(block.dtype)
    bits = block.view(f"u{block.itemsize}")
    exponents = (bits >> kind.nmant) & (2**kind.nexp - 1)
    zero = bits << 1 == 0  # whatever its sign
    return bool((((exponents > 0) | zero) & (exponents < 2**kind.nexp - 1)).all())


def has_subnormals(block: Array) -> bool:
    """Whether a finite array has a subnormal float. It is quicker than `are_normal_or_zero`."""
    bits, smallest_normal = block.view(f"u{block.itemsize}"), 1 << np.finfo(block.dtype).nmant
    # Without its sign, less one, a zero wraps round to the largest of all.
    parts = np.array_split(bits, 1 + bits.size // 2**16)
    return any(
        ((part << 1) - 1).min(initial=2 * smallest_normal) < 2 * smallest_normal - 1
        for part in parts
    )


def short_decimals(block: Array) -> tuple[Array, int] | None:
    """Normal floats as integers and one denominator, if all of them print with few digits."""
    if block.dtype != np.float64 or (top := abs(block).max(initial=1.0)) >= 10 ** (_SHORT - 1):
        return None
    scale = 10 ** (_SHORT - 1 - int(np.log10(top)))
    scaled = np.rint(block * scale)
    if not (scaled / scale == block).all():
        return None
    integers = scaled.astype(np.int64)
    common = int(np.gcd.reduce(integers, axis=None, initial=scale))
    return integers // common, scale // common


def decimal_row(row: list[float]) -> HomogeneousRow:
    """The exact homogeneous row for normal floats, read from the digits that they print as."""
    cells = list(map(str, row))
    if "e" not in (text := " ".join(cells)):
        places = [len(cell) - cell.index(".") - 1 for cell in cells]
        most, digits = max(places, default=0), map(int, text.replace(".", "").split())
        numerators = [n * _TENS[most - p] for n, p in zip(digits, places, strict=True)]
        return HomogeneousRow([*numerators, _TENS[most]])
    ratios = [Decimal(cell).as_integer_ratio() for cell in cells]
    scale = lcm(*[denominator for _, denominator in ratios])
    return HomogeneousRow([*(top * (scale // bottom) for top, bottom in ratios), scale])
