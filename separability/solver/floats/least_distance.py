"""The shortest v with a @ v >= 1, in floats, by non-negative least squares.

The point of the rows' hull nearest the origin gives v. If the hull holds the origin there is no
v, and the rows that surround the origin are the makings of a proof. This is the least-distance
programming of Lawson and Hanson, Solving Least Squares Problems (1974), chapter 23.
"""

import numpy as np
lazy import scipy.optimize

from separability.arithmetic.numbers import Array
from separability.support.budget import Budget

TOUCHING = 1e-14  # a gap or a share below this is rounding error
_NEAR = 1e-5  # below this, the gap squared has lost most of its digits


def least_distance(a: Array, budget: Budget) -> tuple[Array | None, Array]:
    """v, or None if there seems to be none; and each row's share in the nearest point."""
    rows, width = a.shape
    system, target = np.ones((width + 1, rows)), np.zeros(width + 1)
    system[:-1], target[-1] = a.T, 1.0
    try:
        shares, gap = budget.call(
            scipy.optimize.nnls, system, target, work=4 * a.size * min(a.shape)
        )
    except RuntimeError:  # too many iterations
        return None, np.zeros(rows)
    if gap > _NEAR:
        return shares.dot(a) / gap**2, shares
    if gap < TOUCHING:
        return None, shares
    # The sum above would be all rounding error; the rows that bind determine v as well.
    binding = a[shares > 0]
    return np.linalg.lstsq(binding, np.ones(len(binding)), rcond=1e-16)[0], shares
