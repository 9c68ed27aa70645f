"""The second handout's perceptron: for a wrong row of class d = ±1, add d x to w and d to b.

The rule is Rosenblatt's (1958).
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Array, Number, exact
from separability.arithmetic.rows import HomogeneousRow
from separability.checker.fast import wrong_rows
from separability.learners.rule import COMMON, NEURON_OPTIONS, ByHand, NeuronRule, Settings
from separability.learners.setting_up import (
    Order,
    positive,
    set_up,
)
from separability.learners.trace import Pocket, Trace
from separability.learners.training import MAX_STEPS, TrainingSetup, until_right
from separability.model.convention import PERCEPTRON_HANDOUT, Convention
from separability.model.neuron import Neuron
from separability.model.problems.points import detached
from separability.readers.given import Labelling, ProblemLike, as_dataset, as_problem
from separability.support.errors import InputError
from separability.support.showing import Displayable

# A pocket is for problems that are not separable, and needs time to come upon good values.
_POCKET_PASSES, _POCKET_ROWS = 200, 20_000


def perceptron(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    weights: Iterable[object] | None = None,
    bias: object = None,
    rate: object = 1,
    order: Order = None,
    seed: int = 0,
    convention: Convention = PERCEPTRON_HANDOUT,
    epochs: int | None = None,
    dead_zone: object = 0,
    fixed_bias: bool = False,
    pocket: bool = False,
    max_steps: int = MAX_STEPS,
) -> Trace:
    """Train one neuron by the perceptron rule, in exact arithmetic.

    For a misclassified row x with target d = ±1, the rule [1]_ adds ``rate * d * x`` to the weights
    and ``rate * d`` to the bias. Given enough steps, it converges on any separable problem.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    weights : iterable of numbers, optional
        The starting weights, one for each input. They are 0 by default.
    bias : number, optional
        The starting bias, 0 by default. If it is omitted, a constant input of 1 or -1 serves as the
        bias.
    rate : number, default 1
        The learning rate, which must be positive.
    order : {"table", "random"} or iterable, optional
        The order of the rows in each epoch: as in the table, shuffled anew (the default), or a list
        of row numbers or names.
    seed : int, default 0
        The seed of the random choices.
    convention : Convention, default PERCEPTRON_HANDOUT
        How the neuron is written. By default it fires when ``w.x + b >= 0``.
    epochs : int, optional
        The most epochs to run. If it is omitted, a run on a problem that is not separable stops by
        itself, with the solver's proof.
    dead_zone : number, default 0
        A net input within this distance of zero is wrong for both classes.
    fixed_bias : bool, default False
        Whether the bias or threshold keeps its starting value.
    pocket : bool, default False
        Whether the trace's neuron is the one that made the fewest errors [2]_, not the last.
    max_steps : int, default 100_000
        The most corrections to make.

    Returns
    -------
    Trace
        The run: `ending` says why it stopped, `neuron` is what it learned, `corrections` and
        `epochs` are counts, and `steps` lists the corrections.

    Raises
    ------
    InputError
        If the problem cannot be read, or a setting is not valid.

    References
    ----------
    .. [1] F. Rosenblatt, "The perceptron: a probabilistic model for information storage and
       organization in the brain", Psychological Review 65, 1958.
    .. [2] S. I. Gallant, "Perceptron-based learning algorithms", IEEE Transactions on Neural
       Networks 1, 1990.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> sep.perceptron(X, [0, 0, 0, 1]).converged
    True
    >>> sep.perceptron("xor", order="table").ending
    'cycle'
    """
    problem, step = detached(as_problem(problem, y)), positive(rate, "learning rate")
    if (zone := exact(dead_zone)) < 0:
        raise InputError(f"the dead zone is {dead_zone}; it cannot be negative")
    convention, threshold = convention.on(problem), None if bias is None else -exact(bias)
    rows = "random" if order is None else order
    settings = {"fixed_bias": fixed_bias, "dead_zone": zone}
    amount = partial(toward_target, step)
    walk = set_up(problem, convention, weights, threshold, amount, rows, seed, **settings)
    setup = TrainingSetup(problem, "perceptron", convention, step, walk, has_cycles=True)
    trace = until_right(setup, max_steps, epochs)
    if pocket and epochs is None and trace.ending == "not separable":
        passes = min(_POCKET_PASSES, _POCKET_ROWS // len(problem))
        trace = until_right(setup, max_steps, passes) if passes > trace.epochs else trace
    return replace(trace, pocket=_best_so_far(trace)) if pocket else trace


def toward_target(
    rate: Number, score: int, denominator: int, row: HomogeneousRow, fires: bool
) -> Number:
    """The `Amount` of the perceptron and of Hebb's rule: the learning rate times the target, ±1."""
    return rate if fires else -rate


def _best_so_far(trace: Trace) -> Pocket:
    """Replay a run to find the pocket: the first weights that made the fewest errors."""
    walk = trace.walk
    states = chain([walk.start], (event.state for event in trace.events() if event.row is not None))
    pockets = (
        Pocket(step, len(wrong_rows(walk.points, Neuron(s.weights, s.threshold, walk.tie))), s)
        for step, s in enumerate(states)
    )
    return min(pockets, key=lambda pocket: pocket.errors)


@dataclass(frozen=True)
class Layer(Displayable):
    """A perceptron for each class, trained to fire on that class alone.

    Parameters
    ----------
    traces : dict of str to Trace
        The training run of each class, by its name.

    Attributes
    ----------
    converged : bool
        Whether every run converged.

    Examples
    --------
    >>> import separability as sep
    >>> list(sep.perceptron_layer([[0, 0], [4, 0], [0, 4]], ["a", "b", "c"]).traces)
    ['a', 'b', 'c']
    """

    traces: dict[str, Trace]

    @property
    def converged(self) -> bool:
        return all(trace.converged for trace in self.traces.values())

    def predict(self, X: Any) -> Array:
        """Predict the class of each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows, as an array or a data frame.

        Returns
        -------
        ndarray of shape (n_samples,)
            The name of the class whose perceptron fires, or None where none or several do.
        """
        firing = np.column_stack([trace.neuron.predict(X) for trace in self.traces.values()])
        names = np.array(list(self.traces), dtype=object)[firing.argmax(axis=1)]
        names[firing.sum(axis=1) != 1] = None
        return np.asarray(names)


def perceptron_layer(X: ProblemLike, y: Labelling | None = None, **settings: Any) -> Layer:
    """Train one perceptron for each class, one-vs-rest.

    Parameters
    ----------
    X : ProblemLike
        The rows, with `y` beside them; or a whole `Dataset`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    **settings
        Keyword arguments of `perceptron`, which apply to every class.

    Returns
    -------
    Layer
        Its `traces` hold each class's run, and `converged` says whether all of them converged.

    Raises
    ------
    InputError
        If the problem cannot be read, or a setting is not valid.

    Examples
    --------
    >>> import separability as sep
    >>> layer = sep.perceptron_layer([[0, 0], [4, 0], [0, 4]], ["a", "b", "c"])
    >>> layer.predict([[4, 0]]).tolist()
    ['b']
    """
    data = as_dataset(X, y)
    return Layer({name: perceptron(data.against_rest(name), **settings) for name in data.classes})


def _run(problem: Any, settings: Settings) -> Trace:
    """Run the perceptron with the settings of `train`."""
    given = settings.given(*COMMON, "rate", "bias", "dead_zone", "pocket")
    return perceptron(problem, weights=settings.weights, **given)


PERCEPTRON = NeuronRule(
    _run,
    NEURON_OPTIONS | {"dead_zone", "pocket"},
    PERCEPTRON_HANDOUT,
    symbols=("d",),
    quantities=lambda step, fires: (1 if fires else -1,),
    step="r·d",
    by_hand=ByHand(unit=Fraction(1), reach=4, constant=1),
)
