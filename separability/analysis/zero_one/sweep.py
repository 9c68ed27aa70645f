"""The exact minimum of the 0-1 loss in few dimensions, by an angular sweep.

Some best plane lies next to one through d - 1 of the points, its *axis*. As a plane turns about an
axis, every other point changes side at one angle, so a sort and a running sum give the best turn.
The points on the axis can then be put on either side by a slight tilt, which is the same problem
in fewer dimensions. Thousands of axes are bounded at once in floats, and the few that might be
best are swept again in integers.

Each distinct point has a *weight*: its rows that must fire, less those that must not. A plane's
*agreement* is the sum of the weights, each with the sign of its point's side.
"""

from collections.abc import Iterator
from itertools import batched, combinations
from math import comb, factorial, inf, prod
from typing import Any

import numpy as np

from separability.arithmetic.linear_algebra import spanning_columns
from separability.arithmetic.numbers import Array
from separability.model.problems.points import Points
from separability.support.budget import Budget
from separability.support.progress import announce

_MOST_INPUTS = 4  # the bound on the error below is for no more
_MOST_ROWS = 2**18  # even if few are distinct, since each is made exact
_AT_ONCE = 2**16  # angles, so that a batch stays in the cache
_WORK_OF_AN_ANGLE = 40  # operations, most of them in the sort
# Fractions whose denominators are below this have distinct floats, so that their order is exact.
_EXACT_BELOW = 2**26
# A minor of order 4 has 24 terms of size at most 1, each off by under 16 roundings of 2**-53.
_MINOR_ERROR = 2.0**-44


def work(points: Points) -> float:
    """The operations that `errors` takes, roughly; or infinity if it is out of the question."""
    if points.dimension > _MOST_INPUTS or len(points) > _MOST_ROWS:
        return inf
    count = len(np.unique(points.matrix.values, axis=0))
    count = len(points) if points.matrix.source else count
    return _WORK_OF_AN_ANGLE * count * comb(count, max(0, points.dimension - 1))


def errors(points: Points, budget: Budget) -> Array:
    """The rows that some best plane gets wrong."""
    distinct: dict[tuple[int, ...], int] = {}
    every = points.matrix.integers(budget)[0].tolist()
    places = np.array([distinct.setdefault(tuple(row), len(distinct)) for row in every])
    weights = np.bincount(places, np.where(points.fires, 1, -1)).astype(np.int32)
    # Moving and scaling a column changes no answer, and keeps the numbers small.
    x = np.array(list(distinct), object)
    x = x - x[0]
    x //= np.maximum(np.gcd.reduce(x, axis=0), 1)
    x -= np.sort(x, axis=0)[len(x) // 2]
    rows = _on_independent_columns(np.column_stack([np.ones(len(x), object), x]))
    return np.flatnonzero((_best_sides(rows, weights, budget)[places] > 0) != points.fires)


def _on_independent_columns(rows: Array) -> Array:
    """The rows without the columns that the others span."""
    return rows[:, spanning_columns(rows)]


def _best_sides(rows: Array, weights: Array, budget: Budget) -> Array:
    """Each row's side, 1 or -1, of a plane through the origin that has the greatest agreement."""
    count, size = rows.shape
    if count == size:  # independent rows can take any sides
        return np.where(weights < 0, -1, 1)
    axes, bounds = map(np.concatenate, zip(*_bounded_axes(rows, weights, budget), strict=True))
    best, most, tried = np.ones(count, int), -1, set[bytes]()
    for k in np.argsort(-bounds, kind="stable"):
        if bounds[k] <= most:
            break
        budget.check(100 * rows.size)
        u, v = _around(rows[axes[k]][None], rows)
        sides, on_axis = _best_turn(u[0], v[0], weights), (u[0] == 0) & (v[0] == 0)
        if on_axis.all() or on_axis.tobytes() in tried:
            continue
        tried.add(on_axis.tobytes())
        if on_axis.any():
            flat = _on_independent_columns(rows[on_axis])
            sides[on_axis] = _best_sides(flat, weights[on_axis], budget)
        if sides @ weights > most:
            best, most = sides, sides @ weights
    return best


def _bounded_axes(rows: Array, weights: Array, budget: Budget) -> Iterator[tuple[Array, Array]]:
    """Batches of axes, each with an upper bound on the agreement of the planes next to it."""
    count, size = rows.shape
    is_exact = 2 * factorial(size - 1) * prod(abs(rows).max(axis=0)) < _EXACT_BELOW
    x = rows.astype(float) if is_exact else _balanced(rows)
    error, total = 0 if is_exact else _MINOR_ERROR, comb(count, size - 2)
    step = 1 + _AT_ONCE // count
    batches = batched(combinations(range(count), size - 2), step, strict=False)
    for done, batch in enumerate(batches):
        budget.check(_WORK_OF_AN_ANGLE * count * len(batch))
        if total > step:
            announce("Turning a plane about rows", done * step, total)
        axes = np.array(batch, np.int32)
        yield axes, _agreement_bounds(*_around(x[axes], x), weights, error)


def _balanced(rows: Array) -> Array:
    """The rows in floats of size at most 1, scaled so that an outlier does not dwarf the others."""
    typical = np.maximum(np.sort(abs(rows), axis=0)[len(rows) // 2], 1)
    rows = rows * (prod(typical) // typical)
    return np.asarray(rows / abs(rows).max(axis=1, keepdims=True), float)


def _around(axes: Array, rows: Array) -> tuple[Array, Array]:
    """The coordinates (u, v) of every row in the plane that is perpendicular to each axis.

    They are the scores of two planes through the axis, whose coefficients are its minors. Both are
    0 for a row on the axis, and for every row if the axis's own rows are dependent.
    """
    count, depth, size = axes.shape
    minors: dict[tuple[int, ...], Any] = {(): np.ones(count, rows.dtype)}
    for r in range(depth):  # Laplace's expansion, a row at a time
        minors = {
            columns: sum(
                (-1) ** k * axes[:, r, j] * minors[columns[:k] + columns[k + 1 :]]
                for k, j in enumerate(columns)
            )
            for columns in combinations(range(size), r + 1)
        }
    planes = np.zeros((count, size, size), rows.dtype)
    for j, k in combinations(range(size), 2):
        planes[:, j, k] = (-1) ** (j + k) * minors[tuple(c for c in range(size) if c not in (j, k))]
        planes[:, k, j] = -planes[:, j, k]
    j, k = np.divmod(abs(planes).reshape(count, -1).argmax(axis=1), size)
    return planes[np.arange(count), j] @ rows.T, planes[np.arange(count), k] @ rows.T


@np.errstate(all="ignore")
def _agreement_bounds(u: Array, v: Array, weights: Array, error: float) -> Array:
    """For each axis, at least the best agreement, given coordinates that are off by `error`.

    A row counts in full if it may be on the axis, or if its place in the order is in doubt.
    """
    size = abs(u) + abs(v)
    on_axis = size <= 4 * error
    # Opposite directions change side at the same angle, so fold the lower half plane up.
    flips = np.where((v > 0) | ((v == 0) & (u > 0)), np.int8(1), np.int8(-1))
    angles = u * flips / size  # not the angle itself, but it falls as that rises
    angles[on_axis], flips[on_axis] = 1, 0
    order = angles.argsort(axis=1) + u.shape[1] * np.arange(len(u))[:, None]
    angles, moves = angles.take(order), (flips * weights).take(order)
    passed = moves.cumsum(axis=1, dtype=np.int32)
    agreements = abs(2 * passed - passed[:, -1:])
    bounds = on_axis @ abs(weights)
    if error:
        gaps = np.diff(angles, axis=1, prepend=-1, append=1)
        in_doubt = np.minimum(gaps[:, 1:], gaps[:, :-1]) <= 8 * error / size.take(order)
        bounds += 2 * (abs(moves) * in_doubt).sum(axis=1)
    else:
        agreements[:, :-1] *= angles[:, 1:] > angles[:, :-1]
        bounds[on_axis.all(axis=1)] = -1  # its own rows are dependent
    return np.asarray(bounds + agreements.max(axis=1))


def _best_turn(u: Array, v: Array, weights: Array) -> Array:
    """Each row's side of the best line through the origin, from integer coordinates."""
    flips = np.sign(np.where(v != 0, v, u)).astype(int)
    size = np.maximum(abs(u) + abs(v), 1)
    angles = (u * flips << 2 * size.max().bit_length()) // size  # no two round to the same
    ranks = np.unique(angles, return_inverse=True)[1]
    passed = np.bincount(ranks, flips * weights).cumsum()
    cut = abs(agreements := 2 * passed - passed[-1]).argmax()
    return np.asarray(np.where((ranks <= cut) == (agreements[cut] >= 0), flips, -flips))
