"""Rows and columns in text, whether they hold a data set or a circuit's table."""

from separability.readers.circuits import digital, logisim
from separability.readers.options import Options
from separability.readers.reading import Format, Reading
from separability.readers.source import Source
from separability.readers.tabular import separators
from separability.readers.tabular.assembly import assemble
from separability.readers.tabular.cells import Cells
from separability.readers.tabular.columns import columns_of
from separability.readers.tabular.header import Layout, find_layout
from separability.readers.tabular.numerals import DOUBTFUL_POINT, is_number, marks_shown, split_unit
from separability.readers.tabular.records import Text
from separability.readers.tabular.roles import assign
from separability.readers.tabular.strays import refuse_stray_rows
from separability.support.errors import InputError


def _read(source: Source, options: Options) -> Reading:
    text = separators.separated(source.text)
    return read_text(f"{separators.NAMES[text.separator]}-separated text", text, options)


def read_text(kind: str, text: Text, options: Options) -> Reading:
    if logisim.has_bar_column(text):
        return logisim.read_csv(text, options)
    layout = find_layout(text, options.header)
    if digital.is_export(text, layout):
        return digital.read(text, layout, options)
    return read_table(kind, text, layout, options)


def read_table(kind: str, text: Text, layout: Layout, options: Options) -> Reading:
    if options.unlisted:
        raise InputError("--unlisted is for the files of logic tools, and this is a plain table")
    columns = columns_of(_cells(text, layout, options.decimal), options)
    refuse_stray_rows(columns)
    return assemble(kind, assign(columns, options), options)


def _cells(text: Text, layout: Layout, decimal: str | None) -> Cells:
    """The first rows suggest the decimal mark. If a later one differs, no mark is presumed."""
    rows = (row for row in text.head() if row.start >= layout.first.start and not row.is_comment)
    shown = marks_shown(cell for row in rows for cell in row.cells)
    usual = shown or ({"."} if text.separator not in DOUBTFUL_POINT else set())
    mark = decimal or (min(usual) if len(usual) == 1 else None)
    cells = Cells(text, layout, mark)
    if mark is None or decimal:
        return cells
    other = "," if mark == "." else "."
    if any(other in cell and is_number(split_unit(cell)[0]) for cell in cells.texts):
        return Cells(text, layout, None)
    return cells


FORMAT = Format(lambda _: True, _read)
