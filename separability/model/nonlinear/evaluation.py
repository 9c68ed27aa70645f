"""Every unit of a network on every row: exactly, or within proved bounds where it is smooth."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np
lazy from flint import arb, fmpq

from separability.arithmetic.balls import sigmoid, working_at
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number, over_common_denominator, ratio
from separability.arithmetic.signs import sides
from separability.model.convention import Tie, is_right
from separability.model.nonlinear.unit import SMOOTH, Unit
from separability.support.errors import Undecided, quoted

_PRECISIONS = (128, 512, 4096)  # bits


@dataclass
class Evaluation:
    """For each unit, its value on each row, and the side of its level that its sum is on.

    A value is an integer, an exact fraction of FLINT's, or a ball that is sure to hold it.
    """

    values: dict[str, Array] = field(default_factory=dict)
    sides: dict[str, Array] = field(default_factory=dict)

    def shown(self, name: str, row: int) -> Number | float:
        """A unit's value on one row: an exact number, or a float for a ball."""
        return _plain(self.values[name][row])


class _TooClose(Exception):
    """A ball contains the number that it is compared with, so more precision is needed."""


def evaluated(
    units: Sequence[Unit], inputs: tuple[str, ...], matrix: Matrix, tie: Tie, judged: Sequence[str]
) -> Evaluation:
    """Evaluate the units on every row, raising the precision until each sign is certain.

    Threshold units get their `sides`, and so do those that are `judged`.
    """
    smooth = any(unit.activation in SMOOTH for unit in units)
    for precision in _PRECISIONS:
        try:
            with working_at(precision) if smooth else nullcontext():
                return _Pass(inputs, matrix, tie).through(units, judged)
        except _TooClose as trouble:
            name = quoted(trouble.args[0])
    raise Undecided(
        f"undecided: the sum of {name} is too near a tie to tell; move a weight a little"
    )


class _Pass:
    """One forward pass through a network, at the current precision."""

    def __init__(self, inputs: tuple[str, ...], matrix: Matrix, tie: Tie) -> None:
        self.places, self.matrix, self.tie = {n: j for j, n in enumerate(inputs)}, matrix, tie
        self.found = Evaluation()

    def through(self, units: Sequence[Unit], judged: Sequence[str]) -> Evaluation:
        """Evaluate the units in order."""
        for unit in units:
            vetoed = np.zeros(len(self.matrix), bool)
            for source in unit.vetoes:
                vetoed |= _signs(self._column(source), unit.name) > 0
            sums = None if unit.kind.is_threshold else self._sums(unit)
            if sums is None or unit.name in judged:
                self.found.sides[unit.name] = np.where(vetoed, -1, self._sides(unit, sums))
            if sums is None:
                fires = is_right(self.found.sides[unit.name], True, self.tie)
                values = np.where(fires, 1, unit.kind.low).astype(np.int8)
            else:
                values = np.array([_activated(unit.activation, z) for z in sums], dtype=object)
                values[vetoed] = _exact(unit.kind.low)
            self.found.values[unit.name] = values
        return self.found

    def _sides(self, unit: Unit, sums: Array | None) -> Array:
        """The sign of the unit's net input minus its firing level, on each row.

        A unit that reads only inputs, or only threshold units, is a neuron on a matrix.
        """
        sources, values = list(unit.weights), self.found.values
        plane = over_common_denominator([*unit.weights.values(), unit.bias - unit.kind.level])[:-1]
        if sources == list(self.places):
            return sides(self.matrix, plane)
        if all(source in self.places for source in sources):
            columns = np.array([self.places[source] for source in sources], np.intp)
            return sides(self.matrix.select(columns), plane)
        if all(source in values and values[source].dtype != object for source in sources):
            return sides(Matrix(np.column_stack([values[source] for source in sources])), plane)
        return _signs(
            (self._sums(unit) if sums is None else sums) - _exact(unit.kind.level), unit.name
        )

    def _sums(self, unit: Unit) -> Array:
        """The unit's net input on each row, as exact fractions or balls."""
        sums = np.full(len(self.matrix), _exact(unit.bias), dtype=object)
        for source, weight in unit.weights.items():
            if weight:
                sums = sums + self._column(source).astype(object) * _exact(weight)
        return sums

    def _column(self, name: str) -> Array:
        """The values of an earlier unit or of an input, which is made exact on first use."""
        if name not in self.found.values:
            x, scale = self.matrix.select(np.array([self.places[name]])).integers()
            self.found.values[name] = x[:, 0].astype(object) * _exact(Fraction(1, scale))
        return self.found.values[name]


def _exact(value: Number) -> Any:
    """The number as one of FLINT's rationals."""
    return fmpq(value.numerator, value.denominator)


def _signs(values: Array, name: str) -> Array:
    """The sign of each value, or `_TooClose` for the unit `name` if a ball leaves one in doubt."""
    above, below, zero = values > 0, values < 0, values == 0
    if not (above | below | zero).all():
        raise _TooClose(name)
    return np.asarray(above.astype(np.int8) - below)


def _activated(activation: str, z: Any) -> Any:
    """Apply an activation function to a net input: exactly if possible, or else as a ball."""
    if activation == "linear":
        return z
    if activation == "relu":
        return z if z > 0 else _exact(0) if z <= 0 else (z + abs(z)) / 2
    if z == 0:
        return _exact(Fraction(1, 2) if activation == "sigmoid" else 0)
    return sigmoid(arb(z)) if activation == "sigmoid" else arb(z).tanh()


def _plain(value: Any) -> Number | float:
    """One of FLINT's values as a Python number. A ball becomes a float."""
    if hasattr(value, "rad"):
        return float(value)
    return ratio(int(value.p), int(value.q)) if hasattr(value, "q") else int(value)
