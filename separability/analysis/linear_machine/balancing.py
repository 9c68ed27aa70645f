"""A Farkas certificate from the residuals at the minimum of the squared hinge loss.

They are multipliers that cancel, but for rounding. Most are fixed as they are, and those of a
square basis are left to be solved for, as in `solver/floats/balancing.py`.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
lazy from scipy.linalg import get_lapack_funcs
lazy from scipy.sparse import coo_array
lazy from scipy.sparse.csgraph import connected_components

from separability.arithmetic.numbers import Array
from separability.model.problems.kesler import Comparisons, kesler_points, on_spanning_columns
from separability.model.problems.points import Dataset, detached
from separability.model.proof import LazyMultipliers, Pending, Proof
from separability.solver.floats.balancing import solved_for
from separability.support.budget import Budget

_CLEAR = 1e-7  # a smaller residual may be rounding error
_FIXED_BITS = 40  # binary places that a residual keeps as an integer multiplier
_MOST_CELLS = 2**26  # of Kesler's matrix in full, of which the checker holds a few copies
_BLAS_GAIN = 40  # multiplications that a factorisation makes in the time of one operation


def balanced_proofs(
    data: Dataset, residuals: Array, budget: Budget
) -> Iterator[tuple[Comparisons, Proof]]:
    """Propose at most one proof, with the comparisons on whose `kesler_points` it is."""
    if not len(active := np.argwhere(residuals > _CLEAR)):
        return
    data = on_spanning_columns(data)
    comparisons = _connected(data, active, residuals[*active.T])
    points = kesler_points(data, comparisons)
    points = points.select(points.matrix.used_columns())
    if points.dimension >= len(comparisons) or len(points) * points.dimension > _MOST_CELLS:
        return
    times = residuals[*comparisons.T]
    # Weighting the rows favours large multipliers for the basis, which rounding leaves positive.
    weighted = points.matrix.values[:-1] * times[:, None]
    basis = budget.call(_basis, weighted, work=weighted.size * points.dimension // _BLAS_GAIN)
    fixed = np.append(np.rint(times * 2**_FIXED_BITS).astype(np.int64), 0)
    fixed[basis] = 0
    work = partial(_multipliers, detached(data), comparisons, fixed)
    yield comparisons, Proof(LazyMultipliers(range(len(fixed)), Pending(work), fixed.tolist()))


def _connected(data: Dataset, comparisons: Comparisons, residuals: Array) -> Comparisons:
    """The comparisons among the connected set of classes that has the largest residual.

    Each set cancels alone. Two would leave the columns dependent, as only one class scores 0.
    """
    own, rivals = data.labels.codes[comparisons[:, 0]], comparisons[:, 1]
    graph = coo_array((residuals, (own, rivals)), shape=(len(data.classes),) * 2)
    sets = connected_components(graph, directed=False)[1][rivals]
    return np.asarray(comparisons[sets == sets[residuals.argmax()]])


def _basis(rows: Array) -> Array:
    """As many rows as there are columns: the pivots of an LU factorisation."""
    order = np.arange(len(rows))
    for place, pivot in enumerate(get_lapack_funcs("getrf", [rows])(rows)[1]):
        order[[place, pivot]] = order[[pivot, place]]
    return order[: rows.shape[1]]


def _multipliers(data: Dataset, comparisons: Comparisons, fixed: Array) -> list[int]:
    """Solve exactly for the multipliers that are 0 in `fixed`."""
    points = kesler_points(data, comparisons)
    return solved_for(points.select(points.matrix.used_columns()), fixed)
