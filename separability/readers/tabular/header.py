"""Where the header is, and where the data begin.

A row is judged by the columns below it. It is taken for a header only if it cannot be data, and
for data only if it cannot be a header. Where it could be either, the caller must say.
"""

import re
from collections import Counter
from dataclasses import dataclass

from separability.model.errors import InputError, quoted
from separability.model.quantities import NUMERAL, UNIT, is_measurement
from separability.model.truth_words import MISSING, TRUTH_WORDS
from separability.readers.tabular.records import Record, Text
from separability.readers.tabular.vocabulary import is_series, names_a_label

_QUALIFIED = re.compile(r"[<>≤≥~≈]=? ?[-+−]?[\d.,]+|[-+−]?[\d.,]+ ?[*†?+]+")  # <0.1, 1.9*
_UNIT = re.compile(
    rf"[(\[].*[)\]]|-|{UNIT}|[^\W\d]+/[^\W\d]+\d?|(?i:numeric|continuous|real|units?)"
)
_DONT_CARES = ("x", "-")


@dataclass(frozen=True)
class Layout:
    """`header` is empty where there is none.

    Some formats say how many `outputs` end a row, or which columns are `nominal`.
    """

    header: list[str]
    first: Record
    width: int
    skipped: int = 0  # titles, units and comments above the data
    outputs: int = 0
    nominal: tuple[str, ...] = ()


class _Column:
    """What the first rows show about one column."""

    def __init__(self, cells: list[str]) -> None:
        self.counts = Counter(cells)
        # The later half is past any title or header.
        later = [c for c in cells[len(cells) // 2 :] if c.casefold() not in MISSING]
        self.numeric = bool(later) and 2 * sum(map(is_measurement, later)) >= len(later)
        self.plain = self.numeric and 2 * sum(bool(NUMERAL.fullmatch(c)) for c in later) > len(
            later
        )
        words = {cell.casefold() for cell in later}
        self.boolean = bool(words & TRUTH_WORDS) and words <= {*TRUTH_WORDS, *_DONT_CARES}

    def expects(self, cell: str) -> bool:
        """Whether the cell is evidence of a row of data."""
        if self.numeric and (NUMERAL.fullmatch(cell) or _QUALIFIED.fullmatch(cell)):
            return True
        if self.numeric and not self.plain and is_measurement(cell):
            return True
        if self.boolean and len(cell) > 1 and cell.casefold() in TRUTH_WORDS:
            return True
        return bool(cell) and not self.numeric and self.counts[cell] > 1

    def rejects(self, cell: str) -> bool:
        """Whether a row with this cell cannot be sound data."""
        if (word := cell.casefold()) in MISSING or (self.boolean and cell in ("X", "-")):
            return False
        if self.boolean and word in TRUTH_WORDS:
            return self.numeric and len(word) == 1 and not word.isdigit()
        return (self.numeric or self.boolean) and not self.expects(cell)

    def has_only(self, cell: str, times: int) -> bool:
        """Whether the cell is a word that comes just so often, and is no plain yes or no."""
        is_word = not self.numeric and not (self.boolean and len(cell) > 1)
        return is_word and self.counts[cell] == times

    def is_odd_one_out(self, cell: str) -> bool:
        """Whether no other row has this value, in a column whose other values all repeat."""
        others = [count for value, count in self.counts.items() if value != cell]
        mostly_repeat = sum(count > 1 for count in others) > max(1, len(others) / 2)
        return self.counts[cell] == 1 and mostly_repeat


class _Judge:
    def __init__(self, rows: list[Record]) -> None:
        widths = Counter(len(row.cells) for row in rows)
        self.width = max(widths, key=lambda w: (w > 1, widths[w], w))
        self.full = [row.cells for row in rows if len(row.cells) == self.width]
        self.columns = [_Column(list(cells)) for cells in zip(*self.full, strict=True)]

    def expected(self, row: Record) -> list[str]:
        return [c for c, column in zip(row.cells, self.columns, strict=False) if column.expects(c)]

    def rejected(self, row: Record) -> list[str]:
        return [c for c, column in zip(row.cells, self.columns, strict=False) if column.rejects(c)]

    def is_sound(self, row: Record) -> bool:
        """Whether it is data, by the look of its own cells."""
        long_enough = row.span >= self.width or 2 * len(self.expected(row)) > self.width
        return long_enough and bool(self.expected(row)) and not self.rejected(row)

    def is_units(self, row: Record) -> bool:
        return any(map(_UNIT.fullmatch, self.rejected(row))) and not self.expected(row)

    def has_label_name(self, row: Record) -> bool:
        pairs = zip(row.cells, self.columns, strict=False)
        return any(names_a_label(cell) and column.counts[cell] < 2 for cell, column in pairs)

    def is_header(self, row: Record) -> bool:
        """Whether it can be nothing else."""
        expected, rejected = self.expected(row), self.rejected(row)
        if self.has_label_name(row):
            return True
        if not rejected:
            repeats = any(max(column.counts.values()) > 1 for column in self.columns)
            filled = any(cell.casefold() not in MISSING for cell in row.cells)
            return not expected and repeats and filled
        lettered = all(len(cell) <= 1 and not cell.isdigit() for cell in row.cells)
        numbered = all(map(str.isdigit, expected)) and is_series(expected)
        counts_up = numbered and (len(expected) > 2 or min(map(len, expected), default=0) > 1)
        return not expected or (_all_differ(row) and (lettered or counts_up))

    def may_be_header(self, row: Record) -> bool:
        """Whether a row that is sound data would also serve as a header."""
        cells, first, last = row.cells, self.columns[0], self.columns[-1]
        if len(cells) != self.width or not _all_differ(row):
            return False
        pairs, twins = zip(cells, self.columns, strict=True), self.full.count(cells)
        if all(column.has_only(cell, twins) for cell, column in pairs):
            return True  # it may head two files that were joined
        if cells == ["0", "1"]:  # as pandas heads two columns
            return all("." in cell for cell in first.counts if cell != "0")
        if len(cells) > 2 and cells[0] in "01aA" and is_series(cells):
            return len(cells) > 3 or not cells[0].isdigit() or int(cells[1]) == int(cells[0]) + 1
        if all(len(cell) == 1 and cell.isalpha() for cell in cells):
            return len(self.expected(row)) < len(cells)
        words_end = not last.numeric and cells[-1].casefold() == "y" and last.counts[cells[-1]] < 2
        return last.is_odd_one_out(cells[-1]) or (words_end and len(last.counts) > 2)


def find_layout(text: Text, has_header: bool | None) -> Layout:
    head = list(text.head())
    if not (rows := [record for record in head if not record.is_comment]):
        raise InputError("it is empty")
    if has_header is not False and (counted := _after_counts(text, rows)):
        return counted
    judge = _Judge(rows)
    header, first = _header_and_first_row(rows, judge, has_header, text.separator)
    if first is None:
        raise InputError("it has a header, but no rows of data")
    above = [record for record in head if record.start < first.start]
    names = _names(header, above, rows[rows.index(first) :], judge, text.separator)
    if header is None:
        for record in above:  # a short first row is no title
            if not record.is_comment and len(record.cells) > 1 and _is_cut(record, judge, text):
                raise ragged(record, judge.width)
    names = [] if has_header is False else names
    return Layout(names, first, max(judge.width, len(names)), len(above) - bool(names))


def ragged(row: Record, width: int) -> InputError:
    return InputError(
        f"line {row.line} has {len(row.cells)} cells, but the other rows have {width}; "
        "add or remove a cell, and put quotes around any that holds the separator"
    )


def _header_and_first_row(
    rows: list[Record], judge: _Judge, has_header: bool | None, separator: str
) -> tuple[Record | None, Record | None]:
    start = next(i for i, row in enumerate(rows) if judge.is_sound(row) or _fills(row, judge))
    if has_header is False:
        return None, rows[start]
    # Titles may be as wide as the table, so the header is sought in all rows above sound data.
    sound = (i for i, row in enumerate(rows) if judge.is_sound(row) and not judge.is_header(row))
    end = next(sound, start + 1)
    wide = [i for i in range(start, end) if _fills(rows[i], judge, rows[i + 1 : i + 2], separator)]
    headers = [i for i in wide if judge.is_header(rows[i])]
    rivals = [i for i in headers[1:] if judge.rejected(rows[i]) or judge.has_label_name(rows[i])]
    if headers:
        at = max(headers[:1] + rivals, key=lambda i: _naming_power(rows[i : i + 2], judge))
    elif has_header:
        at = start
    else:
        if not judge.is_sound(rows[start]) or judge.may_be_header(rows[start]):
            _refuse_if_in_doubt(rows[start], judge, len(rows))
        return None, rows[start]
    return rows[at], next((row for row in rows[at + 1 :] if not judge.is_units(row)), None)


def _fills(
    row: Record, judge: _Judge, below: list[Record] | None = None, separator: str = ","
) -> bool:
    """A header may name more columns than most rows fill, but then it stands just above them."""
    if len(row.cells) <= judge.width or below is None:
        return len(row.cells) == judge.width or (below is None and len(row.cells) > judge.width)
    return separator != " " and all(map(judge.is_sound, below))


def _naming_power(rows: list[Record], judge: _Judge) -> tuple[bool, int, bool]:
    """A header names more columns than a title or a row of units, and no blank line follows it."""
    row = rows[0]
    names = set(filter(None, row.cells)) - set(judge.expected(row))
    short = [name for name in names if name.count(" ") < 2 and not _UNIT.fullmatch(name)]
    return judge.has_label_name(row), len(short), rows[-1].line == row.line + 1


def _refuse_if_in_doubt(row: Record, judge: _Judge, rows: int) -> None:
    if rows == 1:
        raise InputError("it has a header, but no rows of data")
    if _all_differ(row) and len(row.cells) == judge.width:
        raise InputError(
            f"line {row.line}, {quoted(', '.join(row.cells))}, may be a header or a row of data; "
            "say which with --header or --no-header"
        )


def _names(
    header: Record | None, above: list[Record], rows: list[Record], judge: _Judge, separator: str
) -> list[str]:
    if header:
        return header.cells
    if not above or judge.expected(last := above[-1]):
        return []
    if last.is_comment and len(last.cells) == judge.width:  # as numpy writes
        return last.cells
    row_names = [row.cells[0] for row in rows]
    numbered = all(map(str.isdigit, row_names)) and len(set(row_names)) == len(rows)
    as_r_writes = separator == " " and len(last.cells) == judge.width - 1 and numbered
    return ["", *last.cells] if as_r_writes else []


def _is_cut(row: Record, judge: _Judge, text: Text) -> bool:
    return text.separator != " " or 2 * len(judge.expected(row)) > len(row.cells)


def _all_differ(row: Record) -> bool:
    filled = list(filter(None, row.cells))
    return len(set(filled)) == len(filled)


def _after_counts(text: Text, rows: list[Record]) -> Layout | None:
    """A first line may count the rows, the inputs and the outputs. The counts must come true."""
    if len(rows) < 3:
        return None
    line, first, width = rows[0], rows[1], len(rows[1].cells)
    counts = [int(cell) for cell in line.cells if re.fullmatch("[0-9]{1,9}", cell)]
    if not counts or line.cells[: len(counts)] != list(map(str, counts)) or 0 in counts:
        return None
    if not _Judge(rows[1:]).is_sound(first):
        return None
    match counts:
        case [inputs, outputs] if len(line.cells) == 2 < width == inputs + outputs:
            return Layout([], first, width, 1, outputs)
        case [total, inputs, outputs] if inputs + outputs == width:
            pass
        case [total, columns] if columns in (width, width - 1):  # scikit-learn adds the classes
            outputs = 0
        case _:
            return None
    if sum(not row.is_comment for row in text.records(first.start)) != total:
        return None
    if len(line.cells) == width == len(counts) and not _are_bits(rows[1:]):
        raise InputError(
            f"line {line.line} may count the rows and columns, or be a row of data; "
            "remove the line, or give --no-header"
        )
    return Layout([], first, width, 1, outputs)


def _are_bits(rows: list[Record]) -> bool:
    return all(cell in ("0", "1", "-1") for row in rows for cell in row.cells)
