"""Some v with a @ v > 0, in floats, by Newton's method on the sum of max(0, 1 - a @ v) squared.

It starts from the last answer and works in matrix products, so it is far faster than least
distance on all but a few rows.
"""

import numpy as np

from separability.model.budget import Budget
from separability.model.numbers import Array

_STEPS, _DAMPING = 60, 1e-9
_ENOUGH = 0.25  # every row's margin must reach this
_STALLED = 0.99  # of the last loss


def descend(a: Array, v: Array, budget: Budget) -> tuple[Array, bool]:
    """A better v, and whether it clears every row."""
    short = 1 - a.dot(v)
    excess = np.maximum(short, 0)
    loss = excess.dot(excess)
    for _ in range(_STEPS):
        if loss < len(v) and short.max() < 1 - _ENOUGH:
            return v, True
        budget.check()
        active = excess.nonzero()[0]
        step = _least_squares(a.take(active, axis=0), short.take(active))
        gain = a.dot(step)
        length = _line_search(short, gain)
        v, short = v + length * step, short - length * gain
        excess = np.maximum(short, 0)
        loss, before = excess.dot(excess), loss
        if not loss < before * (_STALLED if loss > 4 * len(v) else 1 - 1e-4):
            break
    return v, bool(short.max() < 0.99)


def _least_squares(a: Array, b: Array) -> Array:
    wide = len(a) < a.shape[1]
    gram = a.dot(a.T) if wide else a.T.dot(a)
    diagonal = gram.ravel()[:: len(gram) + 1]
    diagonal += _DAMPING * (diagonal[0] + diagonal[-1])
    step: Array = np.linalg.solve(gram, b).dot(a) if wide else np.linalg.solve(gram, b.dot(a))
    return step


def _line_search(short: Array, gain: Array) -> float:
    """Newton's method again, on the one piecewise quadratic along the step."""
    length = 1.0
    for _ in range(12):
        slopes = gain * (short > length * gain)
        if not (curvature := slopes.dot(gain)):
            break
        length, before = max(float(slopes.dot(short) / curvature), length / 8), length
        if abs(length - before) < 0.25 * before:
            break
    return length
