"""Ball arithmetic by FLINT: each irrational value as a midpoint and a rigorous radius."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Context
from typing import Any

lazy from flint import ctx

_LARGEST_EXPONENT = 3_400  # of 2, which is about 1,000 decimal places
_SURE_BITS = 64  # of relative accuracy; more than the 15 digits that may be kept


@contextmanager
def working_at(bits: int) -> Iterator[None]:
    """Set FLINT's working precision for the enclosed block."""
    before, ctx.prec = ctx.prec, bits
    try:
        yield
    finally:
        ctx.prec = before


def sigmoid(z: Any) -> Any:
    """The logistic function of a ball."""
    return 1 / (1 + (-z).exp())


def to_digits(ball: Any, digits: int) -> tuple[int, int] | None:
    """Round a ball to so many significant digits, as a numerator and a denominator.

    It gives None if the value is undefined, too imprecise, or too large or small.
    """
    if ball.is_zero():
        return 0, 1
    if not ball.is_finite() or ball.rel_accuracy_bits() < _SURE_BITS:
        return None
    mantissa, exponent = map(int, ball.mid().man_exp())
    if abs(exponent + mantissa.bit_length()) > _LARGEST_EXPONENT:
        return None
    top, bottom = mantissa << max(exponent, 0), 1 << max(-exponent, 0)
    return Context(prec=digits).divide(top, bottom).as_integer_ratio()
