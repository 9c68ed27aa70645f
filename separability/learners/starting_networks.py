"""The network from which backpropagation starts: the caller's own, or a random one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count, pairwise
from typing import Any

import numpy as np

from separability.arithmetic.numbers import ratio
from separability.learners.setting_up import generator
from separability.model.names import free_letter
from separability.model.nonlinear.network import Network
from separability.model.nonlinear.unit import ACTIVATIONS, Unit
from separability.support import limits
from separability.support.errors import InputError, listed, quoted
from separability.support.validation import in_order, whole_number

_TRAINABLE = [name for name, kind in ACTIVATIONS.items() if not kind.is_threshold]
_RELU_BIAS = ratio(1, 10)  # a random one often leaves a ReLU off on every row, and so for good


def starting_network(
    net: Network | int | Sequence[int],
    inputs: tuple[str, ...],
    outputs: list[str],
    activation: str | None,
    seed: int,
) -> Network:
    """The given network, or a random one of these widths, with `activation` in its hidden units."""
    if activation is not None and activation not in _TRAINABLE:
        raise InputError(
            f"backpropagation cannot use the activation {quoted(activation)}; "
            f"use {', '.join(_TRAINABLE)}"
        )
    if not isinstance(net, Network):
        net = seeded(inputs, net, outputs, seed, activation or "sigmoid")
    if activation:
        net = _with_hidden(net, activation)
    if untrainable := [unit.name for unit in net.units if unit.kind.is_threshold or unit.vetoes]:
        raise InputError(
            f"{listed(untrainable)} cannot be trained by its slope; use sigmoid, tanh or relu"
        )
    return net


def _with_hidden(net: Network, activation: str) -> Network:
    """The network with the same weights, and this activation in every hidden unit."""
    if len(net.units) == len(net.outputs):
        raise InputError(
            "the activation is for hidden units, and this network has none; "
            f"write it into the network, as in 'y = {activation}(x1 + x2)'"
        )
    units = [u if u.name in net.outputs else replace(u, activation=activation) for u in net.units]
    return Network.of(net.inputs, units, net.tie, net.by_place)


def seeded(
    inputs: tuple[str, ...], hidden: Any, outputs: list[str], seed: int, activation: str = "sigmoid"
) -> Network:
    """A random network with sigmoid outputs, and weights in hundredths between -1 and 1."""
    sizes = in_order(hidden, "hidden") if np.iterable(hidden) else [hidden]
    widths = [whole_number(size, "the size of a hidden layer", least=1) for size in sizes]
    limits.check_cells(sum(widths) + len(inputs), 1000 * max(widths, default=1), "the network")
    rng, letter, counter = generator(seed), free_letter("hgu", inputs), count(1)
    layers = [[f"{letter}{next(counter)}" for _ in range(width)] for width in widths]
    last = free_letter("yzos", inputs)
    if len(outputs) == 1:
        outputs = [last]
    elif not all(map(str.isidentifier, outputs)) or set(outputs) & set(chain(inputs, *layers)):
        outputs = [f"{last}{k + 1}" for k in range(len(outputs))]
    layers.append(outputs)
    units = []
    for sources, layer in pairwise([list(inputs), *layers]):
        for name in layer:
            *weights, bias = (ratio(int(k), 100) for k in rng.integers(-100, 101, len(sources) + 1))
            kind = "sigmoid" if layer is outputs else activation
            bias = _RELU_BIAS if kind == "relu" else bias
            units.append(Unit(name, kind, dict(zip(sources, weights, strict=True)), bias))
    return Network.of(inputs, units)
