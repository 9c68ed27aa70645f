"""Some v with a @ v > 0, in floats, by Newton's method on the sum of max(0, 1 - a @ v) squared.

It starts from the last answer and works in matrix products, so with many columns it is far
faster than least distance.
"""

import numpy as np

from separability.model.budget import Budget
from separability.model.numbers import Array

_STEPS, _DAMPING, _ENOUGH = 60, 1e-9, 0.5


def descend(a: Array, v: Array, budget: Budget) -> tuple[Array, bool]:
    """A better v, and whether it clears every row."""
    short = 1 - a @ v
    for _ in range(_STEPS):
        if short.max() < 1 - _ENOUGH:
            return v, True
        budget.check()
        active = short > 0
        step = _least_squares(a[active], short[active])
        gain = a @ step
        loss = short[active] @ short[active]
        length = _line_search(short, gain)
        v, short = v + length * step, short - length * gain
        if np.square(short.clip(0)).sum() > loss * (1 - 1e-4):
            break
    return v, bool(short.max() < 0.99)


def _least_squares(a: Array, b: Array) -> Array:
    wide = len(a) < a.shape[1]
    gram = a @ a.T if wide else a.T @ a
    gram.flat[:: len(gram) + 1] += _DAMPING * gram.trace() / len(gram)
    step: Array = np.linalg.solve(gram, b) @ a if wide else np.linalg.solve(gram, b @ a)
    return step


def _line_search(short: Array, gain: Array) -> float:
    """Newton's method again, on the one piecewise quadratic along the step."""
    length = 1.0
    for _ in range(12):
        left = short - length * gain
        slopes = gain * (left > 0)
        if not (curvature := slopes @ gain) or abs(move := slopes @ left / curvature) < 1e-3:
            break
        length = max(length + move, length / 8)
    return length
