"""Logisim-evolution's tables, as text and as CSV. A `|` stands between inputs and outputs."""

import re

from separability.readers.circuits.cubes import Cube, tabulate
from separability.readers.reading import Format, Options, Reading
from separability.readers.source import Source
from separability.readers.tabular.records import Text
from separability.support.errors import InputError, quoted

_BUS = re.compile(r"(.+)\[([0-9]{1,3})\.\.0\]")
_RULE = re.compile(r"[~_=+|\s-]*")  # also a row of only don't-cares, which says nothing
_VALUE = re.compile(r"[0-9a-fxtv-]+", re.IGNORECASE)
_LETTERS = str.maketrans("ftv", "011")


def _rows(lines: list[str]) -> list[tuple[int, list[list[str]]]]:
    """Each line's words on either side of the bar, from the header on."""
    bare = ((i, line.partition("#")[0]) for i, line in enumerate(lines, 1))
    rows = [
        (i, [part.split() for part in line.split("|")])
        for i, line in bare
        if not _RULE.fullmatch(line)
    ]
    start = next((k for k, (_, parts) in enumerate(rows) if len(parts) == 2 and all(parts)), None)
    return [] if start is None else rows[start:]


def _recognises(source: Source) -> bool:
    """Whether the text starts like a Logisim table.

    With one name on each side of the bar and no rule of ~, it is an ordinary table.
    """
    rows = [parts for _, parts in _rows(source.head)[:2]]
    if rows and any(line.startswith("~~~") for line in source.head):
        return True
    if len(rows) < 2 or list(map(len, rows[0])) != list(map(len, rows[1])):
        return False
    names, values = ([word for part in parts for word in part] for parts in rows)
    several = len(names) > 2 or any(map(_BUS.fullmatch, names))
    return several and all(map(_VALUE.fullmatch, values))


def _read(source: Source, options: Options) -> Reading:
    """Read Logisim's text format, with or without a header, taking each row as a cube."""
    rows = _rows(source.text.split("\n"))
    header = rows[0][1]
    if all(re.fullmatch("[01-]+|[FTV]", name) for part in header for name in part):  # it has none
        header = [
            [f"x{j + 1}" for j in range(len(header[0]))],
            [str(k) for k in range(len(header[1]))],
        ]
    else:
        del rows[0]
    inputs, outputs = ([_bits_of(name) for name in part] for part in header)
    cubes = []
    for line, parts in rows:
        if list(map(len, parts)) != [len(inputs), len(outputs)]:
            raise InputError(f"line {line} does not have one value under each name of the header")
        cubes.append(Cube(line, _values(parts[0], inputs, line), _values(parts[1], outputs, line)))
    return _tabulate(cubes, inputs, outputs, options)


def has_bar_column(text: Text) -> bool:
    """Whether delimited text has a column of `|`, as Logisim's CSV does."""
    rows = [row for row in text.head() if not row.is_comment]
    return bool(rows) and "|" in rows[-1].cells and text.delimiter != " "


def read_csv(text: Text, options: Options) -> Reading:
    """Read Logisim's CSV, which has a column for each bit and a `|` before the outputs."""
    rows = [row for row in text.records() if not row.is_comment]
    start = next(i for i, row in enumerate(rows) if "|" in row.cells)
    header, bar = rows[start].cells, rows[start].cells.index("|")
    parts = header[:bar], header[bar + 1 :]
    inputs, outputs = ([[bit] for name in part if name for bit in _bits_of(name)] for part in parts)
    if not outputs or not set(header) - {"0", "1", "-", "|"}:
        raise InputError(f"line {rows[start].line} should name the inputs and the outputs")
    cubes = []
    for line, _, cells, *_ in rows[start + 1 :]:
        if bar != len(inputs) or len(cells) != bar + 1 + len(outputs) or cells[bar] != "|":
            raise InputError(f"line {line} does not have one value for each bit of the header")
        left, right = cells[:bar], cells[bar + 1 :]
        cubes.append(Cube(line, _values(left, inputs, line), _values(right, outputs, line)))
    return _tabulate(cubes, inputs, outputs, options)


def _tabulate(
    cubes: list[Cube], inputs: list[list[str]], outputs: list[list[str]], options: Options
) -> Reading:
    """Turn the cubes into a problem for each output bit. Unlisted rows are don't-cares."""
    if not cubes:
        raise InputError("it has a header, but no rows")
    flat_inputs, flat_outputs = ([bit for bus in side for bit in bus] for side in (inputs, outputs))
    return tabulate("a Logisim table", cubes, flat_inputs, flat_outputs, "-", options)


def _bits_of(name: str) -> list[str]:
    """The names of a bus's bits, highest first: `a[1..0]` gives `a[1]` and `a[0]`."""
    bus = _BUS.fullmatch(name)
    return [f"{bus[1]}[{i}]" for i in range(int(bus[2]), -1, -1)] if bus else [name]


def _values(cells: list[str], buses: list[list[str]], line: int) -> str:
    """The cells on one side of the bar, as one string of 0, 1 and -."""
    return "".join(_value(cell, len(bus), line) for cell, bus in zip(cells, buses, strict=True))


def _value(cell: str, width: int, line: int) -> str:
    """A binary or hexadecimal cell as `width` characters, each 0, 1 or -."""
    text = cell.lower().replace("x", "-")
    if len(text) == width and not text.translate(_LETTERS).strip("01-"):
        return text.translate(_LETTERS)
    if len(text) == (width + 3) // 4 and re.fullmatch("[0-9a-f-]+", text):
        bits = "".join("----" if digit == "-" else f"{int(digit, 16):04b}" for digit in text)
        if "1" not in bits[:-width]:
            return bits[-width:]
    raise InputError(f"line {line}: {quoted(cell)} is no value of {width} bit(s); use 0, 1 and -")


FORMAT = Format(_recognises, _read)
