"""Hebb's rule (1949), as Fausett (1994) teaches it: add target times input, for every row."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from separability.arithmetic.numbers import exact
from separability.learners.rule import COMMON, NEURON_OPTIONS, ByHand, NeuronRule, Settings
from separability.learners.rules.perceptron import toward_target
from separability.learners.setting_up import Order, positive, set_up
from separability.learners.trace import Trace
from separability.learners.training import UNLIMITED, TrainingSetup, for_epochs
from separability.model.convention import BIPOLAR_TEXTBOOK, Convention
from separability.model.problems.points import detached
from separability.readers.given import Labelling, ProblemLike, as_problem


def hebb(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    weights: Iterable[object] | None = None,
    bias: object = None,
    rate: object = 1,
    order: Order = None,
    seed: int = 0,
    convention: Convention = BIPOLAR_TEXTBOOK,
    epochs: int = 1,
    fixed_bias: bool = False,
    max_steps: int = UNLIMITED,
) -> Trace:
    """Train one neuron by Hebb's rule, in exact arithmetic.

    For every row x with target d = ±1, the rule [1]_ adds ``rate * d * x`` to the weights and
    ``rate * d`` to the bias. It ignores its own output, so it can fail on a separable problem. The
    trace then ends as "missed".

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
        The order of the rows in each epoch: as in the table (the default), shuffled anew, or a list
        of row numbers or names.
    seed : int, default 0
        The seed of the random choices.
    convention : Convention, default BIPOLAR_TEXTBOOK
        How the neuron is written. By default a tie fires, and inputs of 0 and 1 become -1 and 1.
    epochs : int, default 1
        The number of passes over the rows.
    fixed_bias : bool, default False
        Whether the bias or threshold keeps its starting value.
    max_steps : int, optional
        The most updates to make. By default only the epochs limit the run.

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
    .. [1] L. Fausett, "Fundamentals of Neural Networks", Prentice Hall, 1994.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> sep.hebb(X, [0, 0, 0, 1]).end.values
    (2, 2, -2)
    """
    problem, step = detached(as_problem(problem, y)), positive(rate, "learning rate")
    convention, threshold = convention.on(problem), None if bias is None else -exact(bias)
    rows, amount = "table" if order is None else order, partial(toward_target, step)
    settings: dict[str, Any] = {"fixed_bias": fixed_bias, "always": True}
    walk = set_up(problem, convention, weights, threshold, amount, rows, seed, **settings)
    return for_epochs(TrainingSetup(problem, "hebb", convention, step, walk), max_steps, epochs)


def _run(problem: Any, settings: Settings) -> Trace:
    """Run Hebb's rule with the settings of `train`."""
    return hebb(problem, weights=settings.weights, **settings.given(*COMMON, "rate", "bias"))


HEBB = NeuronRule(
    _run,
    NEURON_OPTIONS,
    BIPOLAR_TEXTBOOK,
    symbols=("d",),
    quantities=lambda step, fires: (1 if fires else -1,),
    step="r·d",
    by_hand=ByHand(unit=Fraction(1), reach=2, constant=1),
)
