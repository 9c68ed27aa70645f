"""The rows that overlap, by one linear program in floats. It only proposes."""

import numpy as np
lazy from scipy.sparse import csc_array, hstack

from separability.arithmetic.numbers import Array
from separability.model.problems.points import Points
from separability.solver.floats.highs import LinearProgram
from separability.support.budget import Budget

_NEGLIGIBLE = 1e-9  # of the largest singular value
_AMPLIFIED = 4  # a plane through some noisy rows misses the others by a few times their noise


@np.errstate(all="ignore")
def orthonormal_rows(points: Points) -> Array:
    """The signed rows (x, 1), in orthonormal columns that span the same space, at length 1."""
    x = points.matrix.values.astype(float)
    x -= np.median(x, axis=0)
    x = np.nan_to_num(x / abs(x).max(axis=0), posinf=0, neginf=0)
    left, sizes, _ = np.linalg.svd(np.column_stack([x, np.ones(len(x))]), full_matrices=False)
    a = left[:, sizes > _NEGLIGIBLE * sizes[0]]
    return np.asarray(a * (np.where(points.fires, 1, -1) / np.linalg.norm(a, axis=1))[:, None])


def overlap_by_program(
    a: Array, budget: Budget, largest: float = np.inf
) -> tuple[Array, Array] | None:
    """Whether each signed row is in the overlap, and a plane that predicts all the others.

    It seeks multipliers that cancel, with as many as possible at 1 or more. Each is the sum of a
    part up to 1, which counts, and a surplus up to `largest`. The plane is the dual solution.
    """
    count, columns = a.shape[0], csc_array(a.T)
    counted = np.repeat([1.0, 0.0], count)
    upper = np.where(counted, 1, largest)
    program = LinearProgram(hstack([columns, columns]), -counted, (0, upper), (0, 0))
    if (parts := program.solve(budget)) is None:
        return None
    return parts[:count] > 0.5, -program.duals


def overlap_despite_noise(a: Array, noise: float, budget: Budget) -> Array:
    """Whether each signed row seems to be in the overlap, if each entry may be off by `noise`.

    Huge multipliers could make any rows cancel through their noise alone, so they are bounded.
    """
    if (found := overlap_by_program(a, budget, largest=noise**-0.5)) is None:
        return np.ones(a.shape[0], bool)
    plane = found[1]
    return np.asarray(a @ plane <= _AMPLIFIED * noise * np.linalg.norm(plane))
