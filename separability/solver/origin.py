"""A neuron with no bias, whose hyperplane passes through the origin.

Negate the rows that must not fire, and let them all fire while the origin does not. A neuron for
those points has w.x > t > 0 on each, so its weights work with a threshold of 0. A proof for them
makes the signed rows add up to the origin, which is the homogeneous system's Farkas certificate.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from separability.arithmetic.matrix import Matrix, Source
from separability.arithmetic.numbers import Array, Number
from separability.arithmetic.signs import largest
from separability.arithmetic.sparse_matrix import SparseMatrix
from separability.checker.fast import Certificate
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.proof import LazyMultipliers, Pending, Proof
from separability.support.budget import Budget

type Proposer = Callable[[Problem, Budget], Iterator[Certificate]]


def proposals_through_origin(
    problem: Problem, budget: Budget, propose: Proposer
) -> Iterator[Certificate]:
    """Propose certificates for a neuron with no bias, from those that `propose` makes with one."""
    for row in _rows_at_origin(problem):
        budget.technique = "a row at the origin"
        yield Proof({row: 1}, intercept=False)
    for found in propose(signed_points(problem.points), budget):
        if isinstance(found, Neuron):
            yield Neuron(found.weights, 0)
        else:
            yield _without_row(found, len(problem)).by_number(problem.rows)


def signed_points(points: Points) -> Points:
    """The signed rows as points that must fire, and then the origin, which must not."""
    matrix = _signed(points.matrix, points.fires).with_zero_rows(1)
    return Points.of(matrix, np.arange(len(matrix)) < len(points))


def _rows_at_origin(problem: Problem) -> Iterator[int]:
    """Yield rows whose inputs seem to be all 0. Each is a proof by itself, as its sum must tie."""
    if problem.is_boolean:
        yield 0  # even where the rows are too many to list
        return
    for span, block in problem.points.matrix.blocks():
        places = span.start + np.flatnonzero((block != 0).sum(axis=1) == 0)
        yield from problem.rows[places[:1]].tolist()


def _signed(matrix: Matrix, fires: Array) -> Matrix:
    """The matrix with each row that must not fire negated, exactly."""
    source = matrix.source and partial(_signed_cells, matrix.source, fires)
    if isinstance(matrix, SparseMatrix):
        entries = matrix.entries.copy()
        entries.data = _negated(entries.data, np.repeat(~fires, np.diff(entries.indptr)))
        if entries.data.dtype != object:
            return SparseMatrix(entries, source)
    values = _negated(matrix.values, ~fires[:, None])
    return Matrix.of_exact(values) if values.dtype == object else Matrix(values, source)


def _negated(values: Array, where: Array) -> Array:
    """The values with some negated. Integers move to a type that holds their negatives."""
    if values.dtype.kind == "f":  # a 0 keeps its bits, by which unused columns are known
        where = where & (values.view(f"u{values.itemsize}") != 0)
    else:
        values = values.astype(np.min_scalar_type(-largest(values) - 1))
    return np.where(where, -values, values)


def _signed_cells(source: Source, fires: Array, rows: Array, columns: Array) -> list[list[Number]]:
    """The `Source` for another source's rows, each negated if it must not fire."""
    pairs = zip(source(rows, columns), fires[rows], strict=True)
    return [cells if keeps else [-value for value in cells] for cells, keeps in pairs]


def _without_row(proof: Proof, origin: int) -> Proof:
    """The proof with no intercept on its rows but the origin. Deferred multipliers stay so."""
    times = proof.multipliers
    rows = [row for row in times if row != origin]
    if not isinstance(times, LazyMultipliers):
        return Proof({row: times[row] for row in rows}, intercept=False)
    fixed = [value for row, value in zip(times, times.fixed, strict=False) if row != origin]
    pending = Pending(partial(_values_on, times, rows))
    return Proof(LazyMultipliers(rows, pending, fixed), intercept=False)


def _values_on(times: LazyMultipliers, rows: list[int]) -> list[int]:
    return [times[row] for row in rows]
