"""One step of backpropagation on one row, in floats: forward, backward, and down the gradient."""

from dataclasses import dataclass, replace

from separability.arithmetic.numbers import approximate, exact
from separability.learners.losses import Loss
from separability.model.nonlinear.network import Network

BIAS = ""  # the source of a unit's bias, whose value is always 1

type Weights = dict[str, dict[str, float]]
"""For each unit, the weight of each source. The bias has an empty name."""


@dataclass(frozen=True)
class BackpropStep:
    """One row's forward pass, backward pass and update.

    `error` is the row's loss, and `deltas` are its derivatives by each unit's net input.
    """

    epoch: int
    row: int
    targets: dict[str, float]
    sums: dict[str, float]
    values: dict[str, float]  # of the inputs and the units
    error: float
    deltas: dict[str, float]
    before: Weights
    weights: Weights

    @property
    def gradients(self) -> Weights:
        """The loss's derivative by each weight and bias, laid out as `weights` is."""
        values = self.values | {BIAS: 1.0}
        return {
            unit: {source: self.deltas[unit] * values[source] for source in own}
            for unit, own in self.before.items()
        }


def forward(
    net: Network, weights: Weights, x: list[float]
) -> tuple[dict[str, float], dict[str, float]]:
    """The forward pass on one row: each unit's net input, and each input's and unit's value."""
    sums, values = {}, dict(zip(net.inputs, x, strict=True))
    for unit in net.units:
        terms = (w * values[source] if source else w for source, w in weights[unit.name].items())
        sums[unit.name] = sum(terms)
        values[unit.name] = float(unit.kind.in_floats(sums[unit.name]))
    return sums, values


def backward(
    net: Network, weights: Weights, values: dict[str, float], targets: dict[str, float], loss: Loss
) -> dict[str, float]:
    """The backward pass: the loss's derivative by each unit's net input."""
    deltas, by_value = {}, dict[str, float]()  # dE/dz, and dE/da = the sum of w delta downstream
    for unit in reversed(net.units):
        assert unit.kind.slope
        name, slope = unit.name, unit.kind.slope(values[unit.name])
        if name in targets:
            deltas[name] = loss.delta(values[name], targets[name], slope)
        else:
            deltas[name] = by_value[name] * slope
        for source, w in weights[name].items():
            by_value[source] = by_value.get(source, 0.0) + w * deltas[name]
    return deltas


def descended(
    weights: Weights,
    values: dict[str, float],
    deltas: dict[str, float],
    rate: float,
    fixed_bias: bool,
) -> Weights:
    """The weights after a gradient step: w <- w - rate * delta * (the source's value)."""
    source_values = values | {BIAS: 0.0 if fixed_bias else 1.0}
    return {
        unit: {source: w - rate * deltas[unit] * source_values[source] for source, w in own.items()}
        for unit, own in weights.items()
    }


def weights_of(net: Network) -> Weights:
    """The network's weights and biases as floats."""
    return {
        unit.name: {s: approximate(w) for s, w in (*unit.weights.items(), (BIAS, unit.bias))}
        for unit in net.units
    }


def network_of(net: Network, weights: Weights) -> Network:
    """The same architecture with these weights and biases."""
    units = []
    for unit in net.units:
        own = {source: exact(w) for source, w in weights[unit.name].items()}
        bias = own.pop(BIAS)
        units.append(replace(unit, weights=own, bias=bias))
    return Network.of(net.inputs, units, net.tie)
