"""Exact numbers, from text and back. A number means what it prints as: 0.1 is one tenth."""

import re
from decimal import MAX_EMAX, MIN_EMIN, ROUND_DOWN, Context, Decimal
from fractions import Fraction
from math import lcm
from numbers import Rational
from typing import Any

import numpy as np
from numpy.typing import NDArray

from separability.support import limits
from separability.support.errors import InputError, quoted

type Number = int | Fraction
type Array = NDArray[Any]

_LEADING_BITS = 2**16  # converting to decimal takes time that grows with the square of this

NUMBER = re.compile(
    r"[-+−–]?(?:[0-9]+\s*/\s*[0-9]+|(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE]([-+−]?[0-9]+))?)"
)


def parse(text: str, digits: int = limits.DIGITS) -> Number:
    """Read a number such as `-12`, `.5`, `1e-3` or `1/3`, exactly."""
    text = text.strip()
    if len(text) > digits:
        raise InputError(f"{quoted(text)} is longer than the limit of {digits:,} digits")
    match = NUMBER.fullmatch(text)
    if not match:
        raise InputError(f"{quoted(text)} is not a number")
    if match[1] and Decimal(match[1].lstrip("-+−")) > limits.EXPONENT:
        raise InputError(f"{quoted(text)} has an exponent past the limit of {limits.EXPONENT:,}")
    # Decimal, unlike int, reads any number of digits.
    top, _, bottom = text.replace("−", "-").replace("–", "-").partition("/")
    numerator, denominator = Decimal(top).as_integer_ratio()
    if bottom:
        denominator = int(Decimal(bottom))
        if not denominator:
            raise InputError(f"{quoted(text)} divides by zero")
    return ratio(numerator, denominator)


def parse_typed(text: str) -> Number:
    """Read one number as a person types it, perhaps with a decimal comma."""
    return parse(re.sub(r"^\s*'?([-+−–]?)\s*", r"\1", text).replace(",", "."))


def ratio(numerator: int, denominator: int) -> Number:
    """The exact quotient: an int if it is whole, or else a Fraction."""
    whole, rest = divmod(numerator, denominator)
    return Fraction(numerator, denominator) if rest else whole


def exact(value: object) -> Number:
    """The exact value of an int, float, Fraction, Decimal or numeral, numpy's and sympy's too."""
    if type(value) is int:
        return value
    # A Fraction may hold numpy's integers, whose products wrap.
    if type(value) is Fraction and type(value.numerator) is type(value.denominator) is int:
        return value
    if isinstance(value, np.timedelta64):
        raise InputError(f"{quoted(value)} is a duration, not a number")
    if isinstance(value, float | np.floating):  # str() obeys print options and processor modes
        return parse(np.format_float_scientific(value))
    if isinstance(value, int | np.integer | np.bool_):
        return int(value)
    if isinstance(value, Rational):
        return ratio(int(value.numerator), int(value.denominator))
    return parse(str(value))


def absolute(value: Number) -> Number:
    """`abs`, in a form whose type can be inferred."""
    return -value if value < 0 else value


def approximate(value: Number) -> float:
    """The nearest float, or an infinity."""
    try:
        return float(value)
    except OverflowError:
        return np.inf if value > 0 else -np.inf


def over_common_denominator(values: list[Number] | tuple[Number, ...]) -> list[int]:
    """The numerators, followed by the denominator that they share."""
    scale = lcm(*[v.denominator for v in values])
    return [v.numerator * (scale // v.denominator) for v in values] + [scale]


def digits(value: int) -> str:
    """An integer in decimal, without the limit that Python's `str` puts on its length."""
    return format(Decimal(value), "f")


def fraction_text(value: Number) -> str:
    """The value written as `3` or `3/2`, at any length."""
    whole = digits(value.numerator)
    return whole if value.denominator == 1 else f"{whole}/{digits(value.denominator)}"


def show(value: Number) -> str:
    """Write the value exactly: as a decimal where one exists, or else as a fraction."""
    places = value.denominator.bit_length()
    scaled, rest = divmod(abs(value.numerator) * 10**places, value.denominator)
    if rest:
        return fraction_text(value)
    text = digits(scaled).zfill(places + 1)
    return "-" * (value < 0) + f"{text[:-places]}.{text[-places:]}".rstrip("0").rstrip(".")


def rounded(value: Number, figures: int) -> Decimal:
    """The value to so many significant figures."""
    context = Context(prec=figures, Emax=MAX_EMAX, Emin=MIN_EMIN)
    return _quotient(value, context)


def _quotient(value: Number, context: Context) -> Decimal:
    """The value as a decimal. Of an enormous fraction, only the leading bits are converted."""
    top, bottom = value.numerator, value.denominator
    top_shift, bottom_shift = (max(0, n.bit_length() - _LEADING_BITS) for n in (top, bottom))
    if top_shift or bottom_shift:
        fine = Context(prec=context.prec + 30, Emax=MAX_EMAX, Emin=MIN_EMIN)
        leading = fine.divide(top >> top_shift, bottom >> bottom_shift)
        scaled = fine.multiply(leading, fine.power(2, top_shift - bottom_shift))
        return scaled.normalize(context)
    return context.divide(top, bottom).normalize(context)


def brief(value: Number, width: int = 12) -> str:
    """Write the value exactly if it fits the width, or else its first digits and an ellipsis."""
    small = max(abs(value.numerator), value.denominator).bit_length() < 8 * width
    if small and len((text := show(value)).lstrip("-")) <= width:
        return text
    context = Context(prec=4, rounding=ROUND_DOWN, Emax=MAX_EMAX, Emin=MIN_EMIN)
    cut = context.divide(value.numerator, value.denominator).normalize(context)
    dots = "" if Fraction(cut) == value else "…"
    if -4 <= cut.adjusted() < 3:
        return f"{cut:.{3 - cut.adjusted()}f}{dots}"
    return f"{cut:e}".replace("e+", "e").replace("e", f"{dots}e")


def short_between(low: Number, high: Number) -> Fraction:
    """A threshold with few digits between two numbers.

    It is the midpoint if that is a whole or a half, or else a short decimal near it.
    """
    middle = Fraction(low + high, 2)
    if middle.denominator <= 2:
        return middle
    (a, b), (c, d) = middle.as_integer_ratio(), Fraction(high - low, 4).as_integer_ratio()
    scale = 1
    while abs((near := (2 * a * scale + b) // (2 * b)) * b - a * scale) * d > c * b * scale:
        scale *= 10
    return Fraction(near, scale)
