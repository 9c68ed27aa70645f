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
    """One pass of Hebb's rule, exactly, from zero and with inputs and targets of -1 and 1.

    It never looks at its own output, so it can miss a line that exists. The trace then ends as
    "missed".

    >>> hebb("and").end.values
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
