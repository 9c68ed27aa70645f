"""`backprop`: a network and its examples, for gradient descent by hand."""

from collections.abc import Sequence
from itertools import chain, count, pairwise
from typing import Any

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, approximate, ratio
from separability.learners.descent import Backprop
from separability.learners.rule import Rule, Settings
from separability.learners.setting_up import generator, positive
from separability.model.convention import DELTA_HANDOUT
from separability.model.names import free_letter, numbered
from separability.model.neuron import rows_of
from separability.model.nonlinear.matching import have_same_rows, matched
from separability.model.nonlinear.network import Network
from separability.model.nonlinear.unit import Unit
from separability.model.problems.points import Dataset
from separability.model.problems.problem import Problem
from separability.readers.given import as_problems
from separability.support import limits
from separability.support.errors import InputError, listed
from separability.support.validation import in_order, whole_number

_DEFAULT_EPOCHS = 5_000  # of the command's run from seeded weights, on four rows


def backprop(
    net: Network | str | int | Sequence[int],
    X: Any,
    targets: Any = None,
    rate: object = 0.5,
    epochs: int = 1,
    fixed_bias: bool = False,
    seed: int = 0,
) -> Backprop:
    """Train by plain gradient descent on half the squared error, taking the rows in order.

    `net` is a network or its text; or the sizes of hidden layers of sigmoids, whose weights are
    drawn by `seed`. X has a row of `targets` for each row, or else is a problem.

    >>> backprop("y = 0.5 x1", [[2]], [[3]], rate=0.1).network
    Network.parse('y = 0.9 x1 + 0.2')
    """
    net = Network.parse(net) if isinstance(net, str) else net
    problems = as_problems(X) if targets is None else {}
    if problems:
        points = next(iter(problems.values())).points
        net = net if isinstance(net, Network) else seeded(points.inputs, net, list(problems), seed)
        problems = matched(problems, net := net.on(points.inputs))
        x, wanted = points.matrix.floats(), _targets_of(problems, net)
    else:
        x, wanted = _examples(X, targets, net if isinstance(net, Network) else None)
        names = [f"y{k + 1}" for k in range(wanted.shape[1])]
        net = net if isinstance(net, Network) else seeded(numbered(x.shape[1]), net, names, seed)
    if rigid := [unit.name for unit in net.units if unit.kind.is_threshold or unit.vetoes]:
        raise InputError(
            f"{listed(rigid)} cannot be trained by its slope; use sigmoid, tanh or relu"
        )
    step, passes = positive(rate, "learning rate"), whole_number(epochs, "epochs", least=1)
    limits.check_cells(passes, 100, "the run")
    return Backprop(net, x, wanted, approximate(step), passes, fixed_bias, problems)


def _examples(X: Any, targets: Any, net: Network | None) -> tuple[Array, Array]:
    x = (rows_of(X, net.inputs) if net else Matrix.of(X)).floats()
    wanted = Matrix.of(targets).floats()
    wanted = wanted.T if len(x) == 1 and wanted.shape[1] == 1 else wanted
    outputs = len(net.outputs) if net else wanted.shape[1]
    if wanted.shape != (len(x), outputs):
        raise InputError(f"give {outputs} target(s) for each of the {len(x):,} row(s)")
    return x, wanted


def _targets_of(problems: dict[str, Problem], net: Network) -> Array:
    """1 to fire, and otherwise the unit's lowest value."""
    if set(problems) != set(net.outputs) or not have_same_rows(problems.values()):
        raise InputError("every output of the network needs a target on the same rows")
    columns = [np.where(problems[o].points.fires, 1.0, net[o].kind.low) for o in net.outputs]
    return np.column_stack(columns)


def seeded(inputs: tuple[str, ...], hidden: Any, outputs: list[str], seed: int) -> Network:
    """Layers of sigmoids, with weights in hundredths between -1 and 1."""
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
            units.append(Unit(name, "sigmoid", dict(zip(sources, weights, strict=True)), bias))
    return Network.of(inputs, units)


def _run(subject: Any, settings: Settings) -> Backprop:
    """Given weights are followed for one pass, as a textbook does."""
    net = settings.network or settings.hidden or 2
    rows, targets = subject if isinstance(subject, tuple) else (subject, None)
    if isinstance(rows, Dataset):
        rows = {name: rows.against_rest(name) for name in rows.classes}
    size = len(next(iter(as_problems(rows).values()))) if targets is None else 1
    epochs = settings.epochs or (
        1 if settings.network else max(1, 4 * _DEFAULT_EPOCHS // max(4, size))
    )
    given = settings.given("rate", "fixed_bias", "seed")
    return backprop(net, rows, targets, epochs=epochs, **given)


_TAKES = frozenset({"network", "hidden", "rate", "epochs", "fixed_bias", "inputs", "targets"})
RECORD = Rule(_run, _TAKES, DELTA_HANDOUT)
