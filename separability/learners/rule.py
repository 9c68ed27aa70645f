"""What a learning rule provides, for `train`, reports and exercises to use it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from separability.arithmetic.numbers import Number
from separability.learners.trace import Step
from separability.learners.training import Order
from separability.model.convention import Convention


@dataclass(frozen=True)
class Settings:
    """What a caller has said about a run. None leaves it to the rule."""

    convention: Convention
    weights: Sequence[Number] | None = None
    threshold: Number | None = None
    rate: Number | None = None
    order: Order = None
    hidden: Sequence[int] | None = None
    seed: int = 0
    max_steps: int | None = None
    literal: bool = False  # just as its text gives it, even where that diverges

    def given(self, **names: str) -> dict[str, Any]:
        """Keyword arguments: each names one of these settings, and is left out if that is None."""
        values = {keyword: getattr(self, name) for keyword, name in names.items()}
        return {keyword: value for keyword, value in values.items() if value is not None}


@dataclass(frozen=True)
class Rule:
    """It `takes` those options of `train`, besides the ones that every rule takes."""

    run: Callable[[Any, Settings], Any]
    takes: frozenset[str]
    convention: Convention


@dataclass(frozen=True)
class ByHand:
    """Exercises start within `reach` multiples of `unit`, and have this learning constant."""

    unit: Fraction
    reach: int
    constant: Number


@dataclass(frozen=True)
class NeuronRule(Rule):
    """A rule for one neuron. Its run is a `Trace`.

    `symbols` head the `quantities` that a trace shows of each step, given whether its row must
    fire. The threshold moves by `step`. `slips` are the factors by which students miss a step.
    """

    symbols: tuple[str, ...]
    quantities: Callable[[Step, bool], tuple[Number, ...]]
    step: str
    by_hand: ByHand
    slips: Callable[[Step], dict[str, Number]] = lambda step: {}


NEURON_OPTIONS = frozenset({"weights", "threshold", "bias", "rate", "order", "animate"})
