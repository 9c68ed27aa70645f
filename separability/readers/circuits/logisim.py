"""Logisim-evolution's tables, as text and as CSV. A `|` stands between inputs and outputs."""

import re

from separability.model.errors import InputError, quoted
from separability.readers.circuits.cubes import Cube, tabulate
from separability.readers.reading import Reading
from separability.readers.tabular.grid import Grid

_BUS = re.compile(r"(.+)\[([0-9]{1,3})\.\.0\]")


def is_logisim_text(head: str) -> bool:
    return bool(re.search(r"\|[^\r\n]*\s+~{3,}", head))


def read_logisim_text(text: str) -> Reading:
    lines = ((i, row.partition("#")[0]) for i, row in enumerate(text.splitlines(), 1))
    rows = [(i, [part.split() for part in row.split("|")]) for i, row in lines if row.strip("~ \t")]
    start = next((k for k, (_, parts) in enumerate(rows) if len(parts) == 2 and all(parts)), None)
    if start is None:
        raise InputError("it has no header such as 'a b | out'")
    inputs, outputs = ([_bits_of(name) for name in part] for part in rows[start][1])
    cubes = []
    for line, parts in rows[start + 1 :]:
        if list(map(len, parts)) != [len(inputs), len(outputs)]:
            raise InputError(f"line {line} does not have one value under each name of the header")
        cubes.append(Cube(line, _values(parts[0], inputs, line), _values(parts[1], outputs, line)))
    return _tabulate(cubes, inputs, outputs)


def is_logisim_csv(grid: Grid) -> bool:
    return "|" in grid.rows[-1] if grid.rows else False


def read_logisim_csv(grid: Grid) -> Reading:
    start = next(i for i, row in enumerate(grid.rows) if "|" in row)
    header, bar = grid.rows[start], grid.rows[start].index("|")
    parts = header[:bar], header[bar + 1 :]
    inputs, outputs = ([[bit] for name in part if name for bit in _bits_of(name)] for part in parts)
    if not outputs or not set(header) - {"0", "1", "-", "|"}:
        raise InputError(f"line {grid.lines[start]} should name the inputs and the outputs")
    cubes = []
    for row, line in zip(grid.rows[start + 1 :], grid.lines[start + 1 :], strict=True):
        if bar != len(inputs) or len(row) != bar + 1 + len(outputs) or row[bar] != "|":
            raise InputError(f"line {line} does not have one value for each bit of the header")
        cubes.append(
            Cube(line, _values(row[:bar], inputs, line), _values(row[bar + 1 :], outputs, line))
        )
    return _tabulate(cubes, inputs, outputs)


def _tabulate(cubes: list[Cube], inputs: list[list[str]], outputs: list[list[str]]) -> Reading:
    if not cubes:
        raise InputError("it has a header, but no rows")
    flat_inputs, flat_outputs = ([bit for bus in side for bit in bus] for side in (inputs, outputs))
    return tabulate("a Logisim table", cubes, flat_inputs, flat_outputs, "-")


def _bits_of(name: str) -> list[str]:
    bus = _BUS.fullmatch(name)
    return [f"{bus[1]}[{i}]" for i in range(int(bus[2]), -1, -1)] if bus else [name]


def _values(cells: list[str], buses: list[list[str]], line: int) -> str:
    return "".join(_value(cell, len(bus), line) for cell, bus in zip(cells, buses, strict=True))


def _value(cell: str, width: int, line: int) -> str:
    text = cell.lower().replace("x", "-")
    if len(text) == width and not text.strip("01-"):
        return text
    if len(text) == (width + 3) // 4 and re.fullmatch("[0-9a-f-]+", text):
        bits = "".join("----" if digit == "-" else f"{int(digit, 16):04b}" for digit in text)
        if "1" not in bits[:-width]:
            return bits[-width:]
    raise InputError(f"line {line}: {quoted(cell)} is no value of {width} bit(s); use 0, 1 and -")
