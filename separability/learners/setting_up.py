"""Checks a caller's starting values and order of rows, and builds the training loop."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from separability.arithmetic.numbers import Array, Number, exact
from separability.learners.walk import Amount, State, Walk
from separability.model.convention import Convention
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.support.errors import InputError, quoted
from separability.support.validation import in_order, whole_number

type Order = Iterable[int] | Iterable[str] | Literal["table", "random"] | None


def set_up(
    problem: Problem,
    convention: Convention,
    weights: Iterable[object] | None,
    threshold: object,
    amount: Amount,
    order: Order,
    seed: int,
    **settings: Any,
) -> Walk:
    """Build the training loop, starting from zero unless values are given.

    A constant input serves as the bias, if no threshold is given.
    """
    points = convention.feed(problem).points
    generator(seed)
    if threshold is None and bias_column(points) is not None:
        settings["fixed_bias"] = True
    values = starting_weights(
        [0] * points.dimension if weights is None else weights, points.dimension
    )
    start = State.of(values, 0 if threshold is None else exact(threshold))
    return Walk(points, start, amount, convention.tie, places(problem, order), seed, **settings)


def bias_column(points: Points) -> int | None:
    """The index of an input that is 1 in every row, or -1 in every row; or else None."""
    x = points.matrix.values
    for j in np.flatnonzero(abs(x[0]) == 1).tolist() if len(x) > 1 else ():
        if (x[:, j] == x[0, j]).all():
            exact_values, scale = points.matrix.select(np.array([j])).integers()
            if scale == 1 and (exact_values == exact_values[0]).all():
                return int(j)
    return None


def places(problem: Problem, order: Order) -> Array | None:
    """The order of presentation as indices into the problem's rows. None stands for random."""
    rows = problem.rows
    if isinstance(order, str) or order is None:
        if order not in ("table", "random"):
            raise InputError(f"the order is {quoted(order)}; use 'table', 'random' or row numbers")
        return np.arange(len(rows)) if order == "table" else None
    numbers = in_order(order, "the order")
    if any(isinstance(row, str) for row in numbers):
        numbers = _named_rows(problem, numbers)
    for row in numbers:
        if not isinstance(row, int | np.integer) or problem.label(int(row)) is None:
            raise InputError(f"the order names row {row!r}, which is absent or a don't-care")
    if not numbers:
        raise InputError("the order is empty; name at least one row")
    return np.asarray(np.searchsorted(rows, numbers))


def _named_rows(problem: Problem, names: Iterable[str]) -> list[int]:
    """The numbers of the rows with these names, which are those that a report shows."""
    rows = {problem.row_name(row): row for row in problem.rows.tolist()}
    if unknown := [name for name in names if name not in rows]:
        example = next(iter(rows), "")
        raise InputError(f"the order names {quoted(unknown[0])}; rows are named like {example}")
    return [rows[name] for name in names]


def starting_weights(weights: Iterable[object], dimension: int) -> list[Number]:
    """The caller's weights as exact numbers, checked to be one for each input."""
    values = list(map(exact, in_order(weights, "the weights")))
    if len(values) != dimension:
        raise InputError(f"{len(values)} weights were given for {dimension} inputs")
    return values


def positive(value: object, what: str) -> Number:
    """The value as an exact number, or an error that calls it `what` if it is not above 0."""
    if (number := exact(value)) <= 0:
        raise InputError(f"the {what} is {value}; it must be above 0")
    return number


def generator(seed: int) -> np.random.Generator:
    """A random generator for the seed, which must be a whole number."""
    return np.random.default_rng(whole_number(seed, "the seed"))
