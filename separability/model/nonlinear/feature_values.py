"""The values of a feature on every row: exactly, or in floats for drawing."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from math import lcm
from typing import Any

import numpy as np
lazy from flint import arb, fmpq

from separability.arithmetic import balls
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, Number, approximate, ratio
from separability.arithmetic.signs import largest
from separability.model.nonlinear.algebra import Node
from separability.model.nonlinear.unit import ACTIVATIONS
from separability.support.errors import InputError

_ROUNDED: dict[str, Callable[[Array], Array]] = {
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "sin": np.sin,
    "cos": np.cos,
    "tanh": np.tanh,
    "sigmoid": ACTIVATIONS["sigmoid"].in_floats,
}
_PIECEWISE_LINEAR: dict[str, Callable[[Array], Array]] = {
    "abs": abs,
    "relu": lambda v: np.maximum(v, 0),
}
_BITS = 2**16  # of an exact value


def is_exact(node: Node) -> bool:
    """Whether the feature needs no rounding."""
    return node.kind not in _ROUNDED and all(map(is_exact, node.parts))


class NoValue(Exception):
    """A feature is undefined, or out of range, on the row at index `place`."""

    def __init__(self, place: int) -> None:
        self.place = place


@dataclass(frozen=True)
class ExactColumn:
    """A column of rationals: integers `top` over a positive `bottom`, shared or one per row."""

    top: Array
    bottom: Any

    def __add__(self, other: ExactColumn) -> ExactColumn:
        if isinstance(self.bottom, int) and isinstance(other.bottom, int):
            both = lcm(self.bottom, other.bottom)
            return ExactColumn(
                self.top * (both // self.bottom) + other.top * (both // other.bottom), both
            )
        return ExactColumn(
            self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom
        )

    def __mul__(self, other: ExactColumn) -> ExactColumn:
        product = ExactColumn(self.top * other.top, self.bottom * other.bottom)
        if max(largest(product.top), largest(np.atleast_1d(product.bottom))).bit_length() > _BITS:
            raise InputError(
                f"a feature's values pass the limit of {_BITS:,} bits; lower its powers"
            )
        return product

    def exact(self) -> Iterator[Number]:
        return map(
            ratio,
            self.top,
            np.broadcast_to(np.array(self.bottom, object), len(self.top)),
            strict=True,
        )

    def floats(self) -> Array:
        try:
            return np.asarray(self.top / self.bottom, dtype=float)
        except OverflowError:
            return np.array([approximate(value) for value in self.exact()])


def exactly(node: Node, inputs: list[ExactColumn], rows: int, digits: int) -> ExactColumn:
    """Evaluate a feature on every row, in rationals.

    Only the value of a function such as exp is rounded, to so many significant digits.
    """
    ones = np.ones(rows, dtype=object)
    if node.kind == "input":
        return inputs[int(node.value)]
    if node.kind == "number":
        return ExactColumn(ones * node.value.numerator, node.value.denominator)
    parts = [exactly(part, inputs, rows, digits) for part in node.parts]
    if node.kind == "sum":
        return reduce(operator.add, parts, ExactColumn(ones * 0, 1))
    if node.kind in ("product", "power"):
        return reduce(
            operator.mul, parts * (node.value if node.kind == "power" else 1), ExactColumn(ones, 1)
        )
    (part,) = parts
    if node.kind == "minus":
        return ExactColumn(-part.top, part.bottom)
    if node.kind == "inverse":
        _refuse_undefined(part.top == 0)
        return ExactColumn(np.sign(part.top) * part.bottom, abs(part.top))
    if node.kind in _PIECEWISE_LINEAR:
        return ExactColumn(_PIECEWISE_LINEAR[node.kind](part.top), part.bottom)
    return _rounded(node.kind, part, digits)


def _rounded(function: str, column: ExactColumn, digits: int) -> ExactColumn:
    """Apply a function such as exp in ball arithmetic, and round to so many significant digits."""
    apply = balls.sigmoid if function == "sigmoid" else operator.methodcaller(function)
    bits = max(largest(column.top), largest(np.atleast_1d(column.bottom))).bit_length()
    with balls.working_at(128 + 2 * bits):  # enough for the logarithm of a number next to 1
        arguments = (arb(fmpq(value.numerator, value.denominator)) for value in column.exact())
        ratios = [balls.to_digits(apply(argument), digits) for argument in arguments]
    _refuse_undefined(np.array([each is None for each in ratios]))
    top, bottom = np.array(ratios, dtype=object).reshape(-1, 2).T
    return ExactColumn(top, bottom)


def _refuse_undefined(undefined: Array) -> None:
    """Raise `NoValue` for the first row that is marked undefined, if any is."""
    if undefined.any():
        raise NoValue(int(np.argmax(undefined)))


def as_matrix(columns: list[ExactColumn]) -> Matrix:
    """The columns as a `Matrix` that keeps their exact values."""
    if all(isinstance(c.bottom, int) and c.bottom == 1 and largest(c.top) < 2**63 for c in columns):
        return Matrix(np.column_stack([column.top.astype(np.int64) for column in columns]))
    return Matrix(np.column_stack([column.floats() for column in columns]), partial(_at, columns))


def _at(all_columns: list[ExactColumn], rows: Array, columns: Array) -> list[list[Number]]:
    """The `Source` of exact entries for a matrix of these columns."""
    chosen = [all_columns[j] for j in columns]
    return [
        [ratio(c.top[i], c.bottom if isinstance(c.bottom, int) else c.bottom[i]) for c in chosen]
        for i in rows
    ]


def all_in_floats(trees: Sequence[Node], x: Array) -> Array:
    """Evaluate the features on the rows of x in floats, with a column for each."""
    with np.errstate(all="ignore"):
        return np.column_stack([_in_floats(tree, x) for tree in trees])


def _in_floats(node: Node, x: Array) -> Array:
    """Evaluate one feature on the rows of x in floats."""
    if node.kind in ("input", "number"):
        return (
            x[:, node.value] if node.kind == "input" else np.full(len(x), approximate(node.value))
        )
    parts = np.array([_in_floats(part, x) for part in node.parts])
    operations: dict[str, Callable[[Array], Array]] = {
        "minus": np.negative,
        "inverse": np.reciprocal,
        "power": lambda values: values**node.value,
    }
    if node.kind in ("sum", "product"):
        return np.asarray(parts.sum(axis=0) if node.kind == "sum" else parts.prod(axis=0))
    return (operations | _PIECEWISE_LINEAR | _ROUNDED)[node.kind](parts[0])
