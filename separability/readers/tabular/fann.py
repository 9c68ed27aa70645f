"""FANN's training files: three counts, and then each row's inputs and outputs on two lines."""

import re

from separability.readers.reading import Format, Options, Reading
from separability.readers.source import Source
from separability.readers.tabular.delimited import read_table
from separability.readers.tabular.header import Layout
from separability.readers.tabular.records import as_text
from separability.support.errors import InputError

_COUNTS = re.compile(r"([1-9]\d{0,8})\s+([1-9]\d{0,8})\s+([1-9]\d{0,8})")


def _recognises(source: Source) -> bool:
    """Whether the file starts with three counts that match the widths of the next lines.

    With three inputs and three outputs, only the number of lines tells it from a table.
    """
    if len(source.head) < 2 or not (counts := _COUNTS.fullmatch(source.head[0])):
        return False
    rows, inputs, outputs = map(int, counts.groups())
    widths = [len(line.split()) for line in source.head[1:3]]
    if widths != [inputs, outputs][: len(widths)]:
        return False
    return widths != [3, 3] or len(source.text.split()) == 3 + 6 * rows


def _read(source: Source, options: Options) -> Reading:
    """Join each pair of lines into one row, and read the rows as a table."""
    lines = [line.split() for line in source.text.split("\n")]
    first, *filled = [i for i, cells in enumerate(lines) if cells]
    count, inputs, outputs = map(int, lines[first])
    for k, i in enumerate(filled):
        if len(lines[i]) != (wanted := (inputs, outputs)[k % 2]):
            raise InputError(f"line {i + 1} has {len(lines[i])} numbers, and should have {wanted}")
    if len(filled) != 2 * count:
        raise InputError(
            f"line {first + 1} announces {count:,} pairs of lines, but {len(filled):,} lines follow"
        )
    rows: list[list[str]] = [[] for _ in lines]
    for i, following in zip(filled[::2], filled[1::2], strict=True):
        rows[i] = lines[i] + lines[following]
    text = as_text(rows)
    if (start := next(text.records(), None)) is None:
        raise InputError("it holds no numbers")
    layout = Layout([], start, inputs + outputs, outputs=outputs)
    return read_table("a FANN training file", text, layout, options)


FORMAT = Format(_recognises, _read)
