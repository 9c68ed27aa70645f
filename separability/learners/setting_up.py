"""From a caller's values to a walk."""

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
    """From zero, unless values are given. A constant input is the bias, if no other is given."""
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
    """An input that is 1 in every row, or -1."""
    x = points.matrix.values
    for j in np.flatnonzero(abs(x[0]) == 1).tolist() if len(x) > 1 else ():
        if (x[:, j] == x[0, j]).all():
            exact_values, scale = points.matrix.select(np.array([j])).integers()
            if scale == 1 and (exact_values == exact_values[0]).all():
                return int(j)
    return None


def places(problem: Problem, order: Order) -> Array | None:
    """The order as places among the problem's rows; None stands for random."""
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
    """Rows are named as a report names them."""
    rows = {problem.row_name(row): row for row in problem.rows.tolist()}
    if unknown := [name for name in names if name not in rows]:
        example = next(iter(rows), "")
        raise InputError(f"the order names {quoted(unknown[0])}; rows are named like {example}")
    return [rows[name] for name in names]


def starting_weights(weights: Iterable[object], dimension: int) -> list[Number]:
    values = list(map(exact, in_order(weights, "the weights")))
    if len(values) != dimension:
        raise InputError(f"{len(values)} weights were given for {dimension} inputs")
    return values


def positive(value: object, what: str) -> Number:
    if (number := exact(value)) <= 0:
        raise InputError(f"the {what} is {value}; it must be above 0")
    return number


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(whole_number(seed, "the seed"))
