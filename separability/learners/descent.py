"""Backpropagation as it is done by hand (Rumelhart, Hinton and Williams, 1986).

Plain gradient descent on half the squared error, one row at a time, in floats.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isfinite
from pathlib import Path

from separability.arithmetic.numbers import Array, approximate, exact
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.support.errors import InputError
from separability.support.progress import announce
from separability.support.showing import Displayable, report_of

_BIAS = ""  # the source of a unit's bias, whose value is always 1

type Weights = dict[str, dict[str, float]]
"""For each unit, the weight of each source. The bias has an empty name."""


@dataclass(frozen=True)
class BackpropStep:
    """One row. `deltas` are the error's derivatives by each unit's sum."""

    epoch: int
    row: int
    targets: dict[str, float]
    sums: dict[str, float]
    values: dict[str, float]  # of the inputs and the units
    error: float
    deltas: dict[str, float]
    before: Weights
    weights: Weights


@dataclass(repr=False)
class Backprop(Displayable):
    """`errors` has each pass's total. `steps` are not kept, but replayed when asked for."""

    start: Network
    X: Array
    targets: Array
    rate: float
    epochs: int
    fixed_bias: bool
    problems: dict[str, Problem] = field(default_factory=dict)  # by output, if it was given any
    network: Network = field(init=False)
    errors: list[float] = field(init=False)

    def __post_init__(self) -> None:
        self.errors, weights = [0.0] * self.epochs, _weights_of(self.start)
        for step in self.replay():
            announce("Training", step.epoch, self.epochs)
            self.errors[step.epoch - 1] += step.error
            weights = step.weights
        announce("Working")
        numbers = [*self.errors, *(w for unit in weights.values() for w in unit.values())]
        if not all(map(isfinite, numbers)):
            raise InputError("the weights grew past any float; lower the rate, or scale the inputs")
        self.network = _network_of(self.start, weights)

    @property
    def problem(self) -> Problem | None:
        return next(iter(self.problems.values())) if len(self.problems) == 1 else None

    @cached_property
    def steps(self) -> list[BackpropStep]:
        return list(self.replay())

    def replay(self) -> Iterator[BackpropStep]:
        net, weights = self.start, _weights_of(self.start)
        rows = list(enumerate(zip(self.X.tolist(), self.targets.tolist(), strict=True)))
        for epoch in range(1, self.epochs + 1):
            for row, (x, wanted) in rows:
                targets = dict(zip(net.outputs, wanted, strict=True))
                sums, values = _forward(net, weights, x)
                misses = [values[name] - target for name, target in targets.items()]
                error = sum(miss * miss for miss in misses) / 2
                deltas = _backward(net, weights, values, targets)
                moved = self._descended(weights, values, deltas)
                yield BackpropStep(epoch, row, targets, sums, values, error, deltas, weights, moved)
                weights = moved

    def _descended(
        self, weights: Weights, values: dict[str, float], deltas: dict[str, float]
    ) -> Weights:
        """w <- w - rate * delta * (the source's value)."""
        pull = values | {_BIAS: 0.0 if self.fixed_bias else 1.0}
        return {
            unit: {source: w - self.rate * deltas[unit] * pull[source] for source, w in own.items()}
            for unit, own in weights.items()
        }

    def __repr__(self) -> str:
        return f"<Backprop: {self.epochs:,} epochs, error {self.errors[-1]:.6g}>"

    def __str__(self) -> str:
        return str(report_of(self))

    def save(self, path: str | Path, lang: str = "en") -> None:
        """Write the run as a document, in the format of the file's extension."""
        report_of(self, lang).save(path)


def _forward(
    net: Network, weights: Weights, x: list[float]
) -> tuple[dict[str, float], dict[str, float]]:
    sums, values = {}, dict(zip(net.inputs, x, strict=True))
    for unit in net.units:
        terms = (w * values[source] if source else w for source, w in weights[unit.name].items())
        sums[unit.name] = sum(terms)
        values[unit.name] = float(unit.kind.in_floats(sums[unit.name]))
    return sums, values


def _backward(
    net: Network, weights: Weights, values: dict[str, float], targets: dict[str, float]
) -> dict[str, float]:
    blame = {name: values[name] - target for name, target in targets.items()}  # dE/da = a - d
    deltas = {}
    for unit in reversed(net.units):
        assert unit.kind.slope
        deltas[unit.name] = blame[unit.name] * unit.kind.slope(values[unit.name])  # dE/dz
        for source, w in weights[unit.name].items():
            blame[source] = blame.get(source, 0.0) + w * deltas[unit.name]  # dE/da = sum of w delta
    return deltas


def _weights_of(net: Network) -> Weights:
    return {
        unit.name: {s: approximate(w) for s, w in (*unit.weights.items(), (_BIAS, unit.bias))}
        for unit in net.units
    }


def _network_of(net: Network, weights: Weights) -> Network:
    units = []
    for unit in net.units:
        own = {source: exact(w) for source, w in weights[unit.name].items()}
        bias = own.pop(_BIAS)
        units.append(replace(unit, weights=own, bias=bias))
    return Network.of(net.inputs, units, net.tie)
