"""Whether a row is data or a header, judged by what the first rows show of each column."""

import re
from collections import Counter

from separability.model.problems.labels import DONT_CARES, MISSING, TRUTH_WORDS
from separability.readers.quantities import NUMERAL, UNIT, is_measurement
from separability.readers.tabular.records import Record
from separability.readers.tabular.vocabulary import is_series, names_a_label

_QUALIFIED = re.compile(r"[<>≤≥~≈]=? ?[-+−]?[\d.,]+|[-+−]?[\d.,]+ ?[*†?+]+")  # <0.1, 1.9*
_UNIT = re.compile(rf"[(\[].*[)\]]|-|{UNIT}|[^\W\d]+/[^\W\d]+\d?|(?i:numeric|continuous|units?)")


class _Column:
    def __init__(self, cells: list[str]) -> None:
        self.counts = Counter(cells)
        # The later half is past any title or header.
        later = [cell for cell in cells[len(cells) // 2 :] if cell.casefold() not in MISSING]
        words = {cell.casefold() for cell in later}
        self.boolean = bool(words & TRUTH_WORDS) and words <= TRUTH_WORDS | DONT_CARES
        self.numeric = bool(later) and 2 * sum(map(is_measurement, later)) >= len(later)
        self.has_units = 2 * sum(bool(NUMERAL.fullmatch(cell)) for cell in later) <= len(later)

    def expects(self, cell: str) -> bool:
        """Whether the cell is evidence of data."""
        if self.numeric:
            number = NUMERAL.fullmatch(cell) or _QUALIFIED.fullmatch(cell)
            return bool(number) or (self.has_units and is_measurement(cell))
        return bool(cell) and (self.counts[cell] > 1 or (self.boolean and _is_truth_word(cell)))

    def rejects(self, cell: str) -> bool:
        """Whether a row with this cell cannot be sound data."""
        if cell.casefold() in MISSING or (self.boolean and cell in ("X", "-")):
            return False
        if self.boolean and cell.casefold() in TRUTH_WORDS:
            return self.numeric and len(cell) == 1 and not cell.isdigit()
        return (self.numeric or self.boolean) and not self.expects(cell)


class Evidence:
    """`width` is that of most rows."""

    def __init__(self, rows: list[Record]) -> None:
        widths = Counter(len(row.cells) for row in rows)
        self.width = max(widths, key=lambda w: (w > 1, widths[w], w))
        self._full = [row.cells for row in rows if len(row.cells) == self.width]
        self._columns = [_Column(list(cells)) for cells in zip(*self._full, strict=True)]

    def _pairs(self, row: Record) -> list[tuple[str, _Column]]:
        return list(zip(row.cells, self._columns, strict=False))

    def expected(self, row: Record) -> list[str]:
        return [cell for cell, column in self._pairs(row) if column.expects(cell)]

    def rejected(self, row: Record) -> list[str]:
        return [cell for cell, column in self._pairs(row) if column.rejects(cell)]

    def is_data(self, row: Record) -> bool:
        """Some of its cells are like their columns', and none is out of place."""
        expected = self.expected(row)
        long_enough = row.span >= self.width or 2 * len(expected) > self.width
        sound = long_enough and bool(expected) and not self.rejected(row)
        return sound and not self._names_the_label(row)

    def is_header(self, row: Record) -> bool:
        """It cannot be data, and is not merely data with a spoilt cell."""
        expected = self.expected(row)
        if self._names_the_label(row):
            return True
        if self.rejected(row):
            lettered = all(len(cell) <= 1 and not cell.isdigit() for cell in row.cells)
            return not expected or (all_differ(row) and (lettered or _are_numbered(expected)))
        # Where all columns are words, a header is the row that has none of them.
        words_repeat = any(max(column.counts.values()) > 1 for column in self._columns)
        names = [c for c in row.cells if c.casefold() not in MISSING and not _is_truth_word(c)]
        return not expected and words_repeat and bool(names)

    def is_units(self, row: Record) -> bool:
        units = [cell for cell in row.cells if _UNIT.fullmatch(cell)]
        return bool(units) and bool(self.rejected(row) or "-" in units) and not self.expected(row)

    def naming_power(self, row: Record) -> tuple[int, bool]:
        """A header names more columns than a title or a row of units does."""
        names = set(filter(None, row.cells)) - set(self.expected(row))
        short = [name for name in names if name.count(" ") < 2 and not _UNIT.fullmatch(name)]
        return len(short), self._names_the_label(row)

    def would_serve_as_header(self, row: Record) -> bool:
        """Of a row that is sound data."""
        if len(row.cells) != self.width:
            return False
        signs = (self._is_in_series, self._is_of_new_letters, self._has_odd_label, self._recurs)
        return self._is_as_pandas_writes(row) or (all_differ(row) and any(f(row) for f in signs))

    def _names_the_label(self, row: Record) -> bool:
        return any(names_a_label(c) and column.counts[c] < 2 for c, column in self._pairs(row))

    def _is_as_pandas_writes(self, row: Record) -> bool:
        """`0,1,...` for the inputs. Where they are few, only decimals below show it."""
        inputs = self._pairs(row)[:-1]
        if not inputs or any(cell != str(j) for j, (cell, _) in enumerate(inputs)):
            return False
        below = (cell for name, column in inputs for cell in column.counts if cell != name)
        return len(inputs) > 2 or not any(cell.lstrip("-").isdigit() for cell in below)

    def _is_in_series(self, row: Record) -> bool:
        """`0,1,2`, `1,2,3` or `A,B,C`."""
        return row.cells[:2] in (["0", "1"], ["1", "2"], ["a", "b"], ["A", "B"]) and (
            len(row.cells) > 2 and is_series(row.cells)
        )

    def _is_of_new_letters(self, row: Record) -> bool:
        letters = all(len(cell) == 1 and cell.isalpha() for cell in row.cells)
        return letters and len(self.expected(row)) < len(row.cells)

    def _has_odd_label(self, row: Record) -> bool:
        """No other row has its last cell, though the other classes repeat or it is a `y`."""
        cell, counts = row.cells[-1], self._columns[-1].counts
        repeating = sum(count > 1 for count in counts.values())
        others_repeat = repeating > max(1, (len(counts) - 1) / 2)
        return counts[cell] == 1 and (others_repeat or (cell in ("y", "Y") and len(counts) > 2))

    def _recurs(self, row: Record) -> bool:
        """Its words come only in copies of it, as when two files with headers are joined."""
        copies = self._full.count(row.cells)
        return all(
            not column.numeric and not _is_truth_word(cell) and column.counts[cell] == copies
            for cell, column in self._pairs(row)
        )


def all_differ(row: Record) -> bool:
    filled = list(filter(None, row.cells))
    return len(set(filled)) == len(filled)


def _is_truth_word(cell: str) -> bool:
    """A lone letter is as likely a name."""
    return len(cell) > 1 and cell.casefold() in TRUTH_WORDS


def _are_numbered(cells: list[str]) -> bool:
    """As years or `1,2,3` head columns."""
    telling = len(cells) > 2 or min(map(len, cells)) > 1
    return telling and all(map(str.isdigit, cells)) and is_series(cells)
