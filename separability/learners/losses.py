"""The losses that backpropagation can descend, each beside its derivative."""

from collections.abc import Callable
from dataclasses import dataclass
from math import exp, log1p

from separability.support.registry import Entry, Registry


@dataclass(frozen=True)
class Loss:
    """A loss on one output unit, whose net input is z, whose value is a, and whose target is d.

    `value` takes z, a and d. `delta` is the derivative by z, from a, d and the activation's slope.
    A loss `of_probabilities` suits only a sigmoid output, and targets from 0 to 1.
    """

    name: str
    value: Callable[[float, float, float], float]
    delta: Callable[[float, float, float], float]
    of_probabilities: bool = False


def _softplus(z: float) -> float:
    """ln(1 + exp(z)), which neither overflows nor loses a small result."""
    return max(z, 0.0) + log1p(exp(-abs(z)))


SQUARED_ERROR = Loss(
    "squared-error",
    value=lambda z, a, d: (a - d) * (a - d) / 2,
    delta=lambda a, d, slope: (a - d) * slope,
)
# -d ln(a) - (1 - d) ln(1 - a) is worked out from z, because a saturated sigmoid rounds to 0 or 1.
CROSS_ENTROPY = Loss(
    "cross-entropy",
    value=lambda z, a, d: d * _softplus(-z) + (1 - d) * _softplus(z),
    delta=lambda a, d, slope: a - d,  # the sigmoid's slope cancels
    of_probabilities=True,
)
LOSSES: Registry[Loss] = Registry(
    "loss",
    {
        SQUARED_ERROR.name: Entry(lambda: SQUARED_ERROR, "half of it, which is the default"),
        CROSS_ENTROPY.name: Entry(lambda: CROSS_ENTROPY, "for sigmoid outputs"),
    },
)
