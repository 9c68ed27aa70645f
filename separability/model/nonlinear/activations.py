"""What a unit does to its weighted sum z."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Number


@dataclass(frozen=True)
class Activation:
    """A unit counts as firing where z is above its `level`, and gives `low` when it is vetoed.

    A smooth one has a `slope` in terms of its value a, which `slope_text` writes out.
    """

    in_floats: Callable[[Any], Any]
    low: int
    level: Number = 0
    slope: Callable[[float], float] | None = None
    slope_text: str = ""

    @property
    def is_threshold(self) -> bool:
        return self.slope is None


_HALF = Fraction(1, 2)
ACTIVATIONS = {
    "step": Activation(lambda z: 1.0 * (z > 0), 0),
    "sign": Activation(lambda z: 2.0 * (z > 0) - 1, -1),
    "linear": Activation(lambda z: z, 0, _HALF, lambda a: 1, "1"),
    "relu": Activation(lambda z: z * (z > 0), 0, _HALF, lambda a: float(a > 0), "[a > 0]"),
    "sigmoid": Activation(
        lambda z: 0.5 + 0.5 * np.tanh(z / 2), 0, 0, lambda a: a * (1 - a), "a·(1 − a)"
    ),
    "tanh": Activation(np.tanh, -1, 0, lambda a: 1 - a * a, "(1 − a·a)"),
}
SMOOTH = ("sigmoid", "tanh")  # their values are irrational
