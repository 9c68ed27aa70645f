"""Where the header is, and where the data begin.

A row is taken for a header only if it cannot be data, and for data only if it cannot be a header.
Where it could be either, the caller must say.
"""

import re
from dataclasses import dataclass

from separability.readers.tabular.evidence import ColumnProfiles, all_differ
from separability.readers.tabular.records import Record, Text
from separability.support.errors import InputError, quoted

_NO_ROWS = "it has a header, but no rows of data"


@dataclass(frozen=True)
class Layout:
    """The shape of a table: its header, its first data row and its number of columns.

    `header` is empty where there is none.

    Some formats say how many `outputs` end a row, or which columns are `nominal`.
    """

    header: list[str]
    first: Record
    width: int
    skipped: int = 0  # titles, units and comments above the data
    outputs: int = 0
    nominal: tuple[str, ...] = ()


def find_layout(text: Text, has_header: bool | None) -> Layout:
    """Find the header, if any, and the first data row, passing over titles and units."""
    head = list(text.head())
    if not (rows := [record for record in head if not record.is_comment]):
        raise InputError("it is empty")
    if has_header is not False and (counted := _layout_from_counts(text, rows)):
        return counted
    profiles, spaced = ColumnProfiles(rows), text.delimiter == " "
    # Narrow lines at the top are titles.
    top = next(
        i for i, r in enumerate(rows) if len(r.cells) >= profiles.width or profiles.is_data(r)
    )
    at = None if has_header is False else _header_among(rows[top:], profiles, spaced)
    if at is None and not has_header:
        return _without_header(head, rows, profiles, spaced, said=has_header is False)
    header, *below = rows[top + (at or 0) :]
    if (first := next((row for row in below if not profiles.is_units(row)), None)) is None:
        raise InputError(_NO_ROWS)
    width = max(profiles.width, len(header.cells))
    return Layout(header.cells, first, width, skipped=head.index(first) - 1)


def ragged_row_error(row: Record, width: int) -> InputError:
    """The error for a row with the wrong number of cells."""
    return InputError(
        f"line {row.line} has {len(row.cells)} cells, but the other rows have {width}; "
        "add or remove a cell, and put quotes around any that holds the separator"
    )


def _header_among(rows: list[Record], profiles: ColumnProfiles, spaced: bool) -> int | None:
    """The index of the header: of the rows above the data, the one that names the most columns.

    Titles may be as wide as a header.
    """
    data = next((i for i, row in enumerate(rows) if profiles.is_data(row)), 1)
    found: list[int] = []
    for i, row in enumerate(rows[:data]):
        # Most rows may leave their last cells empty, and then the header is the wider.
        fits = len(row.cells) == profiles.width or (i == data - 1 and not spaced)
        # Below one header, a row of new words is data unless it stands where numbers should.
        rivals = not found or profiles.rejected(row) or profiles.header_score(row)[1]
        if fits and len(row.cells) >= profiles.width and rivals and profiles.is_header(row):
            found.append(i)

    def rank(i: int) -> tuple[int, bool, bool]:
        no_blank_follows = all(row.line == rows[i].line + 1 for row in rows[i + 1 : i + 2])
        return *profiles.header_score(rows[i]), no_blank_follows

    return max(found, key=rank, default=None)


def _without_header(
    head: list[Record], rows: list[Record], profiles: ColumnProfiles, spaced: bool, said: bool
) -> Layout:
    """The layout of a table in which no ordinary header was found.

    Unless the caller has `said` so, the first row must be plainly data.
    """
    width = profiles.width
    first = next(row for row in rows if len(row.cells) == width or profiles.is_data(row))
    if not said and (not profiles.is_data(first) or profiles.would_serve_as_header(first)):
        if len(rows) == 1:
            raise InputError(_NO_ROWS)
        if profiles.is_data(first) or all_differ(first):
            raise _ambiguous_row_error(first, "a header", "say which with --header or --no-header")
    above = head[: head.index(first)]
    for row in above:  # a row of the wrong width is no title
        like_data = not spaced or 2 * len(profiles.expected(row)) > len(row.cells)
        if len(row.cells) > 1 and not row.is_comment and like_data:
            raise ragged_row_error(row, width)
    names: list[str] = []
    if above and not said and not profiles.expected(above[-1]):
        names = _unusual_header(above[-1], rows[rows.index(first) :], width)
    return Layout(names, first, width, skipped=len(above) - bool(names))


def _unusual_header(line: Record, rows: list[Record], width: int) -> list[str]:
    """The column names in the line above the data, if numpy or R wrote it; or else none.

    numpy writes its header as a comment, and R gives no name to the rows' numbers.
    """
    if line.is_comment:
        return line.cells if len(line.cells) == width else []
    numbers = {row.cells[0] for row in rows if row.cells[0].isdigit()}
    return (
        ["", *line.cells] if len(line.cells) == width - 1 > 1 and len(numbers) == len(rows) else []
    )


def _layout_from_counts(text: Text, rows: list[Record]) -> Layout | None:
    """The layout of a table whose first line counts its rows, inputs or outputs; or None.

    The counts must match the data.
    """
    if len(rows) < 3:
        return None
    line, first, width = rows[0], rows[1], len(rows[1].cells)
    counts = [int(cell) for cell in line.cells if re.fullmatch("[1-9][0-9]{0,8}", cell)]
    if not counts or line.cells[: len(counts)] != list(map(str, counts)):
        return None
    if not (profiles := ColumnProfiles(rows[1:])).is_data(first):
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
    bits = all(cell in ("0", "1", "-1") for row in rows[1:] for cell in row.cells)
    if len(line.cells) == width and profiles.is_data(line) and not bits:
        raise _ambiguous_row_error(
            line, "a count of rows and columns", "remove it, or give --no-header"
        )
    return Layout([], first, width, 1, outputs)


def _ambiguous_row_error(row: Record, other: str, advice: str) -> InputError:
    """The error for a line that may be either data or the `other` thing."""
    cells = quoted(", ".join(row.cells))
    return InputError(f"line {row.line}, {cells}, may be {other} or a row of data; {advice}")
