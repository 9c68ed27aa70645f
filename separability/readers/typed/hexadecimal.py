"""A table as a hexadecimal number, in which bit r is the output of row r."""

import re

from separability.model.problems.table import TruthTable
from separability.support import limits
from separability.support.errors import InputError, quoted

_NUMBER = re.compile(r"(?:0x|hex:)([0-9a-f]+)", re.IGNORECASE)


def hexadecimal_table(text: str, inputs: tuple[str, ...] | None = None) -> TruthTable | None:
    """`0x110110` has a length that suits only a table with a don't-care, and is left to it."""
    if not (match := _NUMBER.fullmatch(text)):
        return None
    rows = 4 * len(digits := match[1])
    also_a_table = re.fullmatch("0[xX][01]+", text) and len(text).bit_count() == 1
    if also_a_table and rows.bit_count() == 1:
        raise InputError(
            f"{quoted(text)} may be hexadecimal, or a table with a don't-care; "
            f"write hex:{digits} or 0-{digits}"
        )
    if also_a_table:
        return None
    if rows.bit_count() > 1:
        raise InputError(
            f"{quoted(text)} has {len(digits):,} hexadecimal digits, and a table has 1, 2, 4, 8, "
            "...; write its leading zeros too"
        )
    limits.check_inputs(n := rows.bit_length() - 1)
    return TruthTable.of(n, int(digits, 16), inputs=inputs)
