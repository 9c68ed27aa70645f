"""The decimals that float32s print as, found without printing them.

Scale a float by the power of ten that makes its rounding interval from 1 to 10 wide. The interval
then holds at most one multiple of 10, which is the shortest decimal. If it holds none, the nearest
integer is. This is the idea of Giulietti's Schubfach.
"""

import numpy as np

from separability.arithmetic.arrays import widened
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array

_FRACTION_BITS, _EXPONENTS = 23, 256
_EXACT_TENS = [float(10**k) for k in range(23)]  # the powers of ten that a float64 holds
_DOUBT = 1e-6  # a scaled value is below 2^28, so its one rounding is far less than this

# By biased exponent: the gap between floats, and its power of ten, or NaN if none will do.
_GAPS = np.ldexp(1.0, np.arange(_EXPONENTS) - 127 - _FRACTION_BITS)
_SCALES = np.array([next((t for t in _EXACT_TENS if 1 <= g * t < 10), np.nan) for g in _GAPS])


def quickly_widened(values: Array) -> Array:
    """Just what `widened` gives for a matrix of normal floats and zeros, many times sooner."""
    if values.dtype != np.float32:
        return widened(values)
    wide = np.empty(values.shape)
    for span, block in Matrix(values).blocks():
        bits = block.view(np.uint32)
        exponents = (bits >> _FRACTION_BITS & (_EXPONENTS - 1)).astype(np.intp)
        scale, reach = _SCALES[exponents], (_GAPS * _SCALES / 2)[exponents]
        scaled = block * scale
        tens, units = np.rint(scaled / 10) * 10, np.rint(scaled)
        room = reach - abs(tens - scaled)
        found = np.where(room > 0, tens, units) / scale
        sure = (abs(room) > _DOUBT) & (abs(units - scaled) < 0.5 - _DOUBT)
        sure &= bits % 2**_FRACTION_BITS != 0  # a power of two has a lopsided interval
        np.copyto(found, block, where=(zero := exponents == 0))
        doubtful = ~(sure | zero)
        found[doubtful] = widened(block[doubtful])
        wide[span] = found
    return wide
