"""The rows of a table: each plain number as a float, and any other cell as a text.

A file of any size goes through here block by block, and nothing is decided about a column until
all of it is in. The floats only guide the solver: where they have lost digits, the few rows that
decide the answer are read again from the text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from separability.arithmetic.numbers import Array, parse
from separability.readers.tabular.header import Layout, ragged_row_error
from separability.readers.tabular.records import Record, Text, tidy
from separability.support import limits
from separability.support.errors import quoted
from separability.support.progress import announce

NO_TEXT = -1  # the code of a plain number
FIRST_BLOCK = 2**12  # characters; few, since the first block takes the slow path
BLOCK = 2**20  # characters in each later block
_FLOAT_DIGITS = 15  # up to here, a float prints as the decimal that it was read from
_DECIMAL = r"[-+]?(?:[0-9]{1,400}(?:%s[0-9]{0,400})?|%s[0-9]{1,400})(?:[eE][-+]?[0-9]{1,3})?"
_PLAIN = {
    ".": re.compile(_DECIMAL % (r"\.", r"\.")),
    ",": re.compile(_DECIMAL % (",", ",")),
    None: re.compile(r"[-+]?[0-9]{1,400}"),
}
_SHAPES = bytes.maketrans(b"123456789E", b"000000000e")


@dataclass(frozen=True)
class Written:
    """Reads rows again from the text, to give their cells exactly as they were written."""

    text: Text
    starts: Array
    width: int

    def __call__(self, rows: Array) -> Iterator[list[str]]:
        for start in self.starts[rows].tolist():
            cells = next(self.text.records(start)).cells
            yield cells + [""] * (self.width - len(cells))


class Cells:
    """A table's data cells: plain numbers in `numbers`, and other cells as `codes` into `texts`.

    A plain number has no mark in it but the decimal `mark`; with no `mark`, it is whole.
    """

    def __init__(self, text: Text, layout: Layout, mark: str | None) -> None:
        self.text, self.layout, self.mark = text, layout, mark
        capacity = text.text.count("\n", layout.first.start) + 1
        limits.check_cells(capacity, layout.width)
        self.numbers: Array = np.zeros((capacity, layout.width), np.int8)
        self.lines: Array = np.empty(capacity, np.int32)
        self.codes: dict[int, Array] = {}  # for each column that has texts: their places in `texts`
        self.inexact = np.zeros(layout.width, bool)  # for each column: whether floats lost digits
        self.comments = 0
        self._starts, self._count = np.empty(capacity, np.int64), 0
        self._places: dict[str, int] = {}
        self._text_columns: set[int] = set()
        self._gather()
        self.texts = list(self._places)
        self.numbers, self.lines = self.numbers[: self._count], self.lines[: self._count]
        self.codes = {j: codes[: self._count] for j, codes in self.codes.items()}
        self.written = Written(text, self._starts, layout.width)

    def __len__(self) -> int:
        return self._count

    def _gather(self) -> None:
        """Read all the rows block by block, by the fast path wherever it applies.

        A short first block shows which columns numpy should take as text.
        """
        whole, first = self.text.text, self.layout.first
        start, line = self._add_carefully(first.start, first.line, first.start + FIRST_BLOCK)
        if self.inexact.any():  # among long numbers, columns of classes are still known exactly
            self._text_columns.update(np.flatnonzero(~self.inexact).tolist())
        while start < len(whole):
            announce("Reading", line, len(self.lines))
            end = whole.find("\n", start + BLOCK) + 1 or len(whole)
            if self._add_quickly(start, line, end):
                start, line = end, line + whole.count("\n", start, end)
            else:
                start, line = self._add_carefully(start, line, end)
        announce("Working")

    def _add_quickly(self, start: int, line: int, end: int) -> bool:
        """Add a block's rows by the fast path, or add nothing and return False if it gives up."""
        text_columns, width = sorted(self._text_columns), self.layout.width
        lines = self.text.text[start:end]
        if not (block := split_quickly(lines, self.text.delimiter, self.mark, width, text_columns)):
            return False
        rows = self._reserve_rows(block.places + line, block.offsets + start)
        numeric = np.setdiff1d(np.arange(width), text_columns)
        self._put_numbers(rows, numeric, block.numbers)
        self.inexact[numeric] |= not block.exact
        self._put_cells(rows, np.array(text_columns, np.intp), block.words)
        return True

    def _add_carefully(self, start: int, line: int, end: int) -> tuple[int, int]:
        """Parse and add the rows that start before `end`; return the next row's offset and line."""
        records, width, following = [], self.layout.width, (len(self.text.text), 0)
        for record in self.text.records(start, line):
            if record.start >= end:
                following = record.start, record.line
                break
            if self._is_row(record):
                records.append(record)
            else:
                self.comments += 1
        rows = self._reserve_rows([r.line for r in records], [r.start for r in records])
        padded = (record.cells + [""] * (width - len(record.cells)) for record in records)
        self._put_cells(rows, np.arange(width), [cell for cells in padded for cell in cells])
        self._text_columns.update(self.codes)
        return following

    def _is_row(self, record: Record) -> bool:
        """Whether a record is data and not a comment. One of the wrong width is refused.

        Under a header, a row may leave out its last cells if they are empty.
        """
        width, header = self.layout.width, self.layout.header
        if record.is_comment or (record.cells[0][:1] == "#" and record.span != width):
            return False
        may_be_short = record.span >= width or (header and self.text.delimiter != " ")
        if len(record.cells) > width or (len(record.cells) < width and not may_be_short):
            raise ragged_row_error(record, width)
        return True

    def _reserve_rows(self, lines: Array | list[int], starts: Array | list[int]) -> slice:
        """Reserve rows for the records at these lines and offsets, and return their slice."""
        rows = slice(self._count, self._count + len(lines))
        self.lines[rows], self._starts[rows], self._count = lines, starts, rows.stop
        return rows

    def _put_numbers(self, rows: slice, columns: Array, numbers: Array) -> None:
        """Store numbers in these rows and columns, as int8 for as long as all of them fit."""
        if self.numbers.dtype == np.int8 and not _fit_int8(numbers):
            narrow, self.numbers = self.numbers[: rows.stop], np.zeros(self.numbers.shape)
            self.numbers[: rows.stop] = narrow
        neighbours = columns[-1] - columns[0] == len(columns) - 1  # a slice is much quicker
        self.numbers[rows, slice(columns[0], columns[-1] + 1) if neighbours else columns] = numbers

    def _put_cells(self, rows: slice, columns: Array, cells: list[str]) -> None:
        """Store cells that come row after row, classifying each distinct one only once."""
        if not cells:
            return
        distinct: dict[str, int] = {}
        places = [distinct.setdefault(cell, len(distinct)) for cell in cells]
        which = np.array(places).reshape(-1, len(columns))
        values, codes, lossy = map(np.array, zip(*map(self._classify, distinct), strict=True))
        self._put_numbers(rows, columns, values[which])
        self.inexact[columns] |= lossy[which].any(axis=0)
        for k in np.flatnonzero((codes[which] != NO_TEXT).any(axis=0)):
            if (j := int(columns[k])) not in self.codes:
                self.codes[j] = np.full(len(self.lines), NO_TEXT, np.int32)
            self.codes[j][rows] = codes[which[:, k]]

    def _classify(self, cell: str) -> tuple[float, int, bool]:
        """A cell's float, its text code, and whether the float may have lost digits."""
        if _PLAIN[self.mark].fullmatch(cell):
            value = float(pointed := cell.replace(",", "."))
            if len(cell) <= _FLOAT_DIGITS and "e" not in cell and "E" not in cell:
                return value, NO_TEXT, False
            if np.isfinite(value):
                whole = value.is_integer() and abs(value) < 2**53
                return value, NO_TEXT, not (whole and parse(pointed) == value)
        return 0.0, self._places.setdefault(cell, len(self._places)), False


def _fit_int8(numbers: Array) -> bool:
    return bool((abs(numbers) < 128).all() and (numbers == np.rint(numbers)).all())


def place(line: int, column: str) -> str:
    """Where a cell is, in the words of an error message."""
    return f"line {line}, column {quoted(column)}"


@dataclass(frozen=True)
class Block:
    """A run of lines as the fast path has parsed it."""

    places: Array  # of the rows, among the block's lines
    offsets: Array  # of the rows, in the block
    numbers: Array
    words: list[str]  # the cells of the other columns, row after row
    exact: bool  # whether every float prints as the number that was written


def split_quickly(
    block: str, delimiter: str, mark: str | None, width: int, text_columns: list[int]
) -> Block | None:
    """Parse a block of regular lines with numpy: the fast path.

    It gives up, returning None, on any block that `Text.records` might split differently. All but
    the `text_columns` columns must hold numbers whose only `mark` is a decimal one.
    """
    numeric = sorted(set(range(width)) - set(text_columns))
    if not numeric or not _is_regular(block, delimiter, mark):
        return None
    block = block.replace(",", ".") if mark == "," else block
    lines = block.split("\n")
    places = [i for i, line in enumerate(lines) if line.strip(" " + delimiter)]
    if not places or (exact := _floats_are_exact(block)) is None:
        return None
    first = lines[places[0]].rstrip(" ")
    spare = 0 if delimiter == " " else max(0, _field_count(first, delimiter) - width)
    others = [*text_columns, *range(width, width + spare)]
    try:
        table = _load([lines[i] for i in places], delimiter, numeric, others)
    except ValueError:
        return None
    strides = table.dtype.itemsize, 8
    shape = len(table), len(numeric)
    numbers = np.lib.stride_tricks.as_strided(table[str(numeric[0])], shape, strides)
    stray = any(cell.strip() for j in others[len(text_columns) :] for cell in table[str(j)])
    if stray or len(table) != len(places) or not np.isfinite(numbers).all():
        return None
    words = (
        np.column_stack([table[str(j)] for j in text_columns]).ravel().tolist()
        if text_columns
        else []
    )
    spelling = {cell: tidy(cell.replace(".", ",") if mark == "," else cell) for cell in set(words)}
    lengths = np.fromiter(map(len, lines), np.int64, len(lines)) + 1
    offsets = (lengths.cumsum() - lengths)[places]
    return Block(np.array(places), offsets, numbers, [spelling[cell] for cell in words], exact)


def _is_regular(block: str, delimiter: str, mark: str | None) -> bool:
    """Whether numpy can be trusted with the block: it has no comment, odd quote or other mark."""
    if "#" in block or mark == delimiter or (mark != "." and "." in block):
        return False
    if delimiter == " " and not block.isascii():
        return False
    if '"' not in block:
        return True
    edge = re.escape(delimiter) + r"\n"
    whole_cells = re.findall(rf'"(?<![^{edge}]")[^"\n]*"(?![^{edge}])', block)
    return delimiter != " " and 2 * len(whole_cells) == block.count('"')


def _field_count(line: str, delimiter: str) -> int:
    """The number of fields in a line, not counting delimiters inside quotes."""
    return re.sub('"[^"]*"', "", line).count(delimiter) + 1


def _floats_are_exact(block: str) -> bool | None:
    """Whether floats hold all the block's numbers exactly; or None if one may pass a limit."""
    shapes = block.encode().translate(_SHAPES, b".+-")
    exponents = b"e" in shapes and b"0e000" in shapes
    long = b"0" * 16 in shapes
    if (exponents and b"0e0000" in shapes) or (long and b"0" * 1000 in shapes):
        return None
    return not (exponents or long)


def _load(lines: list[str], delimiter: str, numeric: list[int], others: list[int]) -> Array:
    """Parse lines into a structured array whose numeric fields lie together, as one matrix."""
    offsets = {j: 8 * place for place, j in enumerate([*numeric, *others])}
    columns, as_text = sorted(offsets), set(others)
    kind = np.dtype(
        {
            "names": [str(j) for j in columns],
            "formats": ["O" if j in as_text else "f8" for j in columns],
            "offsets": [offsets[j] for j in columns],
        }
    )
    split_at = delimiter.strip(" ") or None
    return np.loadtxt(lines, kind, comments=None, delimiter=split_at, quotechar='"', ndmin=1)
