"""A Farkas certificate on many rows at once, which shows that all of them are in the overlap.

Where no plane separates, the residuals at the minimum of the squared hinge loss are multipliers
that cancel.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from separability.arithmetic.linear_algebra import solve_square
from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import scale_of
from separability.model.problems.points import Points
from separability.model.proof import LazyMultipliers, Pending, Proof
from separability.solver.floats.newton import descend, least_squares
from separability.solver.planes import signed_rows
from separability.solver.sampling import sample, spread
from separability.support.budget import Budget

_RARE = 2  # rows of each class that use each column
_ROUNDS = 8  # of dropping the rows with no residual and fitting again
_CLEAR = 1e-3  # a smaller shortfall may be rounding error
_DEPENDENT = 1e-9  # a squared distance, as a share of the first
_FIXED_BITS = 30  # binary places that a residual keeps as an integer multiplier


def overlap_proofs(points: Points, budget: Budget) -> Iterator[Proof]:
    """Propose at most one Farkas certificate, on as many rows as possible."""
    rows = _covering_rows(points)
    with np.errstate(all="ignore"):
        x = points.matrix.take(rows).values.astype(float)
        x -= np.median(x[:: 1 + len(x) // 9], axis=0)
        a = np.column_stack([x / np.maximum(abs(x).max(axis=0), 1e-300), np.ones(len(x))])
        a *= np.where(points.fires[rows], 1, -1)[:, None]
    if not np.isfinite(a).all():
        return
    residuals = 1 - a @ descend(a, np.zeros(a.shape[1]), budget)[0]
    for _ in range(_ROUNDS):
        rows, a = rows[kept := residuals > _CLEAR], a[kept]
        if len(rows) < 2:
            return
        residuals = 1 - a @ least_squares(a, np.ones(len(a)))
        if residuals.min() > _CLEAR:
            yield from _with_basis(points, rows, a, residuals)
            return


def _covering_rows(points: Points) -> Array:
    """A sample of the rows that also has, for each column and class, a few nonzero entries."""
    found = [sample(points.fires, 2 * points.dimension + 64)]
    for side in (points.fires, ~points.fires) if points.matrix.is_mostly_zeros else ():
        rows = np.flatnonzero(side)
        by_column = points.matrix.take(rows).sparse_entries().tocsc()
        found += [
            rows[spread(each, _RARE)]
            for each in np.split(by_column.indices, by_column.indptr[1:-1])
        ]
    return np.unique(np.concatenate(found))


def _with_basis(points: Points, rows: Array, a: Array, residuals: Array) -> Iterator[Proof]:
    """Propose a proof that solves for a basis of the rows, and fixes the others' multipliers."""
    basis = spanning(a * residuals[:, None])
    x = a[basis, :-1] * a[basis, -1:]
    columns = spanning((x - x.mean(axis=0)).T)
    if len(basis) == len(columns) + 1:
        fixed = np.rint(residuals * 2**_FIXED_BITS).astype(np.int64)
        fixed[basis] = 0
        work = partial(solved_for, points.take(rows).select(columns), fixed)
        yield Proof(LazyMultipliers(rows.tolist(), Pending(work), fixed.tolist()))


def spanning(vectors: Array) -> Array:
    """The indices of a basis among the vectors, by Gram-Schmidt with pivoting.

    scipy has this, but on threads of its own, which then hold up numpy's for longer than it takes.
    """
    left = (vectors**2).sum(axis=1)
    chosen, least = list[int](), _DEPENDENT * left.max(initial=0)
    axes = np.empty((min(vectors.shape), vectors.shape[1]))
    while len(chosen) < len(axes) and left.max() > least:
        known, farthest = axes[: len(chosen)], int(left.argmax())
        new = vectors[farthest] - (known @ vectors[farthest]) @ known
        axes[len(chosen)] = new = new / np.linalg.norm(new)
        left -= (vectors @ new) ** 2
        chosen.append(farthest)
    return np.sort(np.array(chosen, np.intp))


def solved_for(points: Points, fixed: Array) -> list[int]:
    """Solve exactly for the multipliers that are 0 in `fixed`. All are 0 if that is singular."""
    rows = np.array(signed_rows(points, points.rows), object)
    scales = np.array([abs(scale_of(row)) for row in rows.tolist()], object)
    common, unknown = int(np.lcm.reduce(scales)), fixed == 0
    times = fixed.astype(object) * (common // scales)
    try:
        *solved, below = solve_square(rows[unknown].T.tolist(), (-times @ rows).tolist(), Budget())
    except ZeroDivisionError, ValueError:
        return [0] * len(rows)
    times *= below
    times[unknown] = solved
    return list((times * scales).tolist())
