"""Recovers the exact data that long floats stand for, after they were rescaled or standardised.

Rounding breaks the ties and the linear relations on which quasi-complete separation rests. Two
kinds can be restored: a column's values may be equally spaced, and on the overlapping rows a column
may be a combination of others. Integers, fractions and short decimals are never changed. All of
this only proposes, and the checker confirms that the data have moved by no more than rounding.
"""

from collections.abc import Container
from dataclasses import dataclass
from fractions import Fraction
from math import floor, isqrt, lcm
from typing import cast

import numpy as np
lazy from scipy.sparse import csc_array

from separability.arithmetic.arrays import widened
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import (
    Array,
    Number,
    approximate,
    rounded,
)
from separability.arithmetic.sparse_matrix import SparseMatrix
from separability.checker.rounding_evidence import Nearby, tolerance_of
from separability.model.problems.points import Points
from separability.solver.floats.overlap import orthonormal_rows, overlap_despite_noise
from separability.solver.sampling import spread
from separability.solver.sparse.elimination import signed_with_constant
from separability.support.budget import Budget

_SHORT_DIGITS = {4: 5, 8: 12}  # by a float's bytes; a decimal this short is taken as it was typed
_WRITTEN_DIGITS = 19  # the most with which a program writes a float
_GLANCE = 64  # rows that show most long columns for what they are
_MOST_CELLS = 2**21  # for relations, which are restored in long integers
_NEGLIGIBLE = 1e-9  # a smaller coefficient in a relation is rounding error


def has_long_floats(matrix: Matrix) -> bool:
    """Whether any value has so many digits that it may have been rounded."""
    if isinstance(matrix, SparseMatrix):
        return _is_long(matrix.entries.data[:, None]).any().item()
    x = matrix.values
    return bool(_is_long(x[:_GLANCE]).any()) or any(_is_long(x[s]).any() for s in matrix.spans())


def nearby_data(points: Points, budget: Budget, overlap: Array | None = None) -> Nearby | None:
    """The data with their equal spacings and relations restored, or None if they have none.

    `overlap` says which rows overlap, if that is already known.
    """
    matrix, tolerance = points.matrix, tolerance_of(points.matrix)
    if isinstance(matrix, SparseMatrix) and len(matrix) * matrix.width > _MOST_CELLS:
        return None if matrix.source else _sparse_lattices(matrix, tolerance, budget)
    columns = _Columns(matrix)
    for j in np.flatnonzero(columns.is_long).tolist():
        budget.check(40 * len(matrix))
        if found := _on_lattice(columns.x[:, j], tolerance):
            columns.replace(j, *found)
    if columns.is_long.any() and columns.x.size <= _MOST_CELLS:
        # A column that depends on others everywhere comes last, so that it follows their changes.
        everywhere = _relations(columns, points.rows, tolerance, budget)
        columns.is_long[list(everywhere)] = False
        if overlap is None:
            overlap = overlap_despite_noise(_signed_rows(points), tolerance, budget)
        if overlap.any() and not overlap.all():
            rows = np.flatnonzero(overlap)
            for j, relation in _relations(columns, rows, tolerance, budget, everywhere).items():
                columns.restore(j, relation, tolerance)
        for j, relation in everywhere.items():
            columns.restore(j, relation, tolerance)
    return Nearby(columns.matrix(), columns.factors) if columns.integers else None


def _signed_rows(points: Points) -> Array:
    """The signed rows with entries of at most 1, and sparse if the data are."""
    if not points.matrix.is_mostly_zeros:
        return orthonormal_rows(points)
    a = signed_with_constant(points)
    a.data /= abs(a).max(axis=0).toarray()[a.indices]
    return cast("Array", a)


@np.errstate(all="ignore")
def _is_long(x: Array) -> Array:
    """For each column, whether it has a value that is neither whole nor a short decimal."""
    if x.dtype.kind != "f" or x.itemsize not in _SHORT_DIGITS:
        return np.zeros(x.shape[1], bool)
    is_whole = (x == np.rint(x)) & (abs(x) <= 2 ** np.finfo(x.dtype).nmant)
    if is_whole.all():
        return np.zeros(x.shape[1], bool)
    places = _SHORT_DIGITS[x.itemsize] - 1 - np.floor(np.log10(abs(x).max(axis=0), dtype=float))
    is_short = (np.rint(x * 10**places) / 10**places).astype(x.dtype) == x
    return np.asarray(~(is_whole | is_short).all(axis=0))


def _on_lattice(values: Array, tolerance: float) -> tuple[Array, float] | None:
    """Integers that are nearly the values times one factor, and that factor; or None."""
    slack = tolerance * abs(values).max() / 4
    is_zero = abs(values) <= slack  # a model without an intercept has zeros that were never scaled
    low, span = values[~is_zero].min(), np.ptp(values[~is_zero])
    if span <= slack:
        return np.where(is_zero, 0, int(np.sign(low))), 1 / abs(low)
    shares, error, steps = (values[~is_zero] - low) / span, slack / span, 1
    while len(off := np.flatnonzero(abs(shares * steps - np.rint(shares * steps)) > error * steps)):
        steps, before = lcm(steps, _simplest(shares[off[0]], error).denominator), steps
        # With more steps than this, almost any values would seem equally spaced.
        if not before < steps <= isqrt(int(0.5 / error)):
            return None
    factor = _simplest(low / span * steps, error * steps).denominator * steps / span
    return np.rint(values * factor).astype(np.int64), float(factor)


def _simplest(value: float, error: float) -> Fraction:
    """The first convergent of the value's continued fraction that is within the error."""
    rest, (top, bottom), before = Fraction(value), (1, 0), (0, 1)
    while True:
        whole = floor(rest)
        (top, bottom), before = (whole * top + before[0], whole * bottom + before[1]), (top, bottom)
        if rest == whole or abs(top / bottom - value) <= error:
            return Fraction(top, bottom)
        rest = 1 / (rest - whole)


def _sparse_lattices(matrix: SparseMatrix, tolerance: float, budget: Budget) -> Nearby | None:
    """Sparse data with their equal spacings restored, or None if they have none."""
    stored, factors = csc_array(matrix.entries), np.ones(matrix.width)
    entries = csc_array(
        (widened(stored.data), stored.indices, stored.indptr), stored.shape, float, True
    )
    fractional = (stored != stored.rint()).sum(axis=0)
    for j in np.flatnonzero(fractional).tolist():
        own = slice(*stored.indptr[j : j + 2])
        budget.check(40 * fractional[j])
        if _is_long(stored.data[own, None]) and (
            found := _on_lattice(entries.data[own], tolerance)
        ):
            entries.data[own], factors[j] = found
    return Nearby(SparseMatrix(entries.tocsr()), factors) if (factors != 1).any() else None


class _Columns:
    """A matrix in which some columns have been replaced by `integers`, each with its factor."""

    def __init__(self, matrix: Matrix) -> None:
        self._stored, self.x, self.factors = matrix.copy(), matrix.floats(), np.ones(matrix.width)
        self.is_long = _is_long(matrix.values)
        self.integers: dict[int, Array] = {}
        if matrix.source:  # as from a file; but fractions, and decimals past any float, are exact
            for row in spread(np.arange(len(matrix)), _GLANCE).tolist():
                self.is_long &= list(map(_may_be_a_float, matrix.row(row)))

    def replace(self, j: int, integers: Array, factor: float) -> None:
        """Put exact values in a column's place. They are its present ones times the factor."""
        self.integers[j], self.is_long[j] = integers, False
        self.x[:, j] = [approximate(value) for value in integers.tolist()]
        self.factors[j] *= factor

    def restore(self, j: int, relation: Array, tolerance: float) -> None:
        """Make a column just that combination of the others and 1, on each row where it nearly is.

        The relation is between the columns as they were stored.
        """
        relation = relation * self.factors[j] / np.append(self.factors, 1)
        used = np.flatnonzero(relation[:-1])
        allowed = tolerance * abs(self.x[:, j]).max()
        holds = abs(self.x @ relation[:-1] + relation[-1] - self.x[:, j]) <= allowed / 2
        # The coarsest grid that moves little keeps a combination of dummies within a float.
        grid = allowed / 16 / (1 + abs(self.x[:, used]).sum(axis=1).max())
        in_steps = np.vectorize(lambda value: round(value / grid), otypes=[object])
        x, scale = self.matrix().select(used).integers()
        combined = x.astype(object) @ in_steps(relation[used]) + round(relation[-1] / grid) * scale
        integers = np.where(holds, combined, in_steps(self.x[:, j]) * scale)
        self.replace(j, integers, approximate(scale) / grid)

    def matrix(self) -> Matrix:
        """The data as they now stand."""
        is_plain = (
            not self._stored.source and abs(self.x[:, list(self.integers)]).max(initial=0) < 2**53
        )
        source = None if is_plain else _Overlay(self._stored, dict(self.integers))
        return Matrix(self.x.copy(), source)


@dataclass(frozen=True)
class _Overlay:
    """The `Source` of a matrix with some columns replaced."""

    stored: Matrix
    integers: dict[int, Array]

    def __call__(self, rows: Array, columns: Array) -> list[list[Number]]:
        kept = self.stored.take(rows).select(columns)
        cells = np.array([kept.row(i) for i in range(len(rows))], object).reshape(len(rows), -1)
        for place, j in enumerate(columns.tolist()):
            if j in self.integers:
                cells[:, place] = self.integers[j][rows].tolist()
        return list(cells.tolist())


def _may_be_a_float(value: Number) -> bool:
    """Whether a number is a decimal of no more digits than a float is written with."""
    return Fraction(rounded(value, _WRITTEN_DIGITS)) == value


def _relations(
    columns: _Columns, rows: Array, tolerance: float, budget: Budget, skipped: Container[int] = ()
) -> dict[int, Array]:
    """For each long column that on these rows is nearly a combination of the others and 1, that.

    The exact columns come first, so that it is a long one that is taken to depend on them.
    """
    sizes = np.append(abs(columns.x).max(axis=0), 1)
    x = np.column_stack([columns.x[rows], np.ones(len(rows))]) / np.where(sizes, sizes, 1)
    stored = sizes / np.append(columns.factors, 1)
    order = [len(sizes) - 1, *np.argsort(columns.is_long, kind="stable").tolist()]
    basis, axes, found = list[int](), np.empty((0, len(rows))), {}
    for j in (j for j in order if j not in skipped):
        budget.check(4 * axes.size)
        left = x[:, j] - (axes @ x[:, j]) @ axes
        left -= (axes @ left) @ axes  # once is not enough where columns are nearly dependent
        if abs(left).max() > tolerance / 4:
            basis.append(j)
            axes = np.vstack([axes, left / np.linalg.norm(left)])
        elif columns.is_long[j]:
            used = np.array(basis)[abs(np.linalg.lstsq(x[:, basis], x[:, j])[0]) > _NEGLIGIBLE]
            found[j] = np.zeros(len(sizes))
            found[j][used] = np.linalg.lstsq(x[:, used], x[:, j])[0] * stored[j] / stored[used]
    return found
