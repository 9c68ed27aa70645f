"""The evidence that no neuron will do."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from separability.arithmetic.numbers import Array, Number, digits
from separability.model.problem import Problem
from separability.support.errors import InputError


@dataclass(frozen=True, slots=True, repr=False)
class Proof:
    """Rows whose inequalities, each taken so many times, add up to 0 > 0."""

    multipliers: Mapping[int, int]

    def __post_init__(self) -> None:
        if not hasattr(self.multipliers, "items"):
            raise InputError("a proof takes a dict of each row's multiplier, such as {0: 1, 3: 1}")
        plain = {_plain(row): _plain(times) for row, times in self.multipliers.items()}
        object.__setattr__(self, "multipliers", plain)

    def __repr__(self) -> str:
        pairs = ", ".join(f"{row}: {digits(times)}" for row, times in self.multipliers.items())
        return f"Proof(multipliers={{{pairs}}})"

    @property
    def rows(self) -> list[int]:
        return sorted(self.multipliers)

    def by_place(self, rows: Array) -> "Proof":
        """With each row numbered by its place among these."""
        places = rows.searchsorted(list(self.multipliers)).tolist()
        return Proof(dict(zip(places, self.multipliers.values(), strict=True)))

    def by_number(self, rows: Array) -> "Proof":
        """The way back from `by_place`: a proof about some rows is one about the whole problem."""
        return Proof({int(rows[place]): times for place, times in self.multipliers.items()})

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
