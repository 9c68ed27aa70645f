"""Voting bodies: in `[quota; votes, ...]` a coalition wins when its votes reach the quota."""

import re

from separability.arithmetic import bitsets
from separability.arithmetic.numbers import over_common_denominator, parse_typed
from separability.model.table import TruthTable
from separability.support import limits
from separability.support.errors import InputError, quoted


def voting_table(text: str) -> TruthTable | None:
    if not (body := re.fullmatch(r"\[([^;:]*)[;:](.*)\]", text, re.DOTALL)):
        return None
    cells = _votes(body[2].strip())
    limits.check_inputs(len(cells), "the voting body")
    try:
        numbers = [parse_typed(cell) for cell in [*cells, body[1]]]
    except InputError as error:
        raise InputError(f"in the voting body, {error}; write it like [3; 2, 1, 1]") from None
    *weights, needed, _ = over_common_denominator(numbers)
    return TruthTable.of(len(weights), bitsets.at_least(weights, needed), name=text)


def _votes(text: str) -> list[str]:
    """Between semicolons a comma is a decimal one. Between spaces it may be either."""
    if ";" in text:
        return text.replace(";", " ").split()
    if re.search(r"\s", text) and (doubtful := re.search(r"\d+,\d+", text)):
        raise InputError(
            f"in the voting body, {quoted(doubtful[0])} may be one number or two; write "
            f"{quoted(doubtful[0].replace(',', '.'))} or {quoted(doubtful[0].replace(',', ', '))}"
        )
    return text.replace(",", " ").split()
