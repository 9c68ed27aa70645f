"""Which form a typed problem has."""

import re

from separability.model.names import split_names
from separability.model.table import NOT_A_TABLE, TruthTable
from separability.readers.typed.builtin import builtin_table, unknown_name
from separability.readers.typed.hexadecimal import hexadecimal_table
from separability.readers.typed.minterms import listed_table
from separability.readers.typed.voting import voting_table
from separability.support.errors import InputError, quoted

_DEFINITION = re.compile(r"([^\W\d]\w*)\s*(?:\(([\w\s,]+)\))?\s*:?=(?![=>])\s*(.+)", re.DOTALL)


def typed_table(text: str) -> TruthTable:
    text = text.strip()
    if not NOT_A_TABLE.search(text) and text[1:2] not in ("x", "X"):  # by far the commonest
        return TruthTable(text)
    for form in (builtin_table, voting_table):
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


def _body(text: str, inputs: tuple[str, ...] | None) -> TruthTable:
    for form in (hexadecimal_table, listed_table):
        if (table := form(text, inputs)) is not None:
            return table
    is_table = text.isdigit() or not NOT_A_TABLE.search(text)
    if is_table and (inputs is None or len(text) == 2 ** len(inputs)):
        return TruthTable(text, inputs)
    is_word = re.fullmatch(r"[\w-]{2,}", text, re.ASCII) and text.lower() not in ("true", "false")
    if is_word and inputs is None:
        raise unknown_name(text)
    return TruthTable.from_expression(text, inputs)
