"""A typed problem: a built-in name, outputs, a hexadecimal number, minterms or an expression."""

import re
from typing import Any

from separability.model.boolean.formula import TRUE, Formula
from separability.model.names import input_names, split_names
from separability.model.problems.points import Points
from separability.model.problems.symbolic import LISTED, Symbolic
from separability.model.problems.table import NOT_A_TABLE, TruthTable
from separability.readers.circuits.coalitions import typed_coalitions
from separability.readers.typed.builtin import builtin_table, unknown_name
from separability.readers.typed.shapes import named_sample
from separability.readers.typed.voting import voting_rule
from separability.support import limits
from separability.support.errors import InputError, quoted
lazy from separability.model.boolean.expression import evaluated, with_inputs

_DEFINITION = re.compile(r"([^\W\d]\w*)\s*(?:\(([\w\s,]+)\))?\s*:?=(?![=>])\s*(.+)", re.DOTALL)
_NUMBER = re.compile(r"(?:0x|hex:)([0-9a-f]+)", re.IGNORECASE)
_ROWS = r"\s*[({]([\d\s,;]*)[)}]"
_LIST = re.compile(
    rf"(?:(?P<ones>(?:[Σ∑]|(?i:sum))\s*[mM]?|m)|(?:[Π∏]|(?i:prod))\s*[mM]?|M){_ROWS}"
    rf"(?:\s*[-+,·*]?\s*[Σ∑Π∏]?\s*(?i:dc?|x){_ROWS})?"
)


def typed_problem(text: str) -> TruthTable | Symbolic | Points:
    """Parse the name of a sample, or else a Boolean function."""
    return named_sample(text) or typed_table(text)


def typed_table(text: str) -> TruthTable | Symbolic:
    """Parse a Boolean function in any of its forms, perhaps as a definition `f(a, b) = ...`."""
    text = text.strip()
    if not NOT_A_TABLE.search(text) and text[1:2] not in ("x", "X"):  # by far the commonest
        return TruthTable(text)
    for form in (builtin_table, voting_rule, typed_coalitions):
        if (table := form(text)) is not None:
            return table
    if definition := _DEFINITION.fullmatch(text):
        name, inputs, body = definition.groups()
        table = _body(body, split_names(inputs) if inputs else None)
        if name in table.inputs or (not inputs and table.inputs == (body,)):
            raise InputError(f"{quoted(text)} may define {name}, or be an equivalence; write <->")
    else:
        table = _body(text, None)
    table.name = " ".join(text.split()) if NOT_A_TABLE.search(text) else ""
    return table


def _body(text: str, inputs: tuple[str, ...] | None) -> TruthTable | Symbolic:
    """Parse a hexadecimal number, minterms, outputs or an expression, on these inputs if given."""
    for form in (hexadecimal_table, minterm_table):
        if (table := form(text, inputs)) is not None:
            return table
    is_table = text.isdigit() or not NOT_A_TABLE.search(text)
    if is_table and (inputs is None or len(text) == 2 ** len(inputs)):
        return TruthTable(text, inputs)
    is_word = re.fullmatch(r"[\w-]{2,}", text, re.ASCII) and text.lower() not in ("true", "false")
    if is_word and inputs is None:
        raise unknown_name(text)
    return from_expression(text, inputs)


def from_expression(
    expression: Any, inputs: tuple[str, ...] | None = None
) -> TruthTable | Symbolic:
    """The problem of a Boolean expression: a truth table, or a formula if it has many inputs."""
    tree, names = with_inputs(expression, inputs)
    name = " ".join(str(expression).split())
    if len(names) <= LISTED:
        return TruthTable.from_tree(tree, names, name)
    limits.check_width(len(input_names(names, len(names))))
    leaves = {name: Formula("input", place=place) for place, name in enumerate(names)}
    return Symbolic(names, evaluated(tree, leaves, TRUE), name=name)


def hexadecimal_table(text: str, inputs: tuple[str, ...] | None = None) -> TruthTable | None:
    """Parse a hexadecimal number whose bit r is the output of row r; or return None.

    `0x110110` has a length that suits only a table with a don't-care, and is left to it.
    """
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


def minterm_table(text: str, inputs: tuple[str, ...] | None) -> TruthTable | None:
    """Parse minterms, `Σm(1,3,5)`, or maxterms, `ΠM(0,2)`, with any `+ d(4)`; or return None.

    Unless the inputs are named, they are as few as the rows allow.
    """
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
