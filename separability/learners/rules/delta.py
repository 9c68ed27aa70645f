"""The delta rule of the first handout (not the least-squares rule of the same name).

Where a row's inequality fails, E = |sum - t| and d = (E + e) / 2. The weights of its inputs and
the threshold each move by d, in the direction that helps.
"""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from separability.arithmetic.numbers import Number, absolute, rounded
from separability.arithmetic.rows import HomogeneousRow, scale_of
from separability.learners.rule import COMMON, NEURON_OPTIONS, ByHand, NeuronRule, Settings
from separability.learners.setting_up import (
    Order,
    bias_column,
    generator,
    positive,
    set_up,
)
from separability.learners.trace import Trace
from separability.learners.training import MAX_STEPS, TrainingSetup, until_right
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.model.problems.points import detached
from separability.readers.given import Labelling, ProblemLike, as_problem

_UNDAMPED_STEPS = 5_000  # that the handout's rule gets before the damped one takes over


def delta_rule(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    weights: Iterable[object] | None = None,
    threshold: object = None,
    e: object = 0.1,
    order: Order = None,
    seed: int = 0,
    convention: Convention = DELTA_HANDOUT,
    damped: bool | None = None,
    epochs: int | None = None,
    fixed_bias: bool = False,
    max_steps: int = MAX_STEPS,
) -> Trace:
    """Train one neuron by the error-correcting delta rule, in exact arithmetic.

    Where a row's inequality fails by ``E = |w.x - t|``, the threshold moves by ``d = (E + e) / 2``
    and the weights by ``d * x``, each in the direction that helps. For the least-squares rule of
    the same name, use `adaline`.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    weights : iterable of numbers, optional
        The starting weights, one for each input. By default they are drawn from [-1, 1].
    threshold : number, optional
        The starting threshold. By default it is drawn from [-1, 1], or is 0 if the bias is fixed or
        a constant input serves as the bias.
    e : number, default 0.1
        The learning constant, which must be positive.
    order : {"table", "random"} or iterable, optional
        The order of the rows in each epoch: as in the table (the default), shuffled anew, or a list
        of row numbers or names.
    seed : int, default 0
        The seed of the random choices.
    convention : Convention, default DELTA_HANDOUT
        How the neuron is written. The default has a threshold and strict inequalities.
    damped : bool, optional
        Whether to divide by ``max(2, |x|^2 + 1)`` instead of 2, which avoids overshooting. By
        default that is done for real-valued points, and for a separable table on which the undamped
        rule has failed.
    epochs : int, optional
        The most epochs to run. If it is omitted, a run on a problem that is not separable stops by
        itself, with the solver's proof.
    fixed_bias : bool, default False
        Whether the bias or threshold keeps its starting value.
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

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> trace = sep.delta_rule(X, [1, 1, 0, 0], weights=[0.2, -0.5], threshold=0.1)
    >>> len(trace.steps), trace.neuron.threshold
    (6, Fraction(-7, 80))
    """
    problem, constant = detached(as_problem(problem, y)), positive(e, "learning constant")
    convention, d = convention.on(problem), problem.dimension
    *drawn, t = (Fraction(int(k), 10) for k in generator(seed).integers(-10, 11, d + 1))
    has_no_threshold = fixed_bias or bias_column(problem.points) is not None
    walk = set_up(
        problem,
        convention,
        drawn if weights is None else weights,
        t if threshold is None and not has_no_threshold else threshold,
        partial(_halved_amount, constant),
        "table" if order is None else order,
        seed,
        fixed_bias=fixed_bias,
    )
    setup = TrainingSetup(problem, "delta", convention, constant, walk)
    if damped is False or (damped is None and problem.points.matrix.is_binary):
        steps = max_steps if damped is False else min(max_steps, _UNDAMPED_STEPS)
        trace = until_right(setup, steps, epochs)
        gave_up = trace.ending == "out of steps" and trace.corrections < max_steps
        if damped is False or not gave_up:
            return trace
    setup = replace(setup, walk=replace(walk, amount=partial(_damped_amount, constant)))
    return replace(until_right(setup, max_steps, epochs), damped=True)


def _halved_amount(
    e: Number, score: int, denominator: int, _: HomogeneousRow, fires: bool
) -> Number:
    """The handout's `Amount`: (E + e) / 2, signed toward the target."""
    return (Fraction(abs(score), denominator) + e) / (2 if fires else -2)


def _damped_amount(
    e: Number, score: int, denominator: int, row: HomogeneousRow, fires: bool
) -> Number:
    """The damped `Amount`: (E + e) / max(2, |x|^2 + 1), signed toward the target."""
    square = scale_of(row) ** 2
    top = (abs(score) * e.denominator + e.numerator * denominator) * square
    bottom = denominator * e.denominator * max(2 * square, sum(x * x for x in row))
    # Unrounded, the denominators would gain digits at every step.
    return Fraction(rounded(Fraction(top if fires else -top, bottom), 3))


def _run(problem: Any, settings: Settings) -> Trace:
    """Run the delta rule with the settings of `train`."""
    given, damped = settings.given(*COMMON, e="rate"), False if settings.literal else None
    return delta_rule(
        problem, weights=settings.weights, threshold=settings.threshold, damped=damped, **given
    )


DELTA = NeuronRule(
    _run,
    NEURON_OPTIONS,
    DELTA_HANDOUT,
    symbols=("E", "d"),
    quantities=lambda step, fires: (step.error, absolute(step.correction)),
    step="d",
    by_hand=ByHand(unit=Fraction(1, 10), reach=10, constant=Fraction(1, 10)),
    slips=lambda step: {"not_halved": 2, "no_constant": Fraction(step.error, 2) / step.correction},
)
