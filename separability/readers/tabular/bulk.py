"""The body of a large, regular file, read in blocks by numpy.

The floats only guide the solver. Where cells have more digits than a float holds, the text is
kept, and the few rows that decide the answer are read from it exactly.
"""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from sys import intern

import numpy as np

from separability.model import limits
from separability.model.labels import MISSING
from separability.model.matrix import Matrix
from separability.model.numbers import Array, Number, parse
from separability.model.progress import announce
from separability.readers.tabular import grid
from separability.readers.tabular.body import Body
from separability.readers.tabular.layout import Sheet
from separability.readers.tabular.roles import Roles

_BLOCK = 2**20  # characters
_LINE_END = re.compile("$", re.MULTILINE)
_SHAPES = bytes.maketrans(b"123456789E", b"000000000e")


class Irregular(Exception):
    """A block needs the careful reader."""

    def __init__(self, block: str, line: int) -> None:
        self.block, self.line = block, line


def read_bulk(text: str, sheet: Sheet, roles: Roles, delimiter: str, comma: bool) -> Body:
    """`sheet` is the file's beginning."""
    start = 0
    for _ in range(sheet.lines[0] - 1):
        start = text.find("\n", start) + 1
    capacity = text.count("\n", start) + 1
    limits.check_cells(capacity, sheet.width)
    values: Array = np.empty((capacity, len(roles.numeric)), np.int8)
    lines, starts = np.empty(capacity, np.int32), np.empty(capacity, np.int64)
    words: dict[int, list[str]] = {j: [] for j in (*roles.worded, roles.label)}
    done, line, short = 0, sheet.lines[0], True
    for offset, block in _blocks(text, start):
        announce("Reading", line, capacity)
        pointed = block.replace(",", ".") if comma else block
        rows = pointed.split("\n")
        filled = [i for i, row in enumerate(rows) if row.strip(" \t\r,;")]
        try:
            if comma and "." in block:
                raise ValueError
            short &= _is_short(pointed)
            numbers, texts = _parse([rows[i] for i in filled], sheet.width, roles, delimiter)
        except ValueError:
            raise Irregular(block, line) from None
        if values.dtype == np.int8 and not _fits_a_byte(numbers):
            narrow, values = values[:done], np.empty(values.shape)
            values[:done] = narrow
        span = slice(done, done + len(filled))
        lengths = np.fromiter(map(len, rows), np.int64, len(rows)) + 1
        values[span], lines[span] = numbers, np.add(filled, line)
        starts[span] = (offset + lengths.cumsum() - lengths)[filled]
        for j, cells in texts.items():
            words[j] += cells
        done, line = span.stop, line + len(rows)
    announce("Working")
    source = None if short else partial(_as_written, text, starts, roles.numeric, delimiter)
    return Body(Matrix(values[:done], source), words, lines[:done], decimal_comma=comma)


def _blocks(text: str, start: int) -> Iterator[tuple[int, str]]:
    while start < len(text):
        end = text.find("\n", start + _BLOCK)
        end = len(text) if end < 0 else end
        yield start, text[start:end]
        start = end + 1


def _is_short(block: str) -> bool:
    """Whether floats hold all its numbers exactly. One that may pass a limit is a ValueError."""
    shapes = block.encode().translate(_SHAPES, b".+-")
    exponents = b"e" in shapes and b"0e000" in shapes
    long = b"0" * 16 in shapes
    if (exponents and b"0e0000" in shapes) or (long and b"0" * 1000 in shapes):
        raise ValueError
    return not (exponents or long)


def _parse(
    rows: list[str], width: int, roles: Roles, delimiter: str
) -> tuple[Array, dict[int, list[str]]]:
    worded = (*roles.worded, roles.label)
    if not rows:
        return np.empty((0, len(roles.numeric))), {}
    separator = None if delimiter == " " else delimiter
    trailing = len(rows[0].rstrip("\r ")) - len(rows[0].rstrip("\r " + delimiter))
    others = sorted(set(range(width + trailing)) - set(roles.numeric))
    # The numeric fields lie side by side, so that they can be viewed as one matrix.
    offsets = {j: 8 * place for place, j in enumerate([*roles.numeric, *others])}
    kind = np.dtype(
        {
            "names": [str(j) for j in sorted(offsets)],
            "formats": ["O" if j in others else "f8" for j in sorted(offsets)],
            "offsets": [offsets[j] for j in sorted(offsets)],
        }
    )
    table = np.loadtxt(rows, kind, comments=None, delimiter=separator, quotechar='"', ndmin=1)
    numbers = np.empty((len(table), 0))
    if roles.numeric:
        shape, strides = (len(table), len(roles.numeric)), (kind.itemsize, 8)
        numbers = np.lib.stride_tricks.as_strided(table[str(roles.numeric[0])], shape, strides)
    texts = {j: list(map(intern, map(str.strip, table[str(j)].tolist()))) for j in worded}
    missing = any(cell.casefold() in MISSING for cells in texts.values() for cell in set(cells))
    stray = any(cell.strip() for j in others if j >= width for cell in set(table[str(j)]))
    if missing or stray or len(table) != len(rows) or not np.isfinite(numbers).all():
        raise ValueError
    return numbers, texts


def _fits_a_byte(numbers: Array) -> bool:
    return bool((abs(numbers) < 128).all() and (numbers == np.rint(numbers)).all())


def _as_written(
    text: str, starts: Array, numeric: list[int], delimiter: str, rows: Array, columns: Array
) -> list[list[Number]]:
    ends = (_LINE_END.search(text, start) for start in starts[rows].tolist())
    lines = "\n".join(text[end.pos : end.start()] for end in ends if end)
    wanted, number = [numeric[j] for j in columns], lru_cache(1024)(parse)
    cells = grid.split(lines, delimiter)
    return [[number(row[j].replace(",", ".")) for j in wanted] for row in cells]
