"""The built-in problems, such as `xor` and `parity-5`."""

import re
from difflib import get_close_matches

from separability.arithmetic import bitsets
from separability.model.boolean.formula import Formula
from separability.model.names import numbered
from separability.model.problems.symbolic import LISTED, Symbolic
from separability.model.problems.table import TruthTable
from separability.readers.typed.shapes import SHAPE_NAME, SHAPES
from separability.support import limits
from separability.support.errors import InputError, quoted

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
GATES = ("and", "or", "xor", "nand", "nor", "xnor", "not")
_FAMILY = re.compile(r"(parity|majority)[-_ ]?([0-9]{1,9})")


def is_builtin(text: str) -> bool:
    name = text.lower()
    return name in TABLES or bool(_FAMILY.fullmatch(name) or SHAPE_NAME.fullmatch(name))


def builtin_table(text: str) -> TruthTable | Symbolic | None:
    """The built-in problem of this name, or None if there is none."""
    if (name := text.lower()) in TABLES:
        return TruthTable(TABLES[name], name=name)
    family = _FAMILY.fullmatch(name)
    return _family(family[1], int(family[2])) if family else None


def unknown_name(text: str) -> InputError:
    """The error for an unknown name, which suggests the closest built-in one."""
    names = [*TABLES, "parity-3", "majority-3", *SHAPES]
    guess = get_close_matches(text.lower()[:40], names, n=1)
    hint = f"did you mean {guess[0]}?" if guess else f"the names are {', '.join(names)}"
    return InputError(f"{quoted(text)} is no built-in name, table or file; {hint}")


def _family(kind: str, n: int) -> TruthTable | Symbolic:
    """Parity or majority of `n` inputs: a truth table, or a formula if `n` is large."""
    name = f"{kind}-{n}"
    if n > LISTED:
        limits.check_width(n)
        inputs = (Formula("input", place=place) for place in range(n))
        majority = Formula.vote(dict.fromkeys(range(n), 1), n // 2 + 1)
        return Symbolic(
            numbered(n),
            majority if kind == "majority" else Formula.joined("xor", inputs),
            name=name,
        )
    if kind == "majority":
        return TruthTable.of(n, bitsets.at_least([1] * n, n // 2 + 1), name=name)
    odd = 0
    for rows in bitsets.one_rows(n):
        odd ^= rows
    return TruthTable.of(n, odd, name=name)
