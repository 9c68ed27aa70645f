"""A proof on all the rows of a fixed-effects design, by structured Gaussian elimination.

Floats give every row a positive multiplier, such that they nearly cancel. Most columns hold only 0
and ±1, and a *pivot* row can be found for each of these so that the pivots form a triangle. Back
substitution in integers then cancels those columns exactly, whatever the other rows' multipliers.
That leaves a few *deferred* columns, such as the covariates. For each that is independent, one more
row is free to move, with the pivots moving along. So only a small square system is left to solve.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
lazy from scipy.sparse import csr_array, diags_array, hstack
lazy from scipy.sparse.linalg import LinearOperator, cg, spsolve_triangular
lazy from scipy.special import expit

from separability.arithmetic.linear_algebra import product, solve_square
from separability.arithmetic.numbers import Array
from separability.model.problems.points import Points
from separability.model.proof import LazyMultipliers, Pending, Proof
from separability.solver.floats.balancing import spanning
from separability.solver.sparse.peeling import signed_entries
from separability.support.budget import Budget

_NEWTON_STEPS = 12  # of a logistic regression; where the classes overlap, a few are enough
_ROUGH, _FINE = 1e-2, 1e-11  # relative residuals of the conjugate gradients
_GRADIENT_STEPS = 500
_SHRINKAGE = 0.9  # the most of its value that a multiplier may lose in the last step
_PIVOT_SHARE = 1e-4  # of the largest multiplier; a smaller one may not survive the rounding
_UNIT = 2**30  # stands for a multiplier of 1, so that sums of them stay exact in floats
_MOST_DEFERRED = 1000
_MOST_CELLS = 2**25  # of any dense matrix here
_BUCKETS = 20  # for each deferred column, in the sketch that finds the independent ones
_CANCELLED = 1e-9  # of a column's length; what elimination leaves below this is rounding error


def signed_with_constant(points: Points) -> Any:
    """The signed rows (x, 1) as a sparse float matrix, with no stored zeros."""
    constant = csr_array(np.where(points.fires, 1.0, -1.0)[:, None])
    a = hstack([signed_entries(points), constant], format="csr")
    a.eliminate_zeros()
    return a


def all_row_proofs(points: Points, budget: Budget) -> Iterator[tuple[Proof, Array]]:
    """Propose at most one proof on every row, with some rows that seem to span them all."""
    a = signed_with_constant(points)
    with np.errstate(all="ignore"):
        if (multipliers := _positive_multipliers(a, budget)) is None:
            return
    triangle = _Triangle(a, *_pivots(a, multipliers, budget))
    if not 0 < len(triangle.rows) * (1 + len(triangle.deferred)) <= _MOST_CELLS:
        return
    columns = triangle.independent_columns()
    if (1 + len(columns)) * len(points) > _MOST_CELLS:
        return
    budget.check(4 * len(points) * len(columns) ** 2)
    free = triangle.free_rows(columns, multipliers)
    generators = np.zeros((len(points), 1 + len(free)))
    generators[:, 0] = np.ceil(multipliers * _UNIT)
    generators[free, 1 + np.arange(len(free))] = 1
    triangle.complete(generators)
    if len(free) == len(columns) and generators[:, 0].min() > 0:
        work = Pending(partial(_exact_multipliers, points, triangle.deferred[columns], generators))
        proof = Proof(LazyMultipliers(range(len(points)), work, generators=generators))
        yield proof, np.union1d(triangle.rows, free)


def _positive_multipliers(a: Any, budget: Budget) -> Array | None:
    """Positive multipliers that cancel but for rounding, or None if there seem to be none.

    The residuals of a logistic regression are positive. What a Newton step predicts for them also
    cancels, so the first prediction that is still positive will do.
    """
    transposed, margins = a.T.tocsr(), np.zeros(a.shape[0])
    squares = transposed.power(2)

    def times_hessian(v: Array) -> Any:
        budget.check(4 * a.nnz)
        return transposed @ (weights * (a @ v))

    hessian = LinearOperator((a.shape[1],) * 2, times_hessian, dtype=np.float64)
    for _ in range(_NEWTON_STEPS):
        residuals, step = expit(-margins), np.zeros(a.shape[1])
        weights = residuals * (1 - residuals)
        gradient, jacobi = transposed @ residuals, diags_array(1 / (squares @ weights))
        for rtol in (_ROUGH, _FINE):
            step, _ = cg(hessian, gradient, step, rtol=rtol, maxiter=_GRADIENT_STEPS, M=jacobi)
            lost = (1 - residuals) * (gain := a @ step)
            if not lost.max() < _SHRINKAGE:
                break
        else:
            return np.asarray(residuals * (1 - lost))
        margins += gain
    return None


def _pivots(a: Any, multipliers: Array, budget: Budget) -> tuple[Array, Array]:
    """Pivot rows and their columns, such that no row uses the column of a later one.

    A row with one open column becomes its pivot. When no row has just one, a column is deferred.
    """
    is_open = np.bincount(a.indices, abs(a.data) != 1, a.shape[1]) == 0
    usable = np.flatnonzero(multipliers >= _PIVOT_SHARE * multipliers.max())
    usable = usable[np.argsort(-multipliers[usable], kind="stable")]
    by_column = (abs(a[usable]) @ diags_array(is_open.astype(float))).tocsc()
    # A row's count of open columns, and the sum of their numbers, which names the last one left.
    counts, sums = by_column.sum(axis=1), by_column @ np.arange(a.shape[1])
    rows, columns, deferred = [np.arange(0)], [np.arange(0)], 0
    while counts.any() and deferred <= _MOST_DEFERRED:
        budget.check(4 * len(usable))
        ready = np.flatnonzero(counts == 1)
        closed, first = np.unique(sums[ready].astype(np.intp), return_index=True)
        rows.append(usable[ready[first]])
        columns.append(closed)
        if not len(ready):
            nearly = counts == counts[counts > 0].min()
            closed, deferred = np.argmax(nearly @ by_column * is_open)[None], deferred + 1
        is_open[closed] = False
        block = by_column[:, closed]
        counts -= np.bincount(block.indices, minlength=len(counts))
        sums -= block @ closed
    return np.concatenate(rows), np.concatenate(columns)


class _Triangle:
    """The pivots of signed rows, and what eliminating their columns leaves of the deferred ones."""

    def __init__(self, a: Any, rows: Array, columns: Array) -> None:
        self.rows, self.deferred = rows, np.setdiff1d(np.arange(a.shape[1]), columns)
        self._pivoted, self._others = a[:, columns], a[:, self.deferred]
        self._lower = self._pivoted[rows]

    def _left(self, pivoted: Any, others: Any, columns: Array) -> Array:
        """The Schur complement: these deferred columns, less their fit on the pivot rows."""
        fit = spsolve_triangular(self._lower, self._others[self.rows][:, columns].toarray())
        return np.asarray(others[:, columns].toarray() - pivoted @ fit)

    def independent_columns(self) -> Array:
        """The places of deferred columns that seem to span the rest, from random sums of rows."""
        rng, count = np.random.default_rng(0), self._others.shape[0]
        if not len(every := np.arange(len(self.deferred))):
            return every
        buckets = rng.permutation(count) % min(count, _BUCKETS * len(every))
        sketch = csr_array((rng.integers(1, 2**10, count), (buckets, np.arange(count))))
        others = sketch @ self._others
        left = self._left(sketch @ self._pivoted, others, every)
        lengths = np.linalg.norm(left, axis=0)
        alive = np.flatnonzero(lengths > _CANCELLED * np.linalg.norm(others.toarray(), axis=0))
        return alive[spanning((left[:, alive] / lengths[alive]).T)] if len(alive) else alive

    def free_rows(self, columns: Array, multipliers: Array) -> Array:
        """As many rows as `columns`, independent in them, and with large multipliers."""
        if not len(columns):
            return columns
        left = self._left(self._pivoted, self._others, columns)
        return spanning(left / np.linalg.norm(left, axis=0) * multipliers[:, None])

    def complete(self, generators: Array) -> None:
        """Set the pivots' multipliers, in each column of these, so that their columns cancel."""
        generators[self.rows] = 0
        totals = self._pivoted.T @ generators
        generators[self.rows] = -spsolve_triangular(self._lower.T.tocsr(), totals, lower=False)


def _exact_multipliers(points: Points, columns: Array, generators: Array) -> list[int]:
    """The first generator, plus the mixture of the others that cancels these columns exactly."""
    times = generators.astype(np.int64)
    if not len(columns):
        return list(times[:, 0].tolist())
    x = points.matrix.select(columns[columns < points.dimension]).integers()[0].astype(object)
    if points.dimension in columns:
        x = np.column_stack([x, np.ones(len(x), object)])
    signed = times * np.where(points.fires, 1, -1)[:, None]
    totals = np.array(product(x.T.tolist(), signed.tolist(), Budget()), object)
    try:
        *mixture, scale = solve_square(totals[:, 1:].tolist(), (-totals[:, 0]).tolist(), Budget())
    except ZeroDivisionError:
        return [0] * len(points)
    return list((times.astype(object) @ np.array([scale, *mixture], object)).tolist())
