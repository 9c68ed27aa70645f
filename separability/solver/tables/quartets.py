"""Four-row proofs among 0/1 rows: two that fire with the same sum as two that do not.

Each row gets a code such that codes add as rows do. Sorting the sums of pairs finds a match.
"""

from collections.abc import Iterator

import numpy as np

from separability.arithmetic.numbers import Array
from separability.model.problems.points import Points
from separability.model.proof import Proof

_SIZES = (16, 128, 768)  # rows of each class; most tables yield to the first


def quartets(points: Points) -> Iterator[Proof]:
    """Propose proofs of 2-summability, from ever more rows. A hash collision gives a wrong one."""
    yes, no = np.flatnonzero(points.fires), np.flatnonzero(~points.fires)
    keys = np.random.default_rng(0).integers(2**63, size=points.dimension, dtype=np.uint64)
    for size in _SIZES:
        sums = [_pair_sums(points, rows[:size], keys) for rows in (yes, no)]
        # The lowest bit tells the class, so a match is two neighbours that differ only there.
        merged = np.sort(np.concatenate([np.sort(s * 2 + side) for side, s in enumerate(sums)]))
        for at in np.flatnonzero((merged[:-1] ^ merged[1:]) == 1)[:1]:
            chosen: list[int] = []
            for rows, s in zip((yes[:size], no[:size]), sums, strict=True):
                pair = np.argmax(s * 2 == merged[at])
                chosen += [int(rows[end[pair]]) for end in np.triu_indices(len(rows), 1)]
            yield Proof(dict.fromkeys(sorted(chosen), 1))
        if size >= max(len(yes), len(no)):
            return


def _pair_sums(points: Points, rows: Array, keys: Array) -> Array:
    """The hash of the sum of each pair of these rows."""
    codes = points.matrix.values[rows].astype(np.uint64) @ keys
    index = np.arange(len(rows))
    sums: Array = (codes[:, None] + codes)[index[:, None] < index]
    return sums
