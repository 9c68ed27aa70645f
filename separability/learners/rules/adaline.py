"""ADALINE, the least-squares rule of Widrow and Hoff (1960): most books' delta rule."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from separability.arithmetic.numbers import Number, exact
from separability.arithmetic.rows import HomogeneousRow
from separability.learners.rule import COMMON, NEURON_OPTIONS, ByHand, NeuronRule, Settings
from separability.learners.setting_up import Order, positive, set_up
from separability.learners.trace import Trace
from separability.learners.training import MAX_STEPS, UNLIMITED, TrainingSetup, for_epochs
from separability.model.convention import BIPOLAR_TEXTBOOK, Convention
from separability.model.problems.points import detached
from separability.readers.given import Labelling, ProblemLike, as_problem

DECIMALS = 20  # unrounded, the values would gain digits at every row
_EPOCHS = 100  # at most, unless the caller sets them
_SETTLED = Fraction(1, 10_000)  # an epoch that moves no value this far ends the run


def adaline(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    weights: Iterable[object] | None = None,
    bias: object = None,
    rate: object = 0.1,
    order: Order = None,
    seed: int = 0,
    convention: Convention = BIPOLAR_TEXTBOOK,
    epochs: int | None = None,
    fixed_bias: bool = False,
    max_steps: int = UNLIMITED,
) -> Trace:
    """Train one neuron by the least-mean-squares rule, ADALINE.

    For every row x with target d = ±1, the rule [1]_ adds ``rate * (d - w.x - b) * x`` to the
    weights, and moves the bias likewise. It lowers the squared error, not the count of errors, so
    it can fail on a separable problem.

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
    rate : number, default 0.1
        The learning rate, which must be positive. If it is too large, the run diverges.
    order : {"table", "random"} or iterable, optional
        The order of the rows in each epoch: as in the table (the default), shuffled anew, or a list
        of row numbers or names.
    seed : int, default 0
        The seed of the random choices.
    convention : Convention, default BIPOLAR_TEXTBOOK
        How the neuron is written. By default a tie fires, and inputs of 0 and 1 become -1 and 1.
    epochs : int, optional
        The number of epochs. By default the run stops when an epoch moves no value by 0.0001, or
        after 100 epochs (fewer, past 1,000 rows).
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
    .. [1] B. Widrow and M. E. Hoff, "Adaptive switching circuits", IRE WESCON Convention Record,
       1960.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> sep.adaline(X, [0, 1, 1, 1], epochs=10).converged
    True
    >>> sep.adaline("or", weights=[0.1, 0.1], bias=0.1, order=[3, 2, 1, 0]).steps[0].bias
    Fraction(17, 100)
    """
    problem, step = detached(as_problem(problem, y)), positive(rate, "learning rate")
    convention, threshold = convention.on(problem), None if bias is None else -exact(bias)
    rows, amount = "table" if order is None else order, partial(_lms_amount, step)
    settings: dict[str, Any] = {"fixed_bias": fixed_bias, "always": True, "decimals": DECIMALS}
    walk = set_up(problem, convention, weights, threshold, amount, rows, seed, **settings)
    setup = TrainingSetup(problem, "adaline", convention, step, walk)
    if epochs is not None:
        return for_epochs(setup, max_steps, epochs)
    passes = max(1, min(_EPOCHS, MAX_STEPS // max(1, len(problem))))
    return replace(for_epochs(setup, max_steps, passes, _SETTLED), settled=_SETTLED)


def _lms_amount(
    rate: Number, score: int, denominator: int, _: HomogeneousRow, fires: bool
) -> Number:
    """The least-mean-squares `Amount`: the learning rate times (target - net input)."""
    return rate * Fraction((denominator if fires else -denominator) - score, denominator)


def _run(problem: Any, settings: Settings) -> Trace:
    """Run ADALINE with the settings of `train`."""
    return adaline(problem, weights=settings.weights, **settings.given(*COMMON, "rate", "bias"))


ADALINE = NeuronRule(
    _run,
    NEURON_OPTIONS,
    BIPOLAR_TEXTBOOK,
    symbols=("e",),
    quantities=lambda step, fires: ((1 if fires else -1) - step.total + step.old_threshold,),
    step="r·e",
    by_hand=ByHand(unit=Fraction(1, 10), reach=4, constant=Fraction(1, 10)),
    has_squared_error=True,
)
