"""Tables given as cubes: rows in which an input may be `-`, for both 0 and 1."""

from dataclasses import dataclass
from math import inf

import numpy as np

from separability.arithmetic import bitsets
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.model.boolean.formula import Formula
from separability.model.names import input_names
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import LISTED, Symbolic
from separability.model.problems.table import TruthTable
from separability.readers.naming import fold, unique_names
from separability.readers.reading import Options, Reading, counted
from separability.support import limits
from separability.support.errors import InputError, listed, quoted

_SPARSE_ROWS = 2**22  # the most rows of a wide table that are worth listing as points
_FEW_CUBES = 10_000  # more are quicker to put in a table, where one fits


@dataclass(frozen=True)
class Cube:
    """One line of a table: a pattern of inputs, and what it says about each output.

    Each output is `1`, `0`, `-` for a don't-care, or `~` where the cube says nothing.
    """

    line: int
    inputs: str
    outputs: str


def tabulate(
    kind: str, cubes: list[Cube], inputs: list[str], outputs: list[str], rest: str, options: Options
) -> Reading:
    """Turn cubes into a problem for each output: a truth table, points or a formula, by size.

    `rest` is the output, 0, 1 or -, of the rows that no cube covers, unless the caller says.

    A don't-care overrides a 1.
    """
    rest = options.unlisted.replace("x", "-") if options.unlisted else rest
    n, names = len(inputs), input_names(unique_names(inputs), len(inputs))
    listed_only = rest == "-" and not any("-" in c.outputs and "-" in c.inputs for c in cubes)
    problems: dict[str, Problem] = {}
    covered = sum(1 << c.inputs.count("-") for c in cubes) if listed_only else inf
    if n > limits.TABLE_INPUTS and covered <= min(_SPARSE_ROWS, limits.CELLS // n):
        bits, owners = _expand(cubes, n)
        for k, name in enumerate(unique_names(outputs)):
            marks = np.array([c.outputs[k] for c in cubes], dtype="U1")[owners]
            lines = np.array([c.line for c in cubes], dtype=np.intp)[owners]
            points = Points.of(Matrix(bits), marks == "1", names, ("", name), lines)
            problems[name] = points.take(np.flatnonzero((marks == "0") | (marks == "1")))
    elif n > limits.TABLE_INPUTS or (n > LISTED and len(cubes) <= _FEW_CUBES):
        limits.check_width(n)
        shortest_first = sorted(cubes, key=lambda c: -c.inputs.count("-"))  # a good order of inputs
        formulas = _formulas(shortest_first, n)
        for k, name in enumerate(unique_names(outputs)):
            problems[name] = _symbolic(shortest_first, formulas, k, names, name, rest)
    else:
        check_size(n, len(outputs))
        for k, name in enumerate(unique_names(outputs)):
            problems[name] = _table(cubes, k, names, name, rest)
    sizes = f"{counted(n, 'input')}, {counted(len(outputs), 'output')}"
    unlisted = rest.replace("-", "don't-cares")
    return circuit_reading(problems, f"{kind}: {sizes}, unlisted rows are {unlisted}", options)


def circuit_reading(problems: dict[str, Problem], summary: str, options: Options) -> Reading:
    """The reading of a circuit's file: all its outputs, or the one that `--label` asks for."""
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
    """Refuse a circuit whose truth tables would be too large to hold."""
    limits.check_inputs(inputs)
    if outputs << inputs > limits.TABLE_BITS:
        raise InputError(
            f"{outputs:,} outputs of {inputs} inputs pass the limit of {limits.TABLE_BITS:,} "
            "table entries; split the file"
        )


def _table(cubes: list[Cube], k: int, inputs: tuple[str, ...], name: str, rest: str) -> TruthTable:
    """The truth table of output `k`. A row that is given both 1 and 0 is refused."""
    n = len(inputs)
    on, off, dont_care = (_cover([c for c in cubes if c.outputs[k] == mark], n) for mark in "10-")
    if clash := on & off:
        row = bitsets.first(clash)
        yes, no = (_line_covering(cubes, k, mark, f"{row:0{n}b}") for mark in "10")
        raise InputError(
            f"lines {yes} and {no} give output {quoted(name)} both 1 and 0 on row {row:0{n}b}; "
            "correct one of them"
        )
    if rest == "0":
        off = bitsets.everything(n) ^ on
    elif rest == "1":
        on = bitsets.everything(n) ^ off
    return TruthTable.of(n, on & ~dont_care, off & ~dont_care, inputs, name)


def _formulas(cubes: list[Cube], n: int) -> list[Formula]:
    """Each cube as the conjunction of its literals."""
    ones = [Formula("input", place=place) for place in range(n)]
    literals = [{"1": one, "0": ~one} for one in ones]
    return [
        Formula.joined(
            "and", (each[bit] for each, bit in zip(literals, c.inputs, strict=True) if bit != "-")
        )
        for c in cubes
    ]


def _symbolic(
    cubes: list[Cube],
    formulas: list[Formula],
    k: int,
    inputs: tuple[str, ...],
    name: str,
    rest: str,
) -> Symbolic:
    """Output `k` as formulas for its on-set and off-set, where a truth table would be too large."""
    _refuse_overlap(
        [c for c in cubes if c.outputs[k] == "1"], [c for c in cubes if c.outputs[k] == "0"], name
    )
    on, off, dont_care = (
        Formula.joined(
            "or", (f for c, f in zip(cubes, formulas, strict=True) if c.outputs[k] == mark)
        )
        for mark in "10-"
    )
    on, off = ~off if rest == "1" else on, ~on if rest == "0" else off
    if rest != "-" and not any(c.outputs[k] == "-" for c in cubes):
        return Symbolic(inputs, on, name=name)
    return Symbolic(inputs, on & ~dont_care, off & ~dont_care, name)


def _refuse_overlap(firing: list[Cube], silent: list[Cube], name: str) -> None:
    """Refuse an output whose on-set and off-set intersect.

    Two cubes share a row unless one has a 1 where the other has a 0.
    """

    def bits(cubes: list[Cube], mark: str) -> Array:
        return np.array(
            [np.packbits(np.frombuffer(c.inputs.encode(), np.uint8) == ord(mark)) for c in cubes]
        )

    if not (firing and silent):
        return
    ones, zeros = bits(silent, "1"), bits(silent, "0")
    for cube, one, zero in zip(firing, bits(firing, "1"), bits(firing, "0"), strict=True):
        if not (apart := ((one & zeros) | (zero & ones)).any(axis=1)).all():
            raise InputError(
                f"lines {cube.line} and {silent[apart.argmin()].line} give output {quoted(name)} "
                "both 1 and 0 on some row; correct one of them"
            )


def _line_covering(cubes: list[Cube], k: int, mark: str, bits: str) -> int:
    """The line number of the first cube that covers row `bits` and gives output `k` this mark."""
    marked = (c for c in cubes if c.outputs[k] == mark)
    return next(
        c.line for c in marked if all(a in ("-", b) for a, b in zip(c.inputs, bits, strict=False))
    )


def _cover(cubes: list[Cube], n: int) -> int:
    """The bitset of the rows that any of the cubes covers."""
    covered = np.zeros(1 << n, bool)
    by_input = covered.reshape((2,) * n)
    covered[[int(c.inputs or "0", 2) for c in cubes if "-" not in c.inputs]] = True
    for pattern in {c.inputs for c in cubes if "-" in c.inputs}:
        by_input[tuple(slice(None) if bit == "-" else int(bit) for bit in pattern)] = True
    return bitsets.pack(covered)


def _expand(cubes: list[Cube], n: int) -> tuple[Array, Array]:
    """Every row that the cubes cover, and the cube that it comes from."""
    sizes = [1 << c.inputs.count("-") for c in cubes]
    owners = np.repeat(np.arange(len(cubes)), sizes)
    letters = np.frombuffer("".join(c.inputs for c in cubes).encode(), np.uint8).reshape(-1, n)
    bits, start = (letters == ord("1")).view(np.uint8)[owners], 0
    for dashes, size in zip(letters == ord("-"), sizes, strict=True):
        if size > 1:
            bits[start : start + size, dashes] = bitsets.coordinates(
                np.arange(size), int(dashes.sum())
            )
        start += size
    return bits, owners
