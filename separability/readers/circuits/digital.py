"""Digital's and Logic Friday's CSV, in which an empty column stands before the outputs."""

from separability.readers.circuits.cubes import Cube, tabulate
from separability.readers.reading import Options, Reading
from separability.readers.tabular.header import Layout
from separability.readers.tabular.records import Record, Text

_MARKS = {"0": "0", "1": "1", "x": "-", "X": "-", "-": "-", "0.0": "0", "1.0": "1"}


def is_export(text: Text, layout: Layout) -> bool:
    """Whether the table has one empty column, with only bits and don't-cares on either side."""
    unnamed = [j for j, name in enumerate(layout.header) if not name]
    if len(unnamed) != 1 or not 0 < (gap := unnamed[0]) < layout.width - 1:
        return False

    def fits(row: Record) -> bool:
        marks = row.cells[:gap] + row.cells[gap + 1 :]
        return len(row.cells) == layout.width and not row.cells[gap] and set(marks) <= set(_MARKS)

    return all(row.is_comment or fits(row) for row in text.records(layout.first.start))


def read(text: Text, layout: Layout, options: Options) -> Reading:
    """Read an export, which is either a truth table or a list of prime implicants.

    The two share a header. Only the list of prime implicants has a 1 in every row.
    """
    gap, cubes = layout.header.index(""), []
    for row in text.records(layout.first.start, layout.first.line):
        if not row.is_comment:
            marks = [_MARKS.get(cell, "") for cell in row.cells]
            cubes.append(Cube(row.line, "".join(marks[:gap]), "".join(marks[gap:])))
    inputs, outputs = layout.header[:gap], layout.header[gap + 1 :]
    complete = len({c.inputs for c in cubes if "-" not in c.inputs}) == len(cubes) == 2**gap
    if complete or options.unlisted == "x" or not all(c.outputs.strip("0") for c in cubes):
        return tabulate("a Digital table", cubes, inputs, outputs, "0", options)
    cubes = [Cube(c.line, c.inputs, c.outputs.replace("0", "~")) for c in cubes]
    return tabulate("Digital's prime implicants", cubes, inputs, outputs, "0", options)
