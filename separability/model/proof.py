"""The evidence that no neuron will do."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from separability.arithmetic.numbers import Array, Number
from separability.model.problems.problem import Problem
from separability.support.errors import InputError

_SHORT, _SHOWN = 2**256, 64  # the size of a multiplier, and the rows, that a repr writes out


class Pending:
    """Work that is done at most once, for all the copies of a proof."""

    def __init__(self, work: Callable[[], Sequence[int]]) -> None:
        self._work = work

    @cached_property
    def values(self) -> Sequence[int]:
        return self._work()


class Long(Mapping[int, int]):
    """Each row's multiplier. They are worked out when the first is asked for.

    The checker can prove that they exist without them, if it is told some that are `fixed`: one
    for each row, and 0 for those that must be solved for.
    """

    def __init__(self, rows: Sequence[int], pending: Pending, fixed: Sequence[int] = ()) -> None:
        self.places = {row: place for place, row in enumerate(rows)}
        self.pending, self.fixed = pending, fixed

    def on(self, rows: Sequence[int]) -> Long:
        """With other numbers for the same rows."""
        return Long(rows, self.pending, self.fixed)

    def __getitem__(self, row: int) -> int:
        place = self.places[row]
        return self.pending.values[place]

    def __contains__(self, row: object) -> bool:
        return row in self.places

    def __iter__(self) -> Iterator[int]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)

    def __repr__(self) -> str:
        return f"<long multipliers for {len(self):,} rows>"


@dataclass(frozen=True, slots=True, repr=False)
class Proof:
    """Rows whose inequalities, each taken so many times, add up to 0 > 0."""

    multipliers: Mapping[int, int]

    def __post_init__(self) -> None:
        if isinstance(self.multipliers, Long):
            return
        if not hasattr(self.multipliers, "items"):
            raise InputError("a proof takes a dict of each row's multiplier, such as {0: 1, 3: 1}")
        plain: Mapping[int, int] = {
            _plain(row): _plain(times) for row, times in self.multipliers.items()
        }
        if any(type(times) is int and times > _SHORT for times in plain.values()):
            plain = Long(list(plain), Pending(partial(list, list(plain.values()))))
        object.__setattr__(self, "multipliers", plain)

    def __repr__(self) -> str:
        if self.is_long or len(self.multipliers) > _SHOWN:
            return f"<Proof on {len(self.multipliers):,} rows>"
        return f"Proof(multipliers={self.multipliers})"

    @property
    def is_long(self) -> bool:
        """If so, it may take long to work out the multipliers."""
        return isinstance(self.multipliers, Long)

    @property
    def rows(self) -> list[int]:
        return sorted(self.multipliers)

    def by_place(self, rows: Array) -> Proof:
        """With each row numbered by its place among these."""
        return self._on(rows.searchsorted(list(self.multipliers)).tolist())

    def by_number(self, rows: Array) -> Proof:
        """The way back from `by_place`: a proof about some rows is one about the whole problem."""
        return self._on([int(rows[place]) for place in self.multipliers])

    def _on(self, rows: list[int]) -> Proof:
        if isinstance(self.multipliers, Long):
            return Proof(self.multipliers.on(rows))
        return Proof(dict(zip(rows, self.multipliers.values(), strict=True)))

    def shares(self) -> dict[int, Fraction]:
        """Each row's part in the average of its class."""
        total = sum(self.multipliers.values())
        return {row: Fraction(2 * self.multipliers[row], total) for row in self.rows}

    def shared_point(self, problem: Problem, columns: int) -> list[Number]:
        """The first coordinates of the average, which is the same for both classes."""
        firing = [(problem.point(r), t) for r, t in self.multipliers.items() if problem.label(r)]
        total = sum(times for _, times in firing)
        return [
            Fraction(sum(times * point[j] for point, times in firing), total)
            for j in range(min(columns, problem.dimension))
        ]


def _plain(value: int) -> int:
    return value if type(value) is int or not isinstance(value, np.integer) else int(value)
