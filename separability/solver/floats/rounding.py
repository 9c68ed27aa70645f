"""Small integer weights from a float direction: stretch it further and further, and round."""

from collections.abc import Iterator

import numpy as np

from separability.arithmetic.numbers import Array

Rounding = tuple[list[int], int, int]

_LADDER = np.concatenate((np.arange(1.0, 24.0), 24 * 1.125 ** np.arange(5800.0)))
_TRIED = 48


def roundings(direction: Array, x: Array, firing: int, reach: float) -> Iterator[Rounding]:
    """Integer weights that seem to separate the first `firing` rows from the rest, smallest first.

    The largest weight goes up to about `reach`. With the weights come the highest row that should
    not fire and the lowest that should.
    """
    last = int(_LADDER.searchsorted(reach)) + 1
    stretches = _LADDER[:last, None]
    if last > _TRIED:  # the classes may be far enough apart along a few columns alone
        stretches = np.concatenate((stretches[:4], stretches[-_TRIED:]))
    weights = np.rint(stretches * (direction / abs(direction).max()))
    scores = x.dot(weights.T)
    yes, no = scores[:firing], scores[firing:]
    for k in (np.maximum.reduce(no) < np.minimum.reduce(yes)).nonzero()[0].tolist():
        ends = firing + int(no[:, k].argmax()), int(yes[:, k].argmin())
        yield list(map(int, weights[k].tolist())), *ends
