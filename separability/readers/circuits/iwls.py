"""IWLS `.truth` files: a line for each output, the all-zeros row last, x1 the lowest bit."""

from separability.arithmetic import bitsets
from separability.model.problems.problem import Problem
from separability.model.problems.table import TruthTable
from separability.readers.circuits.cubes import circuit_reading
from separability.readers.circuits.table_lines import tables_on_lines
from separability.readers.reading import Format, Options, Reading, counted
from separability.readers.source import Source
from separability.support.errors import InputError


def _read(source: Source, options: Options) -> Reading:
    """Read each line as the truth table of one output, all on the same inputs."""
    tables = tables_on_lines(source.text)
    n, problems = next(iter(tables.values())).dimension, dict[str, Problem]()
    for line, table in tables.items():
        if table.dimension != n:
            raise InputError(f"line {line} is not as long as the lines before it")
        on, off = _reorder(table.on, n), _reorder(table.off, n)
        problems[table.name] = TruthTable.of(n, on, off, name=table.name)
    return circuit_reading(
        problems, f"an IWLS truth file: {counted(len(problems), 'output')}", options
    )


def _reorder(rows: int, n: int) -> int:
    """Convert a bitset of rows from IWLS order, by reversing both the rows and the inputs."""
    return bitsets.with_inputs_reversed(bitsets.pack(bitsets.unpack(rows, 1 << n)[::-1]), n)


FORMAT = Format(lambda source: source.suffix == ".truth", _read)
