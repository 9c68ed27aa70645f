"""Rows that give 1, `Σm(1,3,5)`, or that give 0, `ΠM(0,2)`; and don't-cares, `+ d(4)`."""

import re

from separability.model.problems.table import TruthTable
from separability.support.errors import InputError

_ROWS = r"\s*[({]([\d\s,;]*)[)}]"
_LIST = re.compile(
    rf"(?:(?P<ones>(?:[Σ∑]|(?i:sum))\s*[mM]?|m)|(?:[Π∏]|(?i:prod))\s*[mM]?|M){_ROWS}"
    rf"(?:\s*[-+,·*]?\s*[Σ∑Π∏]?\s*(?i:dc?|x){_ROWS})?"
)


def listed_table(text: str, inputs: tuple[str, ...] | None) -> TruthTable | None:
    """Unless the inputs are named, they are as few as the rows allow."""
    if inputs is None and re.fullmatch(r"m_?\d+(\s*\+\s*m_?\d+)+", text):
        raise InputError("m1 + m2 may be minterms or inputs; write 'Σm(1, 2)' or 'm1 | m2'")
    if not (match := _LIST.fullmatch(text)):
        return None
    rows, free = (re.findall(r"\d+", part or "") for part in match.groups()[1:])
    if any(len(row) > 12 or re.fullmatch(r"0\d+", row) for row in rows + free):
        raise InputError("rows are listed by their decimal numbers, as in Σm(1, 3, 5)")
    listed, dont_cares = list(map(int, rows)), list(map(int, free))
    size = max([1, *listed, *dont_cares]).bit_length()
    table = TruthTable.from_minterms(listed, inputs or size, dont_cares)
    return table if match["ones"] else TruthTable.of(table.dimension, table.off, table.on, inputs)
