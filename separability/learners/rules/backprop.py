"""Backpropagation as it is done by hand (Rumelhart, Hinton and Williams, 1986).

It is plain gradient descent, one row at a time, in floats.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, approximate
from separability.learners.gradients import (
    BackpropStep,
    backward,
    descended,
    forward,
    network_of,
    weights_of,
)
from separability.learners.losses import LOSSES, SQUARED_ERROR, Loss
from separability.learners.rule import Rule, Settings
from separability.learners.setting_up import Order, generator, places, positive
from separability.learners.starting_networks import starting_network
from separability.model.answer import as_labels
from separability.model.convention import DELTA_HANDOUT
from separability.model.names import numbered
from separability.model.neuron import rows_of
from separability.model.nonlinear.matching import have_same_rows, matched
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Dataset, Points
from separability.model.problems.problem import Problem
from separability.readers.given import as_problems
from separability.support import limits
from separability.support.errors import InputError, quoted
from separability.support.progress import announce
from separability.support.showing import Displayable, report_of
from separability.support.validation import whole_number

_PRESENTATIONS = 20_000  # of a row, in a run from seeded weights: 5,000 epochs for XOR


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
    loss : Loss
        The loss that was descended. Its `name` is "squared-error" or "cross-entropy".
    order : ndarray or None
        The indices of the rows in each epoch, or None if each epoch shuffles them.
    seed : int
        The seed of those shuffles.

    Attributes
    ----------
    network : Network
        The trained network.
    errors : list of float
        The loss, summed over each epoch.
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
    problems: dict[str, Problem]  # by output, if it was given any
    loss: Loss
    order: Array | None
    seed: int
    network: Network = field(init=False)
    errors: list[float] = field(init=False)

    def __post_init__(self) -> None:
        self.errors, weights = [0.0] * self.epochs, weights_of(self.start)
        for step in self.replay():
            announce("Training", step.epoch, self.epochs)
            self.errors[step.epoch - 1] += step.error
            weights = step.weights
        announce("Working")
        numbers = [*self.errors, *(w for unit in weights.values() for w in unit.values())]
        if not all(map(isfinite, numbers)):
            raise InputError("the weights grew past any float; lower the rate, or scale the inputs")
        self.network = network_of(self.start, weights)

    @property
    def problem(self) -> Problem | None:
        """The problem that was trained on, if there was just one."""
        return next(iter(self.problems.values())) if len(self.problems) == 1 else None

    @cached_property
    def classifications(self) -> dict[str, Problem]:
        """The problem of each output: as given, or as its targets pose it if they are classes."""
        if self.problems:
            return self.problems
        found: dict[str, Problem] = {}
        for name, column in zip(self.start.outputs, self.targets.T, strict=True):
            kind, levels = self.start[name].kind, np.unique(column)
            if len(levels) > 2 or levels[0] < kind.low or levels[-1] > 1:
                return {}
            fires = column > kind.in_floats(float(kind.level))
            found[name] = Points.of(Matrix.of(self.X), fires, self.start.inputs)
        return found

    @property
    def epoch_length(self) -> int:
        """The number of steps in each epoch."""
        return len(self.X if self.order is None else self.order)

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

    def row_name(self, index: int) -> str:
        """Name a row as reports do.

        Parameters
        ----------
        index : int
            The row's index in `X`, which is what a step's `row` holds.

        Returns
        -------
        str
            Its name in the problem, such as ``"01"``, or else its number from 1.
        """
        problem = next(iter(self.problems.values()), None)
        return str(index + 1) if problem is None else problem.row_name(int(problem.rows[index]))

    def replay(self) -> Iterator[BackpropStep]:
        """Run the training again from the start.

        Yields
        ------
        BackpropStep
            One row's `sums`, `values`, `error`, `deltas` and `gradients`, and the new `weights`.
        """
        net, weights, rng = self.start, weights_of(self.start), generator(self.seed)
        x, wanted = self.X.tolist(), self.targets.tolist()
        for epoch in range(1, self.epochs + 1):
            for row in (rng.permutation(len(x)) if self.order is None else self.order).tolist():
                targets = dict(zip(net.outputs, wanted[row], strict=True))
                sums, values = forward(net, weights, x[row])
                error = sum(self.loss.value(sums[y], values[y], d) for y, d in targets.items())
                deltas = backward(net, weights, values, targets, self.loss)
                moved = descended(weights, values, deltas, self.rate, self.fixed_bias)
                yield BackpropStep(epoch, row, targets, sums, values, error, deltas, weights, moved)
                weights = moved

    def networks_after(self, counts: Iterable[int]) -> dict[int, Network]:
        """Recover the network at several moments of the run, in one replay.

        Parameters
        ----------
        counts : iterable of int
            Numbers of steps. An epoch has `epoch_length` of them, and 0 is the start.

        Returns
        -------
        dict of int to Network
            The network after each number of steps that the run reached, in order.
        """
        wanted = {whole_number(steps, "a number of steps") for steps in counts}
        history = chain([weights_of(self.start)], (step.weights for step in self.replay()))
        moments = enumerate(islice(history, max(wanted, default=0) + 1))
        return {k: network_of(self.start, weights) for k, weights in moments if k in wanted}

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


def backprop(
    net: Network | str | int | Sequence[int],
    X: Any,
    targets: Any = None,
    *,
    loss: str = SQUARED_ERROR.name,
    activation: str | None = None,
    order: Order = "table",
    rate: object = 0.5,
    epochs: int | None = None,
    fixed_bias: bool = False,
    seed: int = 0,
) -> Backprop:
    """Train a network by backpropagation, as it is done by hand.

    This is gradient descent [1]_, in floats, with an update after each row. To fit data quickly,
    use `train_mlp`.

    Parameters
    ----------
    net : Network, str, int or sequence of int
        The starting network or its text; or the sizes of the hidden layers of a random network with
        sigmoid outputs.
    X : array-like or ProblemLike
        The rows, with `targets` beside them; or a whole problem, such as ``"xor"``.
    targets : array-like of shape (n_samples,) or (n_samples, n_outputs), optional
        The number that each output should give on each row.
    loss : {"squared-error", "cross-entropy"}, default "squared-error"
        Half the squared error, or the binary cross-entropy, summed over the outputs. The
        cross-entropy needs sigmoid outputs, and targets from 0 to 1.
    activation : {"sigmoid", "tanh", "relu", "linear"}, optional
        The activation of every hidden unit. By default a given network keeps its own, and a random
        one has sigmoids.
    order : "table", "random" or sequence of int or str, default "table"
        The rows of each epoch: as given, shuffled anew, or listed by number (from 0) or by name.
    rate : number, default 0.5
        The learning rate, which must be positive.
    epochs : int, optional
        The number of epochs. By default a given network gets one, and a random one gets enough to
        see about 20,000 rows, up to 5,000 epochs.
    fixed_bias : bool, default False
        Whether the biases keep their starting values.
    seed : int, default 0
        The seed of a random network's weights, and of a random order.

    Returns
    -------
    Backprop
        The run: `network` is the trained network, `errors` has each epoch's total loss, and
        `steps` has each row's forward pass, backward pass and `gradients`.

    Raises
    ------
    InputError
        If the shapes do not match, a unit is a threshold unit, the loss does not suit the outputs
        or the targets, or the weights overflow.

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
    >>> sep.backprop("y = sigmoid(x1 - 2)", X, [1], loss="cross-entropy").steps[0].gradients
    {'y': {'x1': -1.0, '': -0.5}}
    """
    net = Network.parse(net) if isinstance(net, str) else net
    given, chosen = net if isinstance(net, Network) else None, LOSSES[loss]
    if isinstance(X, Dataset) and len(X.classes) > 2:
        X = {name: X.against_rest(name) for name in X.classes}
    problems = as_problems(X) if targets is None else {}
    if problems:
        rows = next(iter(problems.values()))
        start = starting_network(net, rows.inputs, list(problems), activation, seed)
        problems = matched(problems, start := start.on(rows.inputs))
        x, wanted = rows.points.matrix.floats(), _targets_of(problems, start)
    else:
        x, wanted = _examples(X, targets, given)
        rows = Points.of(Matrix.of(x), np.zeros(len(x), bool), numbered(x.shape[1]))  # to order
        names = [f"y{k + 1}" for k in range(wanted.shape[1])]
        start = starting_network(net, rows.inputs, names, activation, seed)
    if chosen.of_probabilities:
        _check_probabilities(start, wanted)
    if epochs is None:
        epochs = 1 if given else max(1, _PRESENTATIONS // max(4, len(x)))
    step, passes = positive(rate, "learning rate"), whole_number(epochs, "epochs", least=1)
    limits.check_cells(passes, 100, "the run")
    indices = places(rows, order)
    return Backprop(
        start, x, wanted, approximate(step), passes, fixed_bias, problems, chosen, indices, seed
    )


def _check_probabilities(net: Network, targets: Array) -> None:
    """Refuse outputs and targets that are not probabilities, and so have no cross-entropy."""
    if unsuited := [net[name] for name in net.outputs if net[name].activation != "sigmoid"]:
        raise InputError(
            f"the cross-entropy needs sigmoid outputs, and {quoted(unsuited[0].name)} is "
            f"{unsuited[0].activation}; make it a sigmoid, or use the loss 'squared-error'"
        )
    if len(outside := np.argwhere((targets < 0) | (targets > 1))):
        row, column = outside[0]
        raise InputError(
            f"the cross-entropy needs targets from 0 to 1, and row {row + 1:,} has "
            f"{targets[row, column]}; code the classes as 0 and 1, or use the loss 'squared-error'"
        )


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


def _run(subject: Any, settings: Settings) -> Backprop:
    """Run backpropagation for `train`. A given network gets one epoch, as in a textbook."""
    if settings.network and settings.hidden:
        raise InputError("give --network or --hidden, not both")
    net = settings.network or settings.hidden or 2
    rows, targets = subject if isinstance(subject, tuple) else (subject, None)
    return backprop(net, rows, targets, **settings.given(*_SETTINGS, "seed"))


_SETTINGS = ("loss", "activation", "order", "rate", "epochs", "fixed_bias")
_TAKES = frozenset({*_SETTINGS, "network", "hidden", "inputs", "targets", "animate"})
BACKPROP = Rule(_run, _TAKES, DELTA_HANDOUT)
