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
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
_SAMPLE = 60  # rows


class Record(NamedTuple):
    """A row's cells, without padding. `span` also counts the empty cells at its end."""

    line: int
    start: int  # in the text
    cells: list[str]
    span: int
    is_comment: bool


@dataclass(frozen=True)
class Text:
    """A `separator` of " " stands for any run of white space."""

    text: str
    separator: str

    def records(self, start: int = 0, line: int = 1) -> Iterator[Record]:
        """The rows from this place on, except those that are blank or only rule off a table."""
        rule = _MARKDOWN_RULE if self.separator == "|" else _RULE
        while start < len(self.text):
            raw, end = self._line_at(start), None
            note = self._comment(raw)
            if note is None and '"' in raw:
                cells, end = self._quoted(start, line)
            else:
                cells = (raw if note is None else note).split(self.separator.strip(" ") or None)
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
        """What follows the # of a comment. `#12,3,a` and `#,x,y` are rows."""
        if not (bare := raw.lstrip(" ")).startswith("#"):
            return None
        note = bare.lstrip("#")
        spaced = note.startswith(" ") and not note.lstrip(" ").startswith(self.separator)
        return note if spaced or self.separator not in note else None

    def _quoted(self, start: int, line: int) -> tuple[list[str], int]:
        """The cells of a row that has quotes, and so may go on over several lines; and its end."""
        taken: list[str] = []
        padding = re.compile(rf'" +(?=$|[{self.separator}])' if self.separator != " " else '" +$')

        def lines() -> Iterator[str]:
            at = start
            while at < len(self.text):
                taken.append(raw := self._line_at(at))
                at += len(raw) + 1
                spaced = " ".join(raw.split()) if self.separator == " " else raw
                yield padding.sub('"', spaced) + "\n"

        try:
            reader = csv.reader(
                lines(), delimiter=self.separator, skipinitialspace=True, strict=True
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
        """Two stray quotes pair up, and make one cell of the rows between them."""
        return width > 1 and sum(raw.count(self.separator) >= width - 1 for raw in lines) > 1


def tidy(cell: str) -> str:
    cell = cell.strip()
    return _SINGLE_QUOTED.sub(r"\1", cell).strip() if cell[:1] == "'" else cell


def as_text(rows: Iterable[Iterable[str]]) -> Text:
    """A line for each row, so that the lines keep their numbers."""
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows(
        [cell.replace("\n", " ").replace("\r", " ") for cell in row] for row in rows
    )
    return Text(written.getvalue(), ",")


def separated(text: str, among: str = "".join(SEPARATORS)) -> Text:
    """The text under the separator that gives the most rows of one width."""
    candidates = [Text(text, separator) for separator in SEPARATORS if separator in among]
    best = max(candidates, key=_fit)
    return best if _fit(best)[1] else Text(text, ",")


def _fit(text: Text) -> tuple[int, int, bool, int]:
    """Rows of the usual width: those that hold no other separator, and all; then the numbers."""
    rows: list[Record] = []
    with suppress(InputError):
        for record in text.head(_SAMPLE, 2**16):
            rows += [record] * (record.span > 1 and not record.is_comment)
    widths = Counter(record.span for record in rows)
    usual = max(widths, key=widths.__getitem__, default=0)
    regular = [record.cells for record in rows if record.span == usual]
    others = set(SEPARATORS) - {text.separator, " "}
    clean = sum(all(others.isdisjoint(c) or is_number(c) for c in cells) for cells in regular)
    numbers = sum(map(is_number, regular[-1])) if regular else 0
    return clean, len(regular), text.separator == "\t", numbers
