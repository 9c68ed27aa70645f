"""Which form a typed problem has."""

import re
from typing import Any

from separability.model.boolean.formula import TRUE, Formula
from separability.model.names import input_names, split_names
from separability.model.problems.symbolic import LISTED, Symbolic
from separability.model.problems.table import NOT_A_TABLE, TruthTable
from separability.readers.typed.builtin import builtin_table, unknown_name
from separability.readers.typed.hexadecimal import hexadecimal_table
from separability.readers.typed.minterms import listed_table
from separability.readers.typed.voting import voting_rule
from separability.support import limits
from separability.support.errors import InputError, quoted
lazy from separability.model.boolean.expression import evaluated, with_inputs

_DEFINITION = re.compile(r"([^\W\d]\w*)\s*(?:\(([\w\s,]+)\))?\s*:?=(?![=>])\s*(.+)", re.DOTALL)


def typed_table(text: str) -> TruthTable | Symbolic:
    text = text.strip()
    if not NOT_A_TABLE.search(text) and text[1:2] not in ("x", "X"):  # by far the commonest
        return TruthTable(text)
    for form in (builtin_table, voting_rule):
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
    for form in (hexadecimal_table, listed_table):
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
    """A narrow one becomes a table, and a wide one stays as it is."""

    tree, names = with_inputs(expression, inputs)
    name = " ".join(str(expression).split())
    if len(names) <= LISTED:
        return TruthTable.from_tree(tree, names, name)
    limits.check_width(len(input_names(names, len(names))))
    leaves = {name: Formula("input", place=place) for place, name in enumerate(names)}
    return Symbolic(names, evaluated(tree, leaves, TRUE), name=name)
