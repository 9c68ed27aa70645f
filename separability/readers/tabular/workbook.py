"""Workbooks: xlsx, xls, xlsb and ods."""

import io
import re
import zipfile
from datetime import timedelta
from itertools import islice
from typing import Any

lazy from python_calamine import CalamineWorkbook, SheetVisibleEnum

from separability.readers.reading import Format, Options, Reading
from separability.readers.source import Source
from separability.readers.tabular.delimited import read_text
from separability.readers.tabular.records import Text, as_text
from separability.support import limits
from separability.support.errors import InputError, listed, quoted

_ZIP = b"PK\x03\x04"  # the signature of xlsx, xlsb and ods
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # of xls
_UNCALCULATED = re.compile(rb'<c r="(\w+)"[^>]*><f[^>]*>[^<]*</f><v>0</v>')


def is_workbook(start: bytes) -> bool:
    """Whether a file's first bytes are those of a zip or of an old Office file."""
    return start.startswith((_ZIP, _COMPOUND_FILE))


def _read(source: Source, options: Options) -> Reading:
    found = sheets(source.content, options.sheet)
    name = only_table(found, "choose one with --sheet")
    return read_text(f"sheet {quoted(name)}", found[name], options)


def sheets(content: bytes, wanted: str | None = None) -> dict[str, Text]:
    """A workbook's sheets as delimited text: the `wanted` one, or else all that are visible."""
    try:
        _check_archive(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if wanted is not None and wanted not in book.sheet_names:
            raise InputError(f"it has no sheet {quoted(wanted)}, only {listed(book.sheet_names)}")
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        merges = b"opendocument" not in content[:128]  # calamine gives none for .ods
        return {
            name: _sheet(book.get_sheet_by_name(name, load_merged_cells=merges))
            for name in (shown if wanted is None else [wanted])
        }
    except InputError, KeyboardInterrupt, MemoryError:
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise InputError(
            f"it is not a workbook that can be read ({error}); unpack it if it is an archive, "
            "or save the sheet as CSV"
        ) from None


def only_table(found: dict[str, Text], advice: str) -> str:
    """The name of the one sheet that holds a table, or else of the longest. Several are refused."""
    sizes = {
        name: [len(row.cells) for row in islice(t.records(), 300)] for name, t in found.items()
    }
    tables = [name for name, widths in sizes.items() if sum(width > 1 for width in widths) > 1]
    if len(tables) > 1:
        raise InputError(f"sheets {listed(tables)} all hold tables; {advice}")
    if not found:
        raise InputError("the workbook shows no sheet")
    return tables[0] if tables else max(sizes, key=lambda name: len(sizes[name]))


def _check_archive(content: bytes) -> None:
    """Refuse a zipped workbook that is too large, or whose formulas were never calculated.

    A program that writes formulas leaves 0 for their values, and asks for a calculation.
    """
    if not content.startswith(_ZIP):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
        names = archive.namelist()
        if "xl/workbook.xml" not in names or b"fullCalcOnLoad" not in archive.read(
            "xl/workbook.xml"
        ):
            return
        for name in names:
            if name.startswith("xl/worksheets/") and (
                cell := _UNCALCULATED.search(archive.read(name))
            ):
                raise InputError(
                    f"the formula in cell {cell[1].decode()} was never calculated; "
                    "open the file in a spreadsheet program, and save it"
                )


def _sheet(page: Any) -> Text:
    """A worksheet as delimited text."""
    limits.check_cells(page.height, page.width, f"sheet {quoted(page.name)}")
    rows = [[_text(cell) for cell in row] for row in page.to_python(skip_empty_area=False)]
    # A cell merged down a column is stored in its first row alone.
    for (top, j), (bottom, right) in page.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if rows and j == right < len(rows[0]) else ():
            row[j] = rows[top][j]
    return as_text(rows)


def _text(cell: object) -> str:
    """A cell's value as text that the reader of delimited text cannot misread."""
    if isinstance(cell, timedelta):
        return f"{cell.days} days, {timedelta(seconds=cell.seconds)}"
    if not isinstance(cell, float):
        return str(cell)
    # One more 0 shows that the point of 1.125 does not stand between thousands.
    return re.sub(r"^(-?[1-9]\d{0,2}\.\d{3})$", r"\g<1>0", str(cell).removesuffix(".0"))


FORMAT = Format(lambda source: is_workbook(source.signature), _read)
