"""A table on each line, written as on the command line."""

import re

from separability.model.problems.problem import Problem
from separability.model.problems.table import TruthTable
from separability.readers.circuits.cubes import check_size, circuit_reading
from separability.readers.reading import Format, Options, Reading, counted
from separability.readers.source import Source
from separability.readers.typed.forms import hexadecimal_table
from separability.support.errors import InputError

_SURELY_HEX = re.compile(r"^\s*(hex:|0x[01]*[2-9a-f])", re.IGNORECASE | re.MULTILINE)
_SURELY_TYPED = re.compile(r"^[ \t]*(?!0x)[01x-]", re.IGNORECASE | re.MULTILINE)


def tables_on_lines(text: str) -> dict[int, TruthTable]:
    """Parse a truth table from each line, keyed by line number. They are named 0, 1 and so on."""
    tables, is_hex = dict[int, TruthTable](), bool(_SURELY_HEX.search(text))
    may_be_hex = not _SURELY_TYPED.search(text)
    for line, content in enumerate(text.split("\n"), 1):
        if content := content.partition("#")[0].strip():
            try:
                content = re.sub("^0[xX]", "hex:", content) if is_hex else content
                table = hexadecimal_table(content) if is_hex or may_be_hex else None
                tables[line] = TruthTable(content) if table is None else table
                tables[line].name = str(len(tables) - 1)
                check_size(tables[line].dimension, len(tables))
            except InputError as error:
                raise InputError(f"line {line}: {error}") from None
    if not tables:
        raise InputError("it is empty")
    return tables


def _recognises(source: Source) -> bool:
    """Whether each of the first lines is one string of outputs, or one hexadecimal number."""
    return all(
        re.fullmatch(r"([01xX-]*|(0[xX]|hex:)[0-9a-fA-F]+)\s*(#.*)?", line) for line in source.head
    )


def _read(source: Source, options: Options) -> Reading:
    """Read each line as an output, unless the lines may be the rows of a single table."""
    tables = list(tables_on_lines(source.text).values())
    if _may_be_rows(tables):
        raise InputError(
            "its lines may be tables, or the rows of one table; put spaces between a row's cells, "
            "write the outputs on one line, or give separate tables as arguments"
        )
    problems: dict[str, Problem] = {table.name: table for table in tables}
    return circuit_reading(
        problems, f"tables, one on each line: {counted(len(tables), 'output')}", options
    )


def _may_be_rows(tables: list[TruthTable]) -> bool:
    """Whether the lines may be one table: a column of outputs, or rows that count up in binary."""
    inputs = len(tables).bit_length() - 1
    if len(tables) > 1 and all(table.dimension == 0 for table in tables):
        return True
    if (
        inputs < 2
        or len(tables) != 2**inputs
        or not all(inputs < 2**t.dimension < 64 for t in tables)
    ):
        return False
    return all(str(table).startswith(f"{row:0{inputs}b}") for row, table in enumerate(tables))


FORMAT = Format(_recognises, _read)
