"""The float search again, after whitening the rows to precondition them.

A column that nearly repeats others, or a cell that dwarfs the rest, hides the digits that decide.
Giving the rows one length, and the same spread in every direction, brings those digits to the
front. The change of coordinates is made in integers, so nothing is lost on the way.
"""

from collections.abc import Iterator

import numpy as np

from separability.arithmetic.linear_algebra import product
from separability.arithmetic.numbers import Array
from separability.arithmetic.signs import scaled
from separability.checker.fast import Certificate, wrong_rows
from separability.model.problems.points import Points
from separability.solver.floats.working_set import solve_pool
from separability.solver.planes import as_neuron, cancelling_proofs, signed_rows
from separability.solver.sampling import sample, spread
from separability.support.budget import Budget

_CHANGES = 4  # each uncovers up to 16 more digits
_BITS = 52  # in a float64's fraction


def proposals(points: Points, start: Array, budget: Budget) -> Iterator[Certificate]:
    """Propose certificates in ever better coordinates. A neuron is right; a proof may not be."""
    size = points.dimension + 1
    rows = np.union1d(start, sample(points.fires, 2 * size))  # twice as many as can bind
    images: list[list[int]] = list(signed_rows(points, rows))
    basis = np.eye(size, dtype=int).tolist()
    a, v = _floats(images), np.zeros(size)
    for _ in range(_CHANGES):
        change = _whitening(a)
        images, basis = product(images, change, budget), product(basis, change, budget)
        a = _floats(images)
        while True:
            with np.errstate(all="ignore"):
                found, binding = solve_pool(a, v, budget)
            if found is None or not np.isfinite(found).all():
                break
            plane = product(basis, _integers(found[:, None]).tolist(), budget)
            neuron = as_neuron([value for (value,) in plane])
            if not len(wrong := wrong_rows(points, neuron)):
                yield neuron
            if not len(fresh := spread(np.setdiff1d(wrong, rows), 4 * size)):
                break
            more = product(signed_rows(points, fresh), basis, budget)
            rows, images, a = np.append(rows, fresh), images + more, np.vstack((a, _floats(more)))
        if found is None:
            yield from cancelling_proofs(points, rows[binding], budget)


def _floats(rows: list[list[int]]) -> Array:
    """Integer rows as floats, each divided by its largest magnitude."""
    return np.array([scaled(row) for row in rows])


def _whitening(a: Array) -> list[list[int]]:
    """An integer matrix that makes the columns of `a` nearly orthogonal, and of like length."""
    # Scales are powers of two, so that they can be applied to integers as shifts: `lengths` for
    # the columns before the rotation to the principal `axes`, and `widths` for those axes after it.
    _, lengths = np.frexp(abs(a).max(axis=0))
    _, spreads, axes = np.linalg.svd(np.linalg.qr(np.ldexp(a, -lengths), mode="r"))
    _, widths = np.frexp(np.pad(spreads, (0, len(axes) - len(spreads))) + spreads[0] / 2**_BITS)
    shifts = (lengths.max() - lengths)[:, None] + (widths.max() - widths)
    return list((_integers(axes.T) << shifts.astype(object)).tolist())


def _integers(values: Array) -> Array:
    """Floats scaled by one factor and rounded to Python integers, at full precision."""
    return np.asarray(np.rint(values / abs(values).max() * 2**_BITS).astype(np.int64), dtype=object)
