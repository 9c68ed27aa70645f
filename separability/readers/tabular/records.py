"""Delimited text as rows of cells. Every tabular format is turned into such text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from separability.readers.tabular.numerals import is_number
from separability.support.errors import InputError

_RULE = re.compile(r"[-=~_+:|]*[-=~_]{3}[-=~_+:|]*|```\w*")
_MARKDOWN_RULE = re.compile(rf":?-+:?|{_RULE.pattern}")
_SINGLE_QUOTED = re.compile(r"^'(.*)'$")
# Where two fit equally well, the earlier is the less likely to be part of a cell.
DELIMITERS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
_SAMPLE_ROWS = 60  # on which each delimiter is tried


class Record(NamedTuple):
    """A row's cells, without padding. `span` also counts the empty cells at its end."""

    line: int
    start: int  # in the text
    cells: list[str]
    span: int
    is_comment: bool


@dataclass(frozen=True)
class Text:
    """Delimited text, which splits itself into records. A `delimiter` of " " is any white space."""

    text: str
    delimiter: str

    def records(self, start: int = 0, line: int = 1) -> Iterator[Record]:
        """Yield the rows from offset `start`, which is on `line`, except blank and ruled lines."""
        rule = _MARKDOWN_RULE if self.delimiter == "|" else _RULE
        while start < len(self.text):
            raw, end = self._line_at(start), None
            note = self._comment(raw)
            if note is None and '"' in raw:
                cells, end = self._quoted(start, line)
            else:
                cells = (raw if note is None else note).split(self.delimiter.strip(" ") or None)
            span, cells = len(cells), [tidy(cell) for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if not all(rule.fullmatch(cell) for cell in cells if cell):
                yield Record(line, start, cells, span, note is not None)
            end = end or start + len(raw) + 1
            start, line = end, line + self.text.count("\n", start, end)

    def head(self, most_rows: int = 300, most_characters: int = 2**18) -> Iterator[Record]:
        """The first rows, from which the layout is judged. Long rows make them fewer."""
        for count, record in enumerate(self.records()):
            if count == most_rows or (count >= 16 and record.start > most_characters):
                return
            yield record

    def _line_at(self, start: int) -> str:
        end = self.text.find("\n", start)
        return self.text[start : end if end >= 0 else None]

    def _comment(self, raw: str) -> str | None:
        """The text after the # of a comment line, or None. `#12,3,a` and `#,x,y` are rows."""
        if not (bare := raw.lstrip(" ")).startswith("#"):
            return None
        note = bare.lstrip("#")
        spaced = note.startswith(" ") and not note.lstrip(" ").startswith(self.delimiter)
        return note if spaced or self.delimiter not in note else None

    def _quoted(self, start: int, line: int) -> tuple[list[str], int]:
        """Parse a row with quotes, which may span lines, into its cells and its end offset."""
        taken: list[str] = []
        padding = re.compile(rf'" +(?=$|[{self.delimiter}])' if self.delimiter != " " else '" +$')

        def lines() -> Iterator[str]:
            at = start
            while at < len(self.text):
                taken.append(raw := self._line_at(at))
                at += len(raw) + 1
                spaced = " ".join(raw.split()) if self.delimiter == " " else raw
                yield padding.sub('"', spaced) + "\n"

        try:
            reader = csv.reader(
                lines(), delimiter=self.delimiter, skipinitialspace=True, strict=True
            )
            cells = next(reader)
        except csv.Error:
            cells = []
        if not cells or self._swallows_rows(taken, len(cells)):
            raise InputError(
                f"line {line}: a quote is not closed, or is closed in the middle of a cell; "
                "correct it, or double a quote that belongs to the text"
            )
        return cells, start + sum(len(raw) + 1 for raw in taken)

    def _swallows_rows(self, lines: list[str], width: int) -> bool:
        """Whether two stray quotes have paired up, and made one cell of the rows between them."""
        return width > 1 and sum(raw.count(self.delimiter) >= width - 1 for raw in lines) > 1


def tidy(cell: str) -> str:
    """Strip a cell of its padding, and of single quotes around it."""
    cell = cell.strip()
    return _SINGLE_QUOTED.sub(r"\1", cell).strip() if cell[:1] == "'" else cell


def as_text(rows: Iterable[Iterable[str]]) -> Text:
    """Write rows as CSV text, one line for each, so that the lines keep their numbers."""
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows(
        [cell.replace("\n", " ").replace("\r", " ") for cell in row] for row in rows
    )
    return Text(written.getvalue(), ",")


def detect_delimiter(text: str, among: str = "".join(DELIMITERS)) -> Text:
    """Detect the delimiter, as the one that gives the most rows of one width, and apply it."""
    candidates = [Text(text, delimiter) for delimiter in DELIMITERS if delimiter in among]
    best = max(candidates, key=_delimiter_score)
    return best if _delimiter_score(best)[1] else Text(text, ",")


def _delimiter_score(text: Text) -> tuple[int, int, bool, int]:
    """Score how well a delimiter splits the first rows; the highest score wins.

    In order of weight: the rows of the usual width that hold no other delimiter, all rows of that
    width, whether it is a tab, and the numbers in the last such row.
    """
    rows: list[Record] = []
    with suppress(InputError):
        for record in text.head(_SAMPLE_ROWS, 2**16):
            rows += [record] * (record.span > 1 and not record.is_comment)
    widths = Counter(record.span for record in rows)
    usual = max(widths, key=widths.__getitem__, default=0)
    regular = [record.cells for record in rows if record.span == usual]
    others = set(DELIMITERS) - {text.delimiter, " "}
    clean = sum(all(others.isdisjoint(c) or is_number(c) for c in cells) for cells in regular)
    numbers = sum(map(is_number, regular[-1])) if regular else 0
    return clean, len(regular), text.delimiter == "\t", numbers
