"""The loop that the rules for one neuron share: take the next row, and correct if need be.

The weights are integers over one denominator, so nothing is rounded. On large data, floats skip
the rows that are certainly right.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import lcm
from typing import NamedTuple

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number, over_common_denominator, ratio
from separability.arithmetic.rows import HomogeneousRow, Plane, exact_score, scale_of
from separability.arithmetic.signs import rounding_bound, scaled
from separability.model.convention import Tie, is_right
from separability.model.problems.points import Points

type Amount = Callable[[int, int, HomogeneousRow, bool], Number]
"""How many times (x, 1) to add. It is given sum minus threshold as a numerator and a denominator,
the row, and whether the row must fire."""

_FEW_ROWS = 64  # up to here, floats cost more than they save
_FIRST_LOOK = 64  # rows; each look that finds nothing is three times as long
_BLOCK = 2**16  # numbers that are screened at a time, or cached as exact rows


class State(NamedTuple):
    """A neuron's values during training: (weights, -threshold), as integers over `scale`."""

    plane: Plane
    scale: int

    @classmethod
    def of(cls, weights: tuple[Number, ...] | list[Number], threshold: Number) -> State:
        *plane, scale = over_common_denominator([*weights, -threshold])
        return cls(plane, scale)

    @property
    def weights(self) -> tuple[Number, ...]:
        return tuple(ratio(w, self.scale) for w in self.plane[:-1])

    @property
    def threshold(self) -> Number:
        return ratio(-self.plane[-1], self.scale)

    @property
    def values(self) -> tuple[Number, ...]:
        """The weights, and last the bias."""
        return tuple(ratio(value, self.scale) for value in self.plane)

    def moved(self, row: HomogeneousRow, amount: Number, fixed_bias: bool) -> State:
        """The state after adding amount times (x, 1), or times (x, 0) if the bias is fixed."""
        denominator = amount.denominator * scale_of(row)
        scale = lcm(self.scale, denominator)
        old, new = scale // self.scale, amount.numerator * (scale // denominator)
        plane = [w * old + x * new for w, x in zip(self.plane, row, strict=True)]
        return State([*plane[:-1], self.plane[-1] * old] if fixed_bias else plane, scale)

    def rounded(self, decimals: int) -> State:
        """The state with each value rounded to so many decimal places, if its scale is finer."""
        scale = 10**decimals
        if self.scale <= scale:
            return self
        return State([(2 * w * scale + self.scale) // (2 * self.scale) for w in self.plane], scale)


class Event(NamedTuple):
    """A row that was presented, with the `amount` of its correction; or else the end of a pass."""

    state: State
    row: int | None = None
    amount: Number | None = None


@dataclass(frozen=True)
class Walk:
    """A training loop with all that decides its run, so that it can be replayed instead of stored.

    A row is corrected if it is wrong, or within the `dead_zone`, or if the rule acts `always`.
    """

    points: Points
    start: State
    amount: Amount
    tie: Tie
    order: Array | None  # None for a new random order at each pass
    seed: int
    fixed_bias: bool = False
    dead_zone: Number = 0
    always: bool = False
    decimals: int | None = None  # to which the values are rounded, if they would grow without end

    def orders(self) -> Iterator[Array]:
        """Yield the row indices in their order of presentation, epoch after epoch."""
        rng = np.random.default_rng(self.seed)
        while True:
            yield rng.permutation(len(self.points)) if self.order is None else self.order

    def events(self, every_row: bool = False) -> Iterator[Event]:
        """Train without end, and yield each correction and each end of an epoch.

        Rows that need no correction are yielded only if `every_row` is wanted.
        """
        points, state, fires = self.points, self.start, self.points.fires.tolist()
        skips = len(points) > _FEW_ROWS and not (every_row or self.always or self.dead_zone)
        screen = Screen(points.matrix, points.fires) if skips else None
        exact_row = lru_cache(_BLOCK // (points.dimension + 1))(
            lambda i: points.matrix.integer_rows([i])[0]
        )
        for order in self.orders():
            at = 0
            while (at := _next_suspect(screen, state, order, at) if screen else at) < len(order):
                i, at = int(order[at]), at + 1
                score = exact_score(state.plane, row := exact_row(i))
                denominator = state.scale * scale_of(row)
                if self.always or self._is_wrong(score, denominator, fires[i]):
                    amount = self.amount(score, denominator, row, fires[i])
                    state = state.moved(row, amount, self.fixed_bias)
                    state = state if self.decimals is None else state.rounded(self.decimals)
                    yield Event(state, i, amount)
                elif every_row:
                    yield Event(state, i, None)
            yield Event(state)

    def _is_wrong(self, score: int, denominator: int, fires: bool) -> bool:
        """Whether a row whose net input is score / denominator needs a correction."""
        if self.dead_zone:
            return (score if fires else -score) <= self.dead_zone * denominator
        return not is_right(score, fires, self.tie)

    def output(self, net: Number) -> int:
        """The neuron's output for this net input: 1, -1, or 0 for neither."""
        if self.dead_zone or self.tie == "wrong":
            return (net > self.dead_zone) - (net < -self.dead_zone)
        return 1 if is_right(net, True, self.tie) else -1


def _next_suspect(screen: Screen, state: State, order: Array, at: int) -> int:
    """The next position in the order whose row floats cannot show to be right."""
    plane, size = scaled(state.plane).astype(np.float32), _FIRST_LOOK
    while at < len(order):
        right = screen.clears(order[at : at + size], plane)
        if not right[first := right.argmin()]:
            return at + int(first)
        at, size = at + size, max(size, min(3 * size, _BLOCK // len(plane)))
    return len(order)


class Screen:
    """A float32 filter that skips the rows which are certainly classified right.

    Each row is kept as ±(x, 1) over the sum of its sizes, so one bound covers all rounding.
    """

    def __init__(self, matrix: Matrix, fires: Array) -> None:
        x = matrix.values
        self.rows = np.empty((len(x), matrix.width + 1), np.float32)
        with np.errstate(all="ignore"):
            for span in matrix.spans():
                block = x[span].astype(float, copy=False)
                factor = np.where(fires[span], 1, -1) / (abs(block) @ np.ones(matrix.width) + 1)
                self.rows[span, :-1], self.rows[span, -1] = block * factor[:, None], factor
        # Dividing by the sum and storing the quotient round as three more terms would.
        self.error_bound = sum(rounding_bound(x.dtype, np.float32, matrix.width + 4))

    def clears(self, rows: Array, plane: Array) -> Array:
        """Whether the plane is certainly right on each row. Its entries must be within ±1."""
        return np.asarray(self.rows.take(rows, axis=0).dot(plane) > self.error_bound)
