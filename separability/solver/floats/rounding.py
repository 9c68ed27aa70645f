"""Small integer weights from a float direction: stretch it further and further, and round."""

from collections.abc import Iterator

import numpy as np

from separability.arithmetic.numbers import Array

type Rounding = tuple[list[int], int, int]

# The largest weight to try: each whole number at first, and then ever more by an eighth, up to
# the end of the floats' range.
_WHOLE = 24
_GROWTH = 1.125
_RUNGS = 5800
_LADDER = np.concatenate((np.arange(1.0, _WHOLE), _WHOLE * _GROWTH ** np.arange(float(_RUNGS))))
_LOWEST, _HIGHEST = 4, 48  # rungs that are tried, of a long ladder


def roundings(direction: Array, x: Array, firing: int, reach: float) -> Iterator[Rounding]:
    """Integer weights that seem to separate the first `firing` rows from the rest, smallest first.

    The largest weight goes up to about `reach`. With the weights come the highest row that should
    not fire and the lowest that should.
    """
    last = int(_LADDER.searchsorted(reach)) + 1
    stretches = _LADDER[:last, None]
    if last > _HIGHEST:  # the classes may be far enough apart along a few columns alone
        stretches = np.concatenate((stretches[:_LOWEST], stretches[-_HIGHEST:]))
    weights = np.rint(stretches * (direction / abs(direction).max()))
    scores = x.dot(weights.T)
    yes, no = scores[:firing], scores[firing:]
    for k in (np.maximum.reduce(no) < np.minimum.reduce(yes)).nonzero()[0].tolist():
        ends = firing + int(no[:, k].argmax()), int(yes[:, k].argmin())
        yield list(map(int, weights[k].tolist())), *ends
