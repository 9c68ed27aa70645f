"""IWLS `.truth` files: a line for each output, the all-zeros row last, x1 the lowest bit."""

from separability.model import cube
from separability.model.errors import InputError
from separability.model.table import Problem, TruthTable
from separability.readers.circuits.cubes import check_size
from separability.readers.reading import Reading, counted


def read_truth(text: str) -> Reading:
    return _read(text, "an IWLS truth file", contest_order=True)


def read_typed(text: str) -> Reading:
    """A table on each line, written as on the command line."""
    return _read(text, "tables, one on each line", contest_order=False)


def _read(text: str, kind: str, contest_order: bool) -> Reading:
    problems: dict[str, Problem] = {}
    for line, content in enumerate(text.splitlines(), 1):
        if not (content := content.partition("#")[0].strip()):
            continue
        name = str(len(problems))
        try:
            table = TruthTable(content, name=name)
            check_size(table.dimension, len(problems) + 1)
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
        n = table.dimension
        if contest_order:
            if problems and n != problems["0"].dimension:
                raise InputError(f"line {line} is not as long as the lines before it")
            table = TruthTable.of(n, _reorder(table.on, n), _reorder(table.off, n), name=name)
        problems[name] = table
    if not problems:
        raise InputError("it is empty")
    return Reading(problems, f"{kind}: {counted(len(problems), 'output')}")


def _reorder(rows: int, n: int) -> int:
    """Reverse the rows, and reverse the inputs."""
    return cube.pack(cube.unpack(rows, 1 << n)[::-1].reshape((2,) * n).T.ravel())
