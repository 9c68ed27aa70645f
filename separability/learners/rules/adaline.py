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
    """For every row, add rate times (target - sum) times the input. Targets are -1 and 1.

    Unless `epochs` are set, it stops when a pass moves no value by 0.0001, or after 100 passes
    (fewer, past 1,000 rows).
    It lowers the squared error, not the count of wrong rows, so it can miss a line that exists.

    >>> adaline("or", [0.1, 0.1], 0.1, order=[3, 2, 1, 0]).steps[0].bias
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
