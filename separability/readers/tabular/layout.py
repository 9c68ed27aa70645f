"""Where a grid's header and data are."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from separability.model.errors import InputError
from separability.model.labels import FALSE_WORDS, MISSING, TRUE_WORDS
from separability.readers.tabular.grid import NOTE, Grid
from separability.readers.tabular.numerals import looks_numeric

_LOOK = 300  # rows
_TRUTH = TRUE_WORDS | FALSE_WORDS
_QUALIFIED = re.compile(r"[<>≤≥~≈]=? ?[-+−]?[\d.,]+|[-+−]?[\d.,]+ ?[*†?+]+")  # <0.1, 1.9*
_LABEL_HEADINGS = frozenset({"class", "label", "target", "output", "clase", "salida", "etiqueta"})


@dataclass(frozen=True)
class Sheet:
    """Rows of one width under a header, which is empty where the file has none."""

    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    skipped: int  # titles, notes and comments

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def column(self, j: int) -> list[str]:
        return [row[j] for row in self.rows]


def lay_out(grid: Grid, has_header: bool | None = None) -> Sheet:
    if not grid.rows:
        raise InputError("it is empty")
    head = [row for row in grid.rows[:_LOOK] if not NOTE.match(row[0])] or grid.rows
    widths = Counter(map(len, head))
    width = max(widths, key=lambda w: (w > 1, widths[w], w))
    start = _first_data_row(grid.rows[:_LOOK], [r for r in head if len(r) == width], has_header)
    alone = len(grid.rows) == 1 and has_header is None and not any(map(looks_numeric, grid.rows[0]))
    if alone or start >= len(grid.rows):
        raise InputError("it has a header, but no rows of data")
    header = [] if has_header is False else _header(grid, start, width)
    width = max(width, len(header))
    rows, lines = [], []
    for row, line in zip(grid.rows[start:], grid.lines[start:], strict=True):
        if _is_comment(row, width):
            continue
        if len(row) != width and not (header and len(row) < width and grid.delimiter != " "):
            raise _ragged(line, len(row), width)
        rows.append(row + [""] * (width - len(row)))
        lines.append(line)
    if not rows:
        raise InputError("it has no rows of data")
    return Sheet(header, rows, lines, len(grid.rows) - len(rows) - bool(header))


def _is_comment(row: list[str], width: int) -> bool:
    return row[0].startswith("# ") or row[0] == "#" or (row[0][:1] == "#" and len(row) == 1 < width)


def _ragged(line: int, found: int, width: int) -> InputError:
    return InputError(
        f"line {line} has {found} cells, but the other rows have {width}; "
        "add or remove a cell, and put quotes around any that holds the separator"
    )


def _first_data_row(rows: list[list[str]], body: list[list[str]], has_header: bool | None) -> int:
    width = len(body[0])
    if has_header is not None:
        return next(i for i, row in enumerate(rows) if len(row) == width) + has_header
    seen = [Counter(row[j].casefold() for row in body) for j in range(width)]
    numeric = [j for j, cells in enumerate(seen) if _share(cells, True) >= 0.5]
    worded = [j for j, cells in enumerate(seen) if j not in numeric and cells.total() > cells[""]]
    worded = [j for j in worded if max(seen[j].values()) > 1 or _share(seen[j], False) >= 0.5]

    def is_data(row: list[str]) -> bool:
        cells = [cell.casefold() for cell in row] + [""] * width
        if _is_comment(row, width) or (len(row) == width and _numbered_header(cells[:width], seen)):
            return False
        if all(map(looks_numeric, row)):
            return True
        numbers = sum(looks_numeric(cells[j]) for j in numeric)
        texts = sum(not looks_numeric(cells[j]) and cells[j] not in MISSING for j in numeric)
        familiar = sum(seen[j][cells[j]] > 1 or cells[j] in _TRUTH for j in worded if cells[j])
        if len(row) < width and not looks_numeric(row[0]) and 2 * (numbers + familiar) <= width:
            return False
        return numbers > texts if numbers != texts else 2 * familiar > len(worded)

    full = rows.index(body[0])
    first = 0 if is_data(body[0]) else full  # above a header, even `2024` is a title
    start = next((i for i, row in enumerate(rows) if i >= first and is_data(row)), full + 1)
    below = [set(column) - MISSING for column in zip_longest(*rows[start:], fillvalue="")]
    spoilt = (i for i in range(full, start) if _is_spoilt(rows[i], below, numeric, i > full))
    return next(spoilt, start)


def _is_spoilt(row: list[str], below: list[set[str]], numeric: list[int], headed: bool) -> bool:
    """Whether this is data with words for numbers, which must not pass for a title or units."""
    if len(row) != len(below) or _is_comment(row, len(row)):
        return False
    familiar = row[-1] in below[-1] or (row[0] in below[0] and 0 not in numeric)
    qualified = any(_QUALIFIED.fullmatch(row[j]) for j in numeric if j < len(row))
    return (familiar or qualified) and bool(numeric) if headed else familiar and qualified


def _share(cells: Counter[str], numbers: bool) -> float:
    """The share of the filled cells that are numbers, or else truth values."""
    fits = looks_numeric if numbers else _TRUTH.__contains__
    filled = sum(count for cell, count in cells.items() if cell not in MISSING)
    return sum(count for cell, count in cells.items() if fits(cell)) / max(1, filled)


def _numbered_header(cells: list[str], seen: list[Counter[str]]) -> bool:
    """A header whose inputs have numbers for names, as in `0,1,2,target` or `2019,2020,y`."""
    *inputs, last = cells
    labels = seen[-1]
    if labels[last] > 1 or last in MISSING or labels.total() < 4:
        return False
    counting = len(inputs) > 1 and inputs == [str(j) for j in range(len(inputs))]
    if looks_numeric(last):
        return counting and last == str(len(inputs)) and len(labels) <= labels.total() / 2
    others_numeric = all(looks_numeric(cell) for cell in labels if cell != last)
    return last in _LABEL_HEADINGS or (others_numeric and last not in ("x", "-", "true", "false"))


def _header(grid: Grid, start: int, width: int) -> list[str]:
    """The row above the data that names the most columns: it may have titles above, units below."""
    above = [_uncommented(row) for row in grid.rows[:start]]
    fitting = [row for row in above if len(row) == width or (len(row) > width and row is above[-1])]
    if fitting:
        header = max(reversed(fitting), key=lambda row: len(set(filter(None, row))))
        if len(header) == width or grid.delimiter != " ":
            return header
    if above and 1 < len(above[-1]) != width and grid.rows[start - 1][0][:1] != "#":
        if grid.delimiter != " ":
            raise _ragged(grid.lines[start - 1], len(above[-1]), width)
        if len(above[-1]) == width - 1 and all(row[0].isdigit() for row in grid.rows[start:]):
            numbers = [row[0] for row in grid.rows[start:]]
            return ["", *above[-1]] if len(set(numbers)) == len(numbers) else []  # as R writes
    return []


def _uncommented(row: list[str]) -> list[str]:
    """numpy writes its header as a comment."""
    return [row[0][2:], *row[1:]] if row[0].startswith("# ") else row
