"""Blocks of floats as the decimals that they print as."""

from decimal import Decimal
from math import lcm

import numpy as np

from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import HomogeneousRow

_SHORT = 15  # digits; no two decimals as short as this are the same float64
_TENS = [10**k for k in range(32)]


def are_ordinary(block: Array) -> bool:
    """Whether each float is 0 or normal. It is judged by the bits.

    A library may have set the processor to take subnormal numbers for 0, in comparisons and in
    Python's `repr` too.
    """
    kind = np.finfo(block.dtype)
    bits = block.view(f"u{block.itemsize}")
    exponents = (bits >> kind.nmant) & (2**kind.nexp - 1)
    zero = bits << 1 == 0  # whatever its sign
    return bool((((exponents > 0) | zero) & (exponents < 2**kind.nexp - 1)).all())


def has_subnormals(block: Array) -> bool:
    """Quicker than `are_ordinary`, for an array that is known to be finite."""
    bits, smallest_normal = block.view(f"u{block.itemsize}"), 1 << np.finfo(block.dtype).nmant
    # Without its sign, less one, a zero wraps round to the largest of all.
    parts = np.array_split(bits, 1 + bits.size // 2**16)
    return any(
        ((part << 1) - 1).min(initial=2 * smallest_normal) < 2 * smallest_normal - 1
        for part in parts
    )


def short_decimals(block: Array) -> tuple[Array, int] | None:
    """Ordinary floats as integers and one denominator, if all of them print with few digits."""
    if block.dtype != np.float64 or (top := abs(block).max(initial=1.0)) >= 10 ** (_SHORT - 1):
        return None
    scale = 10 ** (_SHORT - 1 - int(np.log10(top)))
    scaled = np.rint(block * scale)
    if not (scaled / scale == block).all():
        return None
    integers = scaled.astype(np.int64)
    common = int(np.gcd.reduce(integers, axis=None, initial=scale))
    return integers // common, scale // common


def decimal_row(row: list[float]) -> HomogeneousRow:
    """Of ordinary floats. Without exponents, their digits are already the numerators."""
    cells = list(map(str, row))
    if "e" not in (text := " ".join(cells)):
        places = [len(cell) - cell.index(".") - 1 for cell in cells]
        most, digits = max(places, default=0), map(int, text.replace(".", "").split())
        numerators = [n * _TENS[most - p] for n, p in zip(digits, places, strict=True)]
        return HomogeneousRow([*numerators, _TENS[most]])
    ratios = [Decimal(cell).as_integer_ratio() for cell in cells]
    scale = lcm(*[denominator for _, denominator in ratios])
    return HomogeneousRow([*(top * (scale // bottom) for top, bottom in ratios), scale])
