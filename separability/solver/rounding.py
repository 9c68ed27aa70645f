"""Small integer weights from a float direction: stretch it further and further, and round."""

from collections.abc import Iterator

import numpy as np

from separability.model.numbers import Array

Rounding = tuple[list[int], int, int]

_SHORT = np.arange(1.0, 49.0)
_LONG = 48 * 1.25 ** np.arange(1.0, 3000.0)


def roundings(direction: Array, x: Array, fires: Array, reach: float = 0.0) -> Iterator[Rounding]:
    """Integer weights that seem to separate these rows, the smallest first.

    The largest weight goes up to 48, and on to `reach`. With the weights come the highest row
    that should not fire and the lowest that should.
    """
    direction = direction / abs(direction).max()
    longer = _LONG[: _LONG.searchsorted(reach) + 1][-32:] if reach > 48 else _LONG[:0]
    for stretches in (_SHORT, longer):
        weights = np.rint(stretches[:, None] * direction)
        scores = weights @ x.T
        highs, lows = np.where(fires, -np.inf, scores), np.where(fires, scores, np.inf)
        for k in (highs.max(axis=1) < lows.min(axis=1)).nonzero()[0]:
            yield list(map(int, weights[k].tolist())), highs[k].argmax(), lows[k].argmin()
