"""Rows and columns, whether they hold a data set or a circuit's table."""

from separability.readers.circuits import digital, logisim
from separability.readers.options import Options
from separability.readers.reading import Reading
from separability.readers.tabular import grid
from separability.readers.tabular.body import read_body
from separability.readers.tabular.bulk import Irregular, read_bulk
from separability.readers.tabular.data import assemble
from separability.readers.tabular.layout import lay_out
from separability.readers.tabular.roles import assign

_LARGE = 2**17  # characters
_HEAD_LINES, _HEAD_CELLS = 500, 2**18


def read_delimited(text: str, options: Options) -> Reading:
    end = count = 0
    while (count < 16 or (count < _HEAD_LINES and end < _HEAD_CELLS)) and end < len(text):
        end, count = text.find("\n", end) + 1 or len(text), count + 1
    delimiter = grid.find_delimiter(text[:end])
    if len(text) > max(_LARGE, end) and (quick := _read_large(text, end, delimiter, options)):
        return quick
    return read_grid(grid.from_text(text, delimiter), options)


def read_grid(cells: grid.Grid, options: Options) -> Reading:
    if logisim.is_logisim_csv(cells):
        return logisim.read_logisim_csv(cells)
    sheet = lay_out(cells, options.header)
    if (gap := digital.gap(sheet)) is not None:
        return digital.read_digital(sheet, gap)
    roles = assign(sheet, options)
    body = read_body(sheet, roles, options, cells.delimiter)
    return assemble(cells.kind, sheet, roles, body, options)


def _read_large(text: str, end: int, delimiter: str, options: Options) -> Reading | None:
    """Learn the layout from the first lines, and read the rest quickly if it is regular."""
    head = grid.from_text(text[:end], delimiter)
    if logisim.is_logisim_csv(head) or digital.gap(sheet := lay_out(head, options.header)):
        return None
    roles = assign(sheet, options)
    comma = read_body(sheet, roles, options, delimiter).decimal_comma or options.decimal == ","
    if comma and delimiter == ",":
        return None
    try:
        body = read_bulk(text, sheet, roles, delimiter, comma)
    except Irregular as trouble:
        # If the block has a real fault, report it now, without reading the whole file slowly.
        block = grid.from_text(trouble.block, delimiter, trouble.line)
        if trouble.line > head.lines[-1]:
            both = grid.Grid(head.rows + block.rows, head.lines + block.lines, head.kind, delimiter)
            read_body(lay_out(both, options.header), roles, options, delimiter)
        return None
    return assemble(head.kind, sheet, roles, body, options)
