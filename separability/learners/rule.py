"""What a learning rule provides, for `train`, reports and exercises to use it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from separability.arithmetic.numbers import Number
from separability.learners.setting_up import Order
from separability.learners.trace import Step
from separability.model.convention import Convention
from separability.model.nonlinear.network import Network


@dataclass(frozen=True)
class Settings:
    """The options that a caller has set for a training run. None leaves one to the rule."""

    convention: Convention
    weights: Sequence[Number] | None = None
    threshold: Number | None = None
    rate: Number | None = None
    order: Order = None
    hidden: Sequence[int] | None = None
    seed: int = 0
    max_steps: int | None = None
    epochs: int | None = None
    fixed_bias: bool = False
    dead_zone: Number | None = None
    pocket: bool = False
    network: Network | None = None
    loss: str | None = None
    activation: str | None = None
    literal: bool = False  # just as its text gives it, even where that diverges

    @property
    def bias(self) -> Number | None:
        return self.threshold and -self.threshold

    def given(self, *same: str, **renamed: str) -> dict[str, Any]:
        """These settings as keyword arguments, except those that are None."""
        names = dict(zip(same, same, strict=True)) | renamed
        values = {keyword: getattr(self, name) for keyword, name in names.items()}
        return {keyword: value for keyword, value in values.items() if value is not None}


# The settings that every rule for one neuron takes under the same names.
COMMON = ("order", "seed", "convention", "epochs", "fixed_bias", "max_steps")


@dataclass(frozen=True)
class Rule:
    """A learning rule: the function that runs it, its options, and its default convention.

    It `takes` those options of `train`, besides the ones that every rule takes.
    """

    run: Callable[[Any, Settings], Any]
    takes: frozenset[str]
    convention: Convention


@dataclass(frozen=True)
class ByHand:
    """The numbers that keep a rule's exercises easy to work by hand.

    Exercises start within `reach` multiples of `unit`, and have this learning constant.
    """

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
    has_squared_error: bool = False


_START = {"weights", "threshold", "bias", "fixed_bias"}
_RUN = {"rate", "order", "epochs", "max_steps"}
NEURON_OPTIONS = frozenset({*_START, *_RUN, "animate", "every_row"})
