"""Whether a row is data or a header, judged by what the first rows show of each column."""

import re
from collections import Counter

from separability.model.problems.labels import DONT_CARES, MISSING, TRUTH_WORDS
from separability.readers.quantities import NUMERAL, UNIT, is_measurement
from separability.readers.tabular.records import Record
from separability.readers.tabular.vocabulary import is_series, names_a_label

_QUALIFIED = re.compile(r"[<>≤≥~≈]=? ?[-+−]?[\d.,]+|[-+−]?[\d.,]+ ?[*†?+]+")  # <0.1, 1.9*
_UNIT = re.compile(rf"[(\[].*[)\]]|-|{UNIT}|[^\W\d]+/[^\W\d]+\d?|(?i:numeric|continuous|units?)")


class _Profile:
    """What a column's first cells show of its type: numeric, Boolean or text."""

    def __init__(self, cells: list[str]) -> None:
        self.counts = Counter(cells)
        # The later half is past any title or header.
        later = [cell for cell in cells[len(cells) // 2 :] if cell.casefold() not in MISSING]
        words = {cell.casefold() for cell in later}
        self.boolean = bool(words & TRUTH_WORDS) and words <= TRUTH_WORDS | DONT_CARES
        self.numeric = bool(later) and 2 * sum(map(is_measurement, later)) >= len(later)
        self.has_units = 2 * sum(bool(NUMERAL.fullmatch(cell)) for cell in later) <= len(later)

    def expects(self, cell: str) -> bool:
        """Whether the cell is like the column's values, and so is evidence of a data row."""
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


class ColumnProfiles:
    """Tells data from headers, by comparing a row's cells with the columns of the first rows.

    `width` is the commonest number of cells in a row.
    """

    def __init__(self, rows: list[Record]) -> None:
        widths = Counter(len(row.cells) for row in rows)
        self.width = max(widths, key=lambda w: (w > 1, widths[w], w))
        self._full = [row.cells for row in rows if len(row.cells) == self.width]
        self._columns = [_Profile(list(cells)) for cells in zip(*self._full, strict=True)]

    def _pairs(self, row: Record) -> list[tuple[str, _Profile]]:
        return list(zip(row.cells, self._columns, strict=False))

    def expected(self, row: Record) -> list[str]:
        """The row's cells that are like their columns' values."""
        return [cell for cell, column in self._pairs(row) if column.expects(cell)]

    def rejected(self, row: Record) -> list[str]:
        """The row's cells that cannot be values of their columns."""
        return [cell for cell, column in self._pairs(row) if column.rejects(cell)]

    def is_data(self, row: Record) -> bool:
        """Whether the row is data: some cells are like their columns', and none is out of place."""
        expected = self.expected(row)
        long_enough = row.span >= self.width or 2 * len(expected) > self.width
        sound = long_enough and bool(expected) and not self.rejected(row)
        return sound and not self._names_the_label(row)

    def is_header(self, row: Record) -> bool:
        """Whether the row is a header: it cannot be data, even data with one spoilt cell."""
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
        """Whether the row gives the columns' units or types, as one under a header may."""
        units = [cell for cell in row.cells if _UNIT.fullmatch(cell)]
        return bool(units) and bool(self.rejected(row) or "-" in units) and not self.expected(row)

    def header_score(self, row: Record) -> tuple[int, bool]:
        """Score a row as a header: how many short names it has, and whether one names the label.

        A header names more columns than a title or a row of units does.
        """
        names = set(filter(None, row.cells)) - set(self.expected(row))
        short = [name for name in names if name.count(" ") < 2 and not _UNIT.fullmatch(name)]
        return len(short), self._names_the_label(row)

    def would_serve_as_header(self, row: Record) -> bool:
        """Whether a row that is valid data could as well be a header."""
        if len(row.cells) != self.width:
            return False
        signs = (self._is_in_series, self._is_of_new_letters, self._has_odd_label, self._recurs)
        return self._is_as_pandas_writes(row) or (all_differ(row) and any(f(row) for f in signs))

    def _names_the_label(self, row: Record) -> bool:
        """Whether a cell is a word such as `class` that does not recur in its column."""
        return any(names_a_label(c) and column.counts[c] < 2 for c, column in self._pairs(row))

    def _is_as_pandas_writes(self, row: Record) -> bool:
        """Whether the row heads the inputs `0,1,...`, as pandas does by default.

        Where the inputs are few, only decimals in the rows below show it.
        """
        inputs = self._pairs(row)[:-1]
        if not inputs or any(cell != str(j) for j, (cell, _) in enumerate(inputs)):
            return False
        below = (cell for name, column in inputs for cell in column.counts if cell != name)
        return len(inputs) > 2 or not any(cell.lstrip("-").isdigit() for cell in below)

    def _is_in_series(self, row: Record) -> bool:
        """Whether the row counts up, as `0,1,2`, `1,2,3` and `A,B,C` do."""
        return row.cells[:2] in (["0", "1"], ["1", "2"], ["a", "b"], ["A", "B"]) and (
            len(row.cells) > 2 and is_series(row.cells)
        )

    def _is_of_new_letters(self, row: Record) -> bool:
        """Whether the row is all single letters, one of which is unlike its column's values."""
        letters = all(len(cell) == 1 and cell.isalpha() for cell in row.cells)
        return letters and len(self.expected(row)) < len(row.cells)

    def _has_odd_label(self, row: Record) -> bool:
        """Whether its last cell is unique, though the other classes repeat or it is a `y`."""
        cell, counts = row.cells[-1], self._columns[-1].counts
        repeating = sum(count > 1 for count in counts.values())
        others_repeat = repeating > max(1, (len(counts) - 1) / 2)
        return counts[cell] == 1 and (others_repeat or (cell in ("y", "Y") and len(counts) > 2))

    def _recurs(self, row: Record) -> bool:
        """Whether its words occur only in copies of it, as in joined files with headers."""
        copies = self._full.count(row.cells)
        return all(
            not column.numeric and not _is_truth_word(cell) and column.counts[cell] == copies
            for cell, column in self._pairs(row)
        )


def all_differ(row: Record) -> bool:
    """Whether the row's non-empty cells are all distinct."""
    filled = list(filter(None, row.cells))
    return len(set(filled)) == len(filled)


def _is_truth_word(cell: str) -> bool:
    """Whether a cell is a word such as `yes` or `false`. A lone letter is as likely a name."""
    return len(cell) > 1 and cell.casefold() in TRUTH_WORDS


def _are_numbered(cells: list[str]) -> bool:
    """Whether the cells are integers in even steps, as when years or `1,2,3` head columns."""
    telling = len(cells) > 2 or min(map(len, cells)) > 1
    return telling and all(map(str.isdigit, cells)) and is_series(cells)
