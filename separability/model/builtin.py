"""Problems that are typed: a built-in name, a table, a voting body or an expression."""

import re
from difflib import get_close_matches

from separability.model import cube, limits
from separability.model.errors import InputError, quoted
from separability.model.numbers import over_common_denominator, parse
from separability.model.table import NOT_A_TABLE, TruthTable

TABLES = {
    "and": "0001",
    "or": "0111",
    "xor": "0110",
    "nand": "1110",
    "nor": "1000",
    "xnor": "1001",
    "implies": "1101",
    "not": "10",
    "handout-delta": "1100",
    "handout-plane": "11000100",
    "handout-curved": "10000010",
}
_FAMILY = re.compile(r"(parity|majority)[-_ ]?([0-9]{1,9})")


def is_builtin(text: str) -> bool:
    return text.lower() in TABLES or bool(_FAMILY.fullmatch(text.lower()))


def typed_table(text: str) -> TruthTable:
    if not NOT_A_TABLE.search(text):
        return TruthTable(text)
    text = text.strip()
    name = text.lower()
    if name in TABLES:
        return TruthTable(TABLES[name], name=name)
    if family := _FAMILY.fullmatch(name):
        return _family(family[1], int(family[2]))
    if body := re.fullmatch(r"\[([^;:]*)[;:](.*)\]", text, re.DOTALL):
        return _voting_body(body[1], body[2], text)
    if text.isdigit():
        return TruthTable(text)
    if len(text) > 1 and re.fullmatch(r"[\w-]+", text) and name not in ("true", "false"):
        names = [*TABLES, "parity-3", "majority-3"]
        guess = get_close_matches(name[:40], names, n=1)
        hint = f"did you mean {guess[0]}?" if guess else f"the names are {', '.join(names)}"
        raise InputError(f"{quoted(text)} is no built-in name, table or file; {hint}")
    return TruthTable.from_expression(text)


def _family(kind: str, n: int) -> TruthTable:
    name = f"{kind}-{n}"
    limits.check_inputs(n, name)
    if kind == "majority":
        return TruthTable.of(n, cube.at_least([1] * n, n // 2 + 1), name=name)
    odd = 0
    for rows in cube.one_rows(n):
        odd ^= rows
    return TruthTable.of(n, odd, name=name)


def _voting_body(quota: str, votes: str, name: str) -> TruthTable:
    """`[quota; votes, ...]`: a coalition wins when its votes reach the quota."""
    cells = votes.replace(",", " ").split()
    limits.check_inputs(len(cells), "the voting body")
    try:
        *weights, needed, _ = over_common_denominator([parse(cell) for cell in [*cells, quota]])
    except InputError as error:
        raise InputError(f"in the voting body, {error}; write it like [3; 2, 1, 1]") from None
    return TruthTable.of(len(weights), cube.at_least(weights, needed), name=name)
