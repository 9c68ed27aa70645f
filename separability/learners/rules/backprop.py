"""Backpropagation as it is done by hand (Rumelhart, Hinton and Williams, 1986).

It is plain gradient descent on half the squared error, one row at a time, in floats.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count, pairwise
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, approximate, exact, ratio
from separability.learners.rule import Rule, Settings
from separability.learners.setting_up import generator, positive
from separability.model.answer import as_labels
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
from separability.support.progress import announce
from separability.support.showing import Displayable, report_of
from separability.support.validation import in_order, whole_number

_BIAS = ""  # the source of a unit's bias, whose value is always 1

type Weights = dict[str, dict[str, float]]
"""For each unit, the weight of each source. The bias has an empty name."""
_PRESENTATIONS = 20_000  # of a row, in a run from seeded weights: 5,000 epochs for XOR


@dataclass(frozen=True)
class BackpropStep:
    """One row's forward pass, backward pass and update.

    `deltas` are the error's derivatives by each unit's net input.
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


@dataclass(repr=False)
class Backprop(Displayable):
    """A run of backpropagation, as `backprop` returns it.

    Parameters
    ----------
    start : Network
        The network before training.
    X, targets : ndarray
        The training rows and their targets.
    rate : float
        The learning rate.
    epochs : int
        The number of epochs.
    fixed_bias : bool
        Whether the biases kept their starting values.
    problems : dict of str to Problem
        The problem of each output, if problems were given.

    Attributes
    ----------
    network : Network
        The trained network.
    errors : list of float
        Half the squared error, summed over each epoch.
    steps : list of BackpropStep
        Each row's step, replayed when first asked for.
    problem : Problem or None
        The problem that was trained on, if there was just one.

    Examples
    --------
    >>> import separability as sep
    >>> sep.backprop("y = 0.5 x1", [[2]], [3], rate=0.1).errors
    [2.0]
    """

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
        """The problem that was trained on, if there was just one."""
        return next(iter(self.problems.values())) if len(self.problems) == 1 else None

    @cached_property
    def steps(self) -> list[BackpropStep]:
        return list(self.replay())

    def predict(self, X: Any) -> Array:
        """Predict the class of each row with the trained network.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows, as an array or a data frame.

        Returns
        -------
        ndarray
            Whether the output fires on each row, as the problem's own labels if it has any.
        """
        return as_labels(self.problem, self.network.predict(X))

    def replay(self) -> Iterator[BackpropStep]:
        """Run the training again from the start.

        Yields
        ------
        BackpropStep
            One row's `sums`, `values`, `error` and `deltas`, and the new `weights`.
        """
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
        """The weights after a gradient step: w <- w - rate * delta * (the source's value)."""
        source_values = values | {_BIAS: 0.0 if self.fixed_bias else 1.0}
        return {
            unit: {
                source: w - self.rate * deltas[unit] * source_values[source]
                for source, w in own.items()
            }
            for unit, own in weights.items()
        }

    def __repr__(self) -> str:
        return f"<Backprop: {self.epochs:,} epochs, error {self.errors[-1]:.6g}>"

    def __str__(self) -> str:
        return str(report_of(self))

    def save(self, path: str | Path, lang: str = "en") -> None:
        """Write the run as a document.

        Parameters
        ----------
        path : str or Path
            The file to write, ending in .txt, .md, .tex, .html or .pdf.
        lang : {"en", "es"}, default "en"
            The language of the text.
        """
        report_of(self, lang).save(path)


def _forward(
    net: Network, weights: Weights, x: list[float]
) -> tuple[dict[str, float], dict[str, float]]:
    """The forward pass on one row: each unit's net input, and each input's and unit's value."""
    sums, values = {}, dict(zip(net.inputs, x, strict=True))
    for unit in net.units:
        terms = (w * values[source] if source else w for source, w in weights[unit.name].items())
        sums[unit.name] = sum(terms)
        values[unit.name] = float(unit.kind.in_floats(sums[unit.name]))
    return sums, values


def _backward(
    net: Network, weights: Weights, values: dict[str, float], targets: dict[str, float]
) -> dict[str, float]:
    """The backward pass: the error's derivative by each unit's net input."""
    gradients = {name: values[name] - target for name, target in targets.items()}  # dE/da = a - d
    deltas = {}
    for unit in reversed(net.units):
        assert unit.kind.slope
        deltas[unit.name] = gradients[unit.name] * unit.kind.slope(values[unit.name])  # dE/dz
        for source, w in weights[unit.name].items():
            gradients[source] = (
                gradients.get(source, 0.0) + w * deltas[unit.name]
            )  # dE/da = sum of w delta
    return deltas


def _weights_of(net: Network) -> Weights:
    """The network's weights and biases as floats."""
    return {
        unit.name: {s: approximate(w) for s, w in (*unit.weights.items(), (_BIAS, unit.bias))}
        for unit in net.units
    }


def _network_of(net: Network, weights: Weights) -> Network:
    """The same architecture with these weights and biases."""
    units = []
    for unit in net.units:
        own = {source: exact(w) for source, w in weights[unit.name].items()}
        bias = own.pop(_BIAS)
        units.append(replace(unit, weights=own, bias=bias))
    return Network.of(net.inputs, units, net.tie)


def backprop(
    net: Network | str | int | Sequence[int],
    X: Any,
    targets: Any = None,
    *,
    rate: object = 0.5,
    epochs: int | None = None,
    fixed_bias: bool = False,
    seed: int = 0,
) -> Backprop:
    """Train a network by backpropagation, as it is done by hand.

    This is gradient descent on half the squared error [1]_, in floats, with an update after each
    row and the rows in order. To fit data quickly, use `train_mlp`.

    Parameters
    ----------
    net : Network, str, int or sequence of int
        The starting network or its text; or the sizes of the hidden layers of a random network of
        sigmoid units.
    X : array-like or ProblemLike
        The rows, with `targets` beside them; or a whole problem, such as ``"xor"``.
    targets : array-like of shape (n_samples,) or (n_samples, n_outputs), optional
        The number that each output should give on each row.
    rate : number, default 0.5
        The learning rate, which must be positive.
    epochs : int, optional
        The number of epochs. By default a given network gets one, and a random one gets enough to
        see about 20,000 rows, up to 5,000 epochs.
    fixed_bias : bool, default False
        Whether the biases keep their starting values.
    seed : int, default 0
        The seed of a random network's weights.

    Returns
    -------
    Backprop
        The run: `network` is the trained network, `errors` has each epoch's total error, and
        `steps` has each row's forward and backward pass.

    Raises
    ------
    InputError
        If the shapes do not match, a unit is a threshold unit, or the weights overflow.

    References
    ----------
    .. [1] D. E. Rumelhart, G. E. Hinton and R. J. Williams, "Learning representations by back-
       propagating errors", Nature 323, 1986.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[2]], [3]
    >>> sep.backprop("y = 0.5 x1", X, y, rate=0.1).network
    Network.parse('y = 0.9 x1 + 0.2')
    """
    net = Network.parse(net) if isinstance(net, str) else net
    is_given = isinstance(net, Network)
    if isinstance(X, Dataset) and len(X.classes) > 2:
        X = {name: X.against_rest(name) for name in X.classes}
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
    if untrainable := [unit.name for unit in net.units if unit.kind.is_threshold or unit.vetoes]:
        raise InputError(
            f"{listed(untrainable)} cannot be trained by its slope; use sigmoid, tanh or relu"
        )
    if epochs is None:
        epochs = 1 if is_given else max(1, _PRESENTATIONS // max(4, len(x)))
    step, passes = positive(rate, "learning rate"), whole_number(epochs, "epochs", least=1)
    limits.check_cells(passes, 100, "the run")
    return Backprop(net, x, wanted, approximate(step), passes, fixed_bias, problems)


def _examples(X: Any, targets: Any, net: Network | None) -> tuple[Array, Array]:
    """The caller's inputs and targets as float arrays, checked to match in shape."""
    x = (rows_of(X, net.inputs) if net else Matrix.of(X)).floats()
    wanted = Matrix.of(targets).floats()
    wanted = wanted.T if len(x) == 1 and wanted.shape[1] == 1 else wanted
    outputs = len(net.outputs) if net else wanted.shape[1]
    if wanted.shape != (len(x), outputs):
        raise InputError(f"give {outputs} target(s) for each of the {len(x):,} row(s)")
    return x, wanted


def _targets_of(problems: dict[str, Problem], net: Network) -> Array:
    """A column of targets for each output: 1 to fire, and otherwise the unit's lowest value."""
    if set(problems) != set(net.outputs) or not have_same_rows(problems.values()):
        raise InputError("every output of the network needs a target on the same rows")
    columns = [np.where(problems[o].points.fires, 1.0, net[o].kind.low) for o in net.outputs]
    return np.column_stack(columns)


def seeded(inputs: tuple[str, ...], hidden: Any, outputs: list[str], seed: int) -> Network:
    """A random network of sigmoid layers, with weights in hundredths between -1 and 1."""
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
    """Run backpropagation for `train`. A given network gets one epoch, as in a textbook."""
    net = settings.network or settings.hidden or 2
    rows, targets = subject if isinstance(subject, tuple) else (subject, None)
    return backprop(net, rows, targets, **settings.given("rate", "epochs", "fixed_bias", "seed"))


_TAKES = frozenset({"network", "hidden", "rate", "epochs", "fixed_bias", "inputs", "targets"})
BACKPROP = Rule(_run, _TAKES, DELTA_HANDOUT)
