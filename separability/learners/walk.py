"""The loop that the delta rule and the perceptron share: find the next wrong row, and correct.

The weights are integers over one denominator, so nothing is rounded. On large data, floats skip
the rows that are certainly right.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import lcm
from typing import NamedTuple, TypeAlias

import numpy as np

from separability.arithmetic.numbers import Array, Number, over_common_denominator, ratio
from separability.arithmetic.rows import HomogeneousRow, Plane, exact_score, scale_of
from separability.arithmetic.signs import scaled
from separability.learners.screen import Screen
from separability.model.convention import Tie, is_right
from separability.model.points import Points

Amount: TypeAlias = Callable[[int, int, HomogeneousRow], Number]
"""The size d of a correction, from the error's numerator and denominator and the integer row."""

_FEW_ROWS = 64  # up to here, floats cost more than they save
_FIRST_LOOK = 64  # rows; each look that finds nothing is three times as long
_BLOCK = 2**16  # numbers


class State(NamedTuple):
    """(weights, -threshold), multiplied by `scale`."""

    plane: Plane
    scale: int

    @classmethod
    def of(cls, weights: "tuple[Number, ...] | list[Number]", threshold: Number) -> "State":
        *plane, scale = over_common_denominator([*weights, -threshold])
        return cls(plane, scale)

    @property
    def weights(self) -> tuple[Number, ...]:
        return tuple(ratio(w, self.scale) for w in self.plane[:-1])

    @property
    def threshold(self) -> Number:
        return ratio(-self.plane[-1], self.scale)

    def moved(self, row: HomogeneousRow, amount: Number) -> "State":
        """Add amount times (x, 1)."""
        below = amount.denominator * scale_of(row)
        scale = lcm(self.scale, below)
        old, new = scale // self.scale, amount.numerator * (scale // below)
        return State([w * old + x * new for w, x in zip(self.plane, row, strict=True)], scale)


class Event(NamedTuple):
    """A correction; or, with no `row`, the end of a pass."""

    state: State
    row: int | None = None
    amount: Number = 0


@dataclass(frozen=True)
class Walk:
    """All that decides a run, so that it can be replayed instead of stored."""

    points: Points
    start: State
    amount: Amount
    tie: Tie
    order: Array | None  # None for a new random order at each pass
    seed: int

    def __iter__(self) -> Iterator[Event]:
        points, state, rng = self.points, self.start, np.random.default_rng(self.seed)
        screen = Screen(points.matrix, points.fires) if len(points) > _FEW_ROWS else None
        fires = points.fires.tolist()
        exact_row = lru_cache(_BLOCK // (points.dimension + 1))(
            lambda i: points.matrix.integer_rows([i])[0]
        )
        while True:
            order = rng.permutation(len(points)) if self.order is None else self.order
            at = 0
            while (at := _next_suspect(screen, state, order, at) if screen else at) < len(order):
                i, at = int(order[at]), at + 1
                score = exact_score(state.plane, row := exact_row(i))
                if not is_right(score, fires[i], self.tie):
                    amount = self.amount(abs(score), state.scale * scale_of(row), row)
                    state = state.moved(row, amount if fires[i] else -amount)
                    yield Event(state, i, amount)
            yield Event(state)


def _next_suspect(screen: Screen, state: State, order: Array, at: int) -> int:
    """The next place in the order whose row floats cannot show to be right."""
    plane, size = scaled(state.plane).astype(np.float32), _FIRST_LOOK
    while at < len(order):
        right = screen.clears(order[at : at + size], plane)
        if not right[first := right.argmin()]:
            return at + int(first)
        at, size = at + size, max(size, min(3 * size, _BLOCK // len(plane)))
    return len(order)
