"""The quick way through a block of regular lines, by numpy.

It gives up on any block that `records` might split in another way.
"""

import re
from dataclasses import dataclass

import numpy as np

from separability.arithmetic.numbers import Array
from separability.readers.tabular.records import tidy

_SHAPES = bytes.maketrans(b"123456789E", b"000000000e")


@dataclass(frozen=True)
class Block:
    places: Array  # of the rows, among the block's lines
    offsets: Array  # of the rows, in the block
    numbers: Array
    words: list[str]  # the cells of the other columns, row after row
    exact: bool  # whether every float prints as the number that was written


def split_quickly(
    block: str, separator: str, mark: str | None, width: int, worded: list[int]
) -> Block | None:
    """All but the `worded` columns must hold numbers whose only `mark` is a decimal one."""
    numeric = sorted(set(range(width)) - set(worded))
    if not numeric or not _is_regular(block, separator, mark):
        return None
    block = block.replace(",", ".") if mark == "," else block
    lines = block.split("\n")
    places = [i for i, line in enumerate(lines) if line.strip(" " + separator)]
    if not places or (exact := _is_short(block)) is None:
        return None
    first = lines[places[0]].rstrip(" ")
    spare = 0 if separator == " " else max(0, _fields(first, separator) - width)
    others = [*worded, *range(width, width + spare)]
    try:
        table = _load([lines[i] for i in places], separator, numeric, others)
    except ValueError:
        return None
    strides = table.dtype.itemsize, 8
    shape = len(table), len(numeric)
    numbers = np.lib.stride_tricks.as_strided(table[str(numeric[0])], shape, strides)
    stray = any(cell.strip() for j in others[len(worded) :] for cell in table[str(j)])
    if stray or len(table) != len(places) or not np.isfinite(numbers).all():
        return None
    words = np.column_stack([table[str(j)] for j in worded]).ravel().tolist() if worded else []
    spelling = {cell: tidy(cell.replace(".", ",") if mark == "," else cell) for cell in set(words)}
    lengths = np.fromiter(map(len, lines), np.int64, len(lines)) + 1
    offsets = (lengths.cumsum() - lengths)[places]
    return Block(np.array(places), offsets, numbers, [spelling[cell] for cell in words], exact)


def _is_regular(block: str, separator: str, mark: str | None) -> bool:
    if "#" in block or mark == separator or (mark != "." and "." in block):
        return False
    if separator == " " and not block.isascii():
        return False
    if '"' not in block:
        return True
    edge = re.escape(separator) + r"\n"
    whole_cells = re.findall(rf'"(?<![^{edge}]")[^"\n]*"(?![^{edge}])', block)
    return separator != " " and 2 * len(whole_cells) == block.count('"')


def _fields(line: str, separator: str) -> int:
    return re.sub('"[^"]*"', "", line).count(separator) + 1


def _is_short(block: str) -> bool | None:
    """Whether floats hold all its numbers exactly; or None if one of them may pass a limit."""
    shapes = block.encode().translate(_SHAPES, b".+-")
    exponents = b"e" in shapes and b"0e000" in shapes
    long = b"0" * 16 in shapes
    if (exponents and b"0e0000" in shapes) or (long and b"0" * 1000 in shapes):
        return None
    return not (exponents or long)


def _load(lines: list[str], separator: str, numeric: list[int], others: list[int]) -> Array:
    """A record for each line, with the numbers side by side so that they form one matrix."""
    offsets = {j: 8 * place for place, j in enumerate([*numeric, *others])}
    columns, as_text = sorted(offsets), set(others)
    kind = np.dtype(
        {
            "names": [str(j) for j in columns],
            "formats": ["O" if j in as_text else "f8" for j in columns],
            "offsets": [offsets[j] for j in columns],
        }
    )
    delimiter = separator.strip(" ") or None
    return np.loadtxt(lines, kind, comments=None, delimiter=delimiter, quotechar='"', ndmin=1)
