"""A multilayer perceptron, trained by Adam until every row is right, with restarts when stuck.

The hidden layers are tanh, the outputs are logistic, and the loss is the cross-entropy.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log
from typing import Any

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.learners.layers import MEAN_DECAY, SQUARE_DECAY, Adam, Layers, logistic, loss
from separability.learners.rule import Rule, Settings
from separability.learners.setting_up import generator
from separability.model.answer import as_labels
from separability.model.convention import DELTA_HANDOUT
from separability.model.names import input_names
from separability.model.neuron import rows_of
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Dataset, detached
from separability.model.problems.problem import Problem
from separability.readers import frames
from separability.readers.given import Labelling, ProblemLike, as_problem, as_subject
from separability.support.errors import InputError
from separability.support.progress import announce
from separability.support.showing import Displayable, report_of
from separability.support.validation import in_order, whole_number

MAX_STEPS = 20_000
_WIDEST = 128  # units, up to which a restart doubles the hidden layer
_MOST_WEIGHTS = 10**7  # a larger network is refused
_FULL_BATCH = 512  # rows, up to which each step uses them all
_BATCH = 256  # rows in a mini-batch, past that
_PATIENCE, _PROGRESS = 150, 0.9  # within so many steps, the loss must fall to this share
_CONFIDENCE = 0.9  # of every output, so that the printed values read as 0s and 1s
_TINY_TABLE = 16  # rows; so few are sooner learned by starting again than by slowing down
_RATE, _BATCH_RATE = 0.6, 0.15  # each over the square root of the widest layer


@dataclass(repr=False)
class MLP(Displayable):
    """A trained multilayer perceptron, as `train_mlp` returns it.

    Parameters
    ----------
    net : Layers
        The weights and biases, on standardised inputs.
    inputs : tuple of str
        The names of the inputs.
    centre, spread : ndarray
        The mean and standard deviation by which each input is standardised.
    losses : list of float
        The loss at each epoch of the attempt that was kept.
    attempts, steps : int
        The numbers of attempts and of gradient steps, in all.
    rate : float
        The initial learning rate.
    wrong_rows : list of int
        The training rows that it misclassifies.
    problem : Problem or None
        The problem that it was trained on, if that had two classes.
    classes : tuple
        The class of each output, if it has one for each class.

    Attributes
    ----------
    converged : bool
        Whether `wrong_rows` is empty.
    hidden : tuple of int
        The size of each hidden layer.
    layers : list of tuple of ndarray
        Each layer's weights and biases, on the inputs as given.
    network : Network
        The same weights as a `Network`.
    settings : dict
        Adam's learning rate and decay rates.

    Examples
    --------
    >>> import separability as sep
    >>> sep.train_mlp("xor").converged
    True
    """

    net: Layers
    inputs: tuple[str, ...]
    centre: Array
    spread: Array
    losses: list[float]
    attempts: int
    steps: int
    rate: float
    wrong_rows: list[int] = field(default_factory=list)
    problem: Problem | None = None
    classes: tuple[object, ...] = ()

    @classmethod
    def fit(
        cls,
        X: Any,
        targets: Any,
        hidden: int | Sequence[int] | None = None,
        seed: int = 0,
        confidence: float = 0.6,
        max_steps: int = MAX_STEPS,
    ) -> MLP:
        """Train a new network on targets of 0 and 1. For class labels, use `train_mlp`.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows, as an array or a data frame.
        targets : array-like of shape (n_samples,) or (n_samples, n_outputs)
            The target of each output, 0 or 1.
        hidden : int or sequence of int, optional
            The size of each hidden layer, as in `train_mlp`.
        seed : int, default 0
            The seed of the random choices.
        confidence : float, default 0.6
            The probability, between 0.5 and 1, that every output should give to its target.
        max_steps : int, default 20_000
            The most gradient steps, over all restarts.

        Returns
        -------
        MLP
            The attempt that misclassified the fewest rows.
        """
        X, names = frames.to_matrix(X) if frames.is_frame(X) else (X, None)
        matrix = Matrix.of(X)
        inputs = input_names(names, matrix.width)
        wanted = np.asarray(targets, dtype=float)
        wanted = wanted[:, None] if wanted.ndim == 1 else wanted
        if len(wanted) != len(matrix) or not np.isin(wanted, (0, 1)).all():
            raise InputError("the targets must be 0s and 1s, with a row for each row of X")
        if not 0.5 < confidence < 1 or max_steps < 1:
            raise InputError("confidence must lie between 0.5 and 1, and max_steps be above 0")
        widths, rng = hidden_widths(hidden, matrix.width), generator(seed)
        x, centre, spread = standardised(matrix)
        margin = log(confidence / (1 - confidence))
        best, fewest, steps, attempts = None, len(x) + 1, 0, 0
        while True:
            net, attempts = Layers([matrix.width, *widths, wanted.shape[1]], rng), attempts + 1
            losses, steps, done = _attempt(net, x, wanted, margin, rng, steps, max_steps)
            mlp = cls(net, inputs, centre, spread, losses, attempts, steps, _rate(net, len(x)))
            mlp.wrong_rows = np.flatnonzero(((mlp.outputs(matrix) > 0.5) != wanted).any(1)).tolist()
            if best is None or len(mlp.wrong_rows) <= fewest:
                best, fewest = mlp, len(mlp.wrong_rows)
            if done or not fewest or steps >= max_steps:
                announce("Working")
                best.attempts, best.steps = attempts, steps
                return best
            widths = widths if hidden is not None else [min(2 * widths[0], _WIDEST)]

    @property
    def converged(self) -> bool:
        return not self.wrong_rows

    @property
    def hidden(self) -> tuple[int, ...]:
        """The size of each hidden layer."""
        return tuple(self.net.sizes[1:-1])

    @property
    def layers(self) -> list[tuple[Array, Array]]:
        """Each layer's weights, a column for each unit, and biases, on the inputs as given."""
        (weights, biases), *rest = self.net.layers
        weights = weights / self.spread[:, None]
        return [(weights, biases - self.centre @ weights), *rest]

    @property
    def network(self) -> Network:
        """The same weights, as the one type in which networks are checked, drawn and printed."""
        weights, biases = zip(*self.layers, strict=True)
        activations = ["tanh"] * len(self.hidden) + ["sigmoid"]
        return Network.from_layers(weights, biases, activations, inputs=self.inputs)

    @property
    def settings(self) -> dict[str, float]:
        """Adam's learning rate and decay rates, at the start of the attempt that was kept."""
        return {"rate": self.rate, "mean": MEAN_DECAY, "square": SQUARE_DECAY}

    def activations(self, X: Any) -> list[Array]:
        """Compute the forward pass.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows, as an array or a data frame.

        Returns
        -------
        list of ndarray
            The outputs of each hidden layer, and then the net inputs of the output layer.
        """
        x = _floats(rows_of(X, self.inputs))
        return self.net.forward((x - self.centre) / self.spread)[1:]

    def outputs(self, X: Any) -> Array:
        """Compute the value of each output unit.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows, as an array or a data frame.

        Returns
        -------
        ndarray of shape (n_samples, n_outputs)
            Values from 0 to 1.
        """
        return logistic(self.activations(X)[-1])

    def predict(self, X: Any) -> Array:
        """Predict the class of each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows, as an array or a data frame.

        Returns
        -------
        ndarray of shape (n_samples,)
            The label for whether the output passes 1/2; or with several outputs, the class of the
            largest.
        """
        outputs = self.outputs(X)
        if self.classes:
            return np.asarray(np.array(self.classes)[outputs.argmax(axis=1)])
        if outputs.shape[1] == 1:
            return as_labels(self.problem, outputs[:, 0] > 0.5)
        return np.asarray(outputs.argmax(axis=1))

    def __str__(self) -> str:
        return str(report_of(self))

    def __repr__(self) -> str:
        state = "every row right" if self.converged else f"{len(self.wrong_rows):,} rows wrong"
        return f"<MLP {'-'.join(map(str, self.net.sizes))}: {state}>"


def train_mlp(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    hidden: int | Sequence[int] | None = None,
    seed: int = 0,
    confidence: float = _CONFIDENCE,
    max_steps: int = MAX_STEPS,
) -> MLP:
    """Train a multilayer perceptron until it classifies every row correctly.

    The hidden units are tanh and the outputs logistic. Adam [1]_ minimises the cross-entropy, in
    floats, and a run that stalls is restarted. There may be more than two classes.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    hidden : int or sequence of int, optional
        The size of each hidden layer. By default there is one layer of 8 to 64 units, which doubles
        at each restart, up to 128.
    seed : int, default 0
        The seed of the random choices.
    confidence : float, default 0.9
        The probability, between 0.5 and 1, that every output should give to its target.
    max_steps : int, default 20_000
        The most gradient steps, over all restarts.

    Returns
    -------
    MLP
        The trained network. Check `converged`; `wrong_rows` lists the rows that it still
        misclassifies, and `losses` is its learning curve.

    Raises
    ------
    InputError
        If the problem cannot be read, or a setting is not valid.

    References
    ----------
    .. [1] D. P. Kingma and J. Ba, "Adam: a method for stochastic optimization", ICLR, 2015.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> sep.train_mlp(X, ["same", "differ", "differ", "same"]).predict([[0, 1]]).tolist()
    ['differ']
    """
    problem = as_subject(problem, y)
    if isinstance(problem, Dataset):
        targets = problem.labels.codes[:, None] == np.arange(len(problem.classes))
        mlp = MLP.fit(problem.matrix, targets, hidden, seed, confidence, max_steps)
        mlp.classes, mlp.inputs = problem.labels.values or problem.classes, problem.inputs
        return mlp
    problem = detached(as_problem(problem))
    points = problem.points
    mlp = MLP.fit(points.matrix, points.fires, hidden, seed, confidence, max_steps)
    mlp.problem, mlp.inputs = problem, problem.inputs
    mlp.wrong_rows = problem.rows[mlp.wrong_rows].tolist()
    return mlp


def _floats(matrix: Matrix) -> Array:
    """The matrix in floats, clipped so that their squares cannot overflow."""
    matrix.check_finite()
    return np.asarray(matrix.values.astype(float).clip(-1e150, 1e150))


def standardised(matrix: Matrix) -> tuple[Array, Array, Array]:
    """The columns' z-scores, with the means and the standard deviations that give them."""
    x = _floats(matrix)
    centre = x.sum(axis=0) / max(1, len(x))
    spread = np.sqrt(np.square(x - centre).sum(axis=0) / max(1, len(x)))
    spread[(spread == 0) | (x == x[:1]).all(axis=0)] = 1  # a constant's may be rounding error
    return (x - centre) / spread, centre, spread


def hidden_widths(hidden: int | Sequence[int] | None, inputs: int) -> list[int]:
    """The sizes of the hidden layers: as given, or else one layer that grows with the inputs."""
    if hidden is None:
        return [min(max(8, 4 * inputs), _WIDEST // 2)]
    given = in_order(hidden, "hidden") if np.iterable(hidden) else [hidden]
    widths = [whole_number(width, "the size of a hidden layer", least=1) for width in given]
    if sum(a * b for a, b in zip([inputs, *widths], [*widths, 1], strict=True)) > _MOST_WEIGHTS:
        raise InputError(f"the network would pass the limit of {_MOST_WEIGHTS:,} weights")
    return widths


def _rate(net: Layers, rows: int) -> float:
    """The initial learning rate, which is lower for wide layers and for mini-batches."""
    return float(
        (_RATE if rows <= _FULL_BATCH else _BATCH_RATE) / max(net.sizes[:-1], default=1) ** 0.5
    )


def _attempt(
    net: Layers,
    x: Array,
    targets: Array,
    margin: float,
    rng: np.random.Generator,
    steps: int,
    max_steps: int,
) -> tuple[list[float], int, bool]:
    """Run Adam until every row is right or the loss stalls. Gives the losses, steps and success."""
    signs, whole = 2 * targets - 1, len(x) <= _FULL_BATCH
    rate = _rate(net, len(x))
    adam = Adam(net.parameters)
    losses: list[float] = []
    checkpoint, slowdowns = (steps, np.inf), 0
    while len(x):
        values = net.forward(x)
        losses.append(loss(values[-1], targets))
        if (values[-1] * signs).min() > margin:
            break
        if losses[-1] < _PROGRESS * checkpoint[1]:
            checkpoint = steps, losses[-1]
        elif steps > checkpoint[0] + _PATIENCE:
            checkpoint, rate, slowdowns = (steps, checkpoint[1]), rate / 2, slowdowns + 1
        if steps >= max_steps or slowdowns > (1 if len(x) <= _TINY_TABLE else 3):
            return losses, steps, False
        announce("Training", steps, max_steps)
        for rows in [None] if whole else np.array_split(rng.permutation(len(x)), len(x) // _BATCH):
            batch = (values, targets) if rows is None else (net.forward(x[rows]), targets[rows])
            adam.step(net.backward(*batch), rate)
            steps += 1
            if steps >= max_steps:
                break
    return losses, steps, True


def _run(subject: Any, settings: Settings) -> MLP:
    """Train a multilayer perceptron with the settings of `train`."""
    if isinstance(subject, dict):
        raise InputError("the file has several outputs; choose one with --label")
    given = settings.given(hidden="hidden", seed="seed", max_steps="max_steps")
    return train_mlp(subject, **given)


ADAM = Rule(_run, frozenset({"hidden", "max_steps"}), DELTA_HANDOUT)
