"""Digital's and Logic Friday's CSV, in which an empty column stands before the outputs."""

from separability.readers.circuits.cubes import Cube, tabulate
from separability.readers.reading import Reading
from separability.readers.tabular.layout import Sheet

_MARKS = {"0": "0", "1": "1", "x": "-", "X": "-", "-": "-", "0.0": "0", "1.0": "1"}


def gap(sheet: Sheet) -> int | None:
    """The empty column, if the sheet is such a table."""
    unnamed = [j for j, name in enumerate(sheet.header) if not name]
    if len(unnamed) != 1 or not 0 < (j := unnamed[0]) < sheet.width - 1 or any(sheet.column(j)):
        return None
    return (
        j if all(cell in _MARKS for row in sheet.rows for cell in row[:j] + row[j + 1 :]) else None
    )


def read_digital(sheet: Sheet, j: int) -> Reading:
    """Its two exports share a header. Only the list of prime implicants has a 1 in every row."""
    cubes = [
        Cube(
            line,
            "".join(map(_MARKS.__getitem__, row[:j])),
            "".join(map(_MARKS.__getitem__, row[j + 1 :])),
        )
        for row, line in zip(sheet.rows, sheet.lines, strict=True)
    ]
    inputs, outputs = sheet.header[:j], sheet.header[j + 1 :]
    complete = len({c.inputs for c in cubes if "-" not in c.inputs}) == len(cubes) == 2**j
    if complete or not all(c.outputs.strip("0") for c in cubes):
        return tabulate("a Digital table", cubes, inputs, outputs, "-")
    cubes = [Cube(c.line, c.inputs, c.outputs.replace("0", "~")) for c in cubes]
    return tabulate("Digital's prime implicants", cubes, inputs, outputs, "0")
