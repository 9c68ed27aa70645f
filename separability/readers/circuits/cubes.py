"""Tables given as cubes: rows in which an input may be `-`, for both 0 and 1."""

from dataclasses import dataclass

import numpy as np

from separability.arithmetic import bitsets
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.model.names import input_names
from separability.model.points import Points
from separability.model.problem import Problem
from separability.model.table import TruthTable
from separability.readers.naming import fold, unique_names
from separability.readers.options import Options
from separability.readers.reading import Reading, counted
from separability.support import limits
from separability.support.errors import InputError, listed, quoted

_SPARSE_ROWS = 2**22


@dataclass(frozen=True)
class Cube:
    """Each output is `1`, `0`, `-` for a don't-care, or `~` where the cube says nothing."""

    line: int
    inputs: str
    outputs: str


def tabulate(
    kind: str, cubes: list[Cube], inputs: list[str], outputs: list[str], rest: str, options: Options
) -> Reading:
    """`rest` is the output, 0, 1 or -, of the rows that no cube covers, unless the caller says.

    A don't-care overrides a 1.
    """
    rest = options.unlisted.replace("x", "-") if options.unlisted else rest
    n, names = len(inputs), input_names(unique_names(inputs), len(inputs))
    listed_only = rest == "-" and not any("-" in c.outputs and "-" in c.inputs for c in cubes)
    problems: dict[str, Problem] = {}
    if n > limits.TABLE_INPUTS and listed_only:
        bits, owners = _expand(cubes, n)
        for k, name in enumerate(unique_names(outputs)):
            marks = np.array([c.outputs[k] for c in cubes], dtype="U1")[owners]
            lines = np.array([c.line for c in cubes], dtype=np.intp)[owners]
            points = Points.of(Matrix(bits), marks == "1", names, ("", name), lines)
            problems[name] = points.take(np.flatnonzero((marks == "0") | (marks == "1")))
    else:
        check_size(n, len(outputs))
        for k, name in enumerate(unique_names(outputs)):
            problems[name] = _table(cubes, k, names, name, rest)
    sizes = f"{counted(n, 'input')}, {counted(len(outputs), 'output')}"
    unlisted = rest.replace("-", "don't-cares")
    return circuit(problems, f"{kind}: {sizes}, unlisted rows are {unlisted}", options)


def circuit(problems: dict[str, Problem], summary: str, options: Options) -> Reading:
    """All the outputs, or the one that was asked for."""
    if options.positive is not None or options.columns or options.ignore:
        raise InputError("it holds a circuit, with no classes or columns to choose; use --label")
    if options.label is None:
        return Reading(problems, summary)
    names, wanted = list(problems), str(options.label)
    matches = [n for n in names if n == wanted] or [n for n in names if fold(n) == fold(wanted)]
    if not matches:
        raise InputError(f"there is no output {quoted(wanted)}; they are {listed(names)}")
    return Reading({matches[0]: problems[matches[0]]}, summary)


def check_size(inputs: int, outputs: int) -> None:
    limits.check_inputs(inputs)
    if outputs << inputs > limits.TABLE_BITS:
        raise InputError(
            f"{outputs:,} outputs of {inputs} inputs pass the limit of {limits.TABLE_BITS:,} "
            "table entries; split the file"
        )


def _table(cubes: list[Cube], k: int, inputs: tuple[str, ...], name: str, rest: str) -> TruthTable:
    n = len(inputs)
    on, off, free = (_cover([c for c in cubes if c.outputs[k] == mark], n) for mark in "10-")
    if clash := on & off:
        row = bitsets.first(clash)
        yes, no = (_covering(cubes, k, mark, f"{row:0{n}b}") for mark in "10")
        raise InputError(
            f"lines {yes} and {no} give output {quoted(name)} both 1 and 0 on row {row:0{n}b}; "
            "correct one of them"
        )
    if rest == "0":
        off = bitsets.everything(n) ^ on
    elif rest == "1":
        on = bitsets.everything(n) ^ off
    return TruthTable.of(n, on & ~free, off & ~free, inputs, name)


def _covering(cubes: list[Cube], k: int, mark: str, bits: str) -> int:
    marked = (c for c in cubes if c.outputs[k] == mark)
    return next(
        c.line for c in marked if all(a in ("-", b) for a, b in zip(c.inputs, bits, strict=False))
    )


def _cover(cubes: list[Cube], n: int) -> int:
    covered = np.zeros(1 << n, bool)
    by_input = covered.reshape((2,) * n)
    covered[[int(c.inputs or "0", 2) for c in cubes if "-" not in c.inputs]] = True
    for pattern in {c.inputs for c in cubes if "-" in c.inputs}:
        by_input[tuple(slice(None) if bit == "-" else int(bit) for bit in pattern)] = True
    return bitsets.pack(covered)


def _expand(cubes: list[Cube], n: int) -> tuple[Array, Array]:
    """Every row that the cubes cover, and the cube that it comes from."""
    sizes, total = [1 << c.inputs.count("-") for c in cubes], 0
    for c, size in zip(cubes, sizes, strict=True):
        if (total := total + size) > min(_SPARSE_ROWS, limits.CELLS // n):
            raise InputError(
                f"line {c.line}: its {c.inputs.count('-')} dashes take the table past the limit "
                f"of {_SPARSE_ROWS:,} listed rows for more than {limits.TABLE_INPUTS} inputs"
            )
    owners = np.repeat(np.arange(len(cubes)), sizes)
    letters = np.frombuffer("".join(c.inputs for c in cubes).encode(), np.uint8).reshape(-1, n)
    bits, start = (letters == ord("1")).view(np.uint8)[owners], 0
    for dashes, size in zip(letters == ord("-"), sizes, strict=True):
        if size > 1:
            bits[start : start + size, dashes] = bitsets.coordinates(np.arange(size), dashes.sum())
        start += size
    return bits, owners
