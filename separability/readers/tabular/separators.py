"""Which character separates the cells."""

from collections import Counter
from contextlib import suppress

from separability.readers.tabular.numerals import is_number
from separability.readers.tabular.records import Record, Text
from separability.support.errors import InputError

# Where two fit equally well, the earlier is the less likely to be part of a cell.
NAMES = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
_SAMPLE = 60  # rows


def separated(text: str, among: str = "".join(NAMES)) -> Text:
    """The text under the separator that gives the most rows of one width."""
    candidates = [Text(text, separator) for separator in NAMES if separator in among]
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
    others = set(NAMES) - {text.separator, " "}
    clean = sum(all(others.isdisjoint(c) or is_number(c) for c in cells) for cells in regular)
    numbers = sum(map(is_number, regular[-1])) if regular else 0
    return clean, len(regular), text.separator == "\t", numbers
