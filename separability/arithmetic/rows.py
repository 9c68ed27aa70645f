"""Points and planes in integers, so that a side of a plane is the sign of one product."""

from operator import mul
from typing import NewType

from separability.arithmetic.numbers import Number, over_common_denominator

HomogeneousRow = NewType("HomogeneousRow", list[int])
"""s (x, 1) for a point x. The last entry is the scale s, which makes the others whole.

A *signed* row has a negative scale if it must not fire. A plane is then right on it just when
their product is positive.
"""

type Plane = list[int]
"""The weights, and last the bias."""


def homogeneous(point: list[Number] | tuple[Number, ...]) -> HomogeneousRow:
    """The point in integer homogeneous coordinates."""
    return HomogeneousRow(over_common_denominator(point))


def scale_of(row: HomogeneousRow) -> int:
    return row[-1]


def signed(row: HomogeneousRow, fires: bool) -> HomogeneousRow:
    """The row, negated if it must not fire, so that a right plane scores above 0 on it."""
    return row if fires else HomogeneousRow([-value for value in row])


def exact_score(plane: Plane, row: list[int]) -> int:
    """The dot product of a plane and a row, in integers."""
    return int(sum(map(mul, plane, row, strict=False)))
