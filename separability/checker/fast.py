"""Accepts or rejects a neuron, a proof or a network. `reference.py` is its specification."""

from functools import singledispatch
from math import gcd, lcm
from typing import NamedTuple

import numpy as np

from separability.arithmetic import bitsets
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import scale_of
from separability.arithmetic.signs import sides
from separability.arithmetic.sparse_matrix import SparseMatrix
from separability.checker.enclosure import mixture_cancels, rows_cancel
from separability.model.boolean.decision_diagram import TooLarge
from separability.model.convention import is_right
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem, unregistered_kind
from separability.model.problems.symbolic import Symbolic, row_number
from separability.model.problems.table import TruthTable
from separability.model.proof import LazyMultipliers, Proof
from separability.support import limits

type Certificate = Neuron | Proof


class Objection(NamedTuple):
    """Why a certificate is rejected. The `reason` is a key of the catalogues' "objection"."""

    reason: str
    row: int | None = None


def objection(
    problem: Problem, certificate: Certificate | Network, intercept: bool = True
) -> Objection | None:
    """Why the certificate proves nothing about this problem, or None if it is right.

    With no `intercept`, the question is whether a hyperplane through the origin separates the rows.
    """
    if isinstance(certificate, Proof):
        if intercept and not certificate.intercept:
            return Objection("no_bias")
        return _proof_objection(problem, certificate)
    if isinstance(certificate, Network):
        return _network_objection(problem, certificate) if intercept else Objection("bias")
    if len(certificate.weights) != problem.dimension:
        return Objection("weights")
    if not intercept:
        if certificate.threshold:
            return Objection("bias")
        certificate = Neuron(certificate.weights, 0)  # a rule for ties would act as a small bias
    wrong = wrong_rows(problem, certificate)
    return Objection("fails", int(wrong[0])) if len(wrong) else None


@singledispatch
def wrong_rows(problem: Problem, neuron: Neuron) -> Array:
    """The rows whose inequality the neuron fails."""
    raise unregistered_kind(problem)


@wrong_rows.register
def _wrong_points(points: Points, neuron: Neuron) -> Array:
    """The misclassified points, from the exact sign of each one's score."""
    right: Array = is_right(sides(points.matrix, neuron.plane), points.fires, neuron.tie)
    return (~right).nonzero()[0]


@wrong_rows.register
def _wrong_in_table(table: TruthTable, neuron: Neuron) -> Array:
    """The misclassified rows of a truth table, found all at once on bitsets."""
    *weights, bias = neuron.plane
    # Sums are integers here, so "above t" is "at least t + 1".
    above = not_below = bitsets.at_least(weights, 1 - bias)
    if bias % (gcd(*weights) or 1) == 0:  # or else no sum can equal t
        not_below = bitsets.at_least(weights, -bias)
    may_fire = not_below if neuron.tie == "fires" else above
    may_not_rest = above if neuron.tie == "silent" else not_below
    wrong = bitsets.without(table.on, may_fire) | (table.off & may_not_rest)
    return bitsets.members(wrong) if wrong else np.empty(0, np.intp)


@wrong_rows.register
def _wrong_in_diagrams(problem: Symbolic, neuron: Neuron) -> Array:
    """The worst row of each class, if it is misclassified. If it holds, so do all the others."""
    if (own := problem.own_neuron) is not None and own.plane == neuron.plane:
        return np.empty(0, object)
    *weights, bias = neuron.plane
    try:
        diagrams = problem.diagrams
    except TooLarge:
        if problem.dimension > limits.TABLE_INPUTS:
            raise
        return _wrong_in_table(problem.table, neuron)
    wrong = []
    for diagram, fires, sign in zip(diagrams, (True, False), (1, -1), strict=True):
        if not diagram.is_empty:
            least, row = diagram.lightest([sign * w for w in weights])
            if not is_right(sign * least + bias, fires, neuron.tie):
                wrong.append(row_number(row))
    return np.array(wrong, object)


def signed_multipliers(problem: Problem, proof: Proof) -> dict[int, int] | Objection:
    """The proof's multipliers, negated on the rows that must not fire; or why they are invalid."""
    if not proof.multipliers:
        return Objection("no_rows")
    signed = {}
    for row, times in proof.multipliers.items():
        if type(times) is not int or times <= 0:
            return Objection("multiplier")
        if type(row) is not int or (fires := problem.label(row)) is None:
            return Objection("absent_row")
        signed[row] = times if fires else -times
    return signed


def is_enclosed(points: Points, proof: Proof, tolerance: float = 0, intercept: bool = True) -> bool:
    """Whether a float enclosure proves that deferred multipliers exist, without computing them."""
    long = proof.multipliers
    if not isinstance(long, LazyMultipliers):
        return False
    if long.generators is not None:
        return mixture_cancels(points, list(long), long.generators, tolerance)
    return rows_cancel(points, list(long), long.fixed, tolerance, intercept)


def _proof_objection(problem: Problem, proof: Proof) -> Objection | None:
    """Check a Farkas certificate: the rows' (x, 1), times their signed multipliers, must cancel.

    With no intercept, the rows' x alone must.
    """
    if isinstance(problem, Points) and is_enclosed(problem, proof, intercept=proof.intercept):
        return None
    if isinstance(signed := signed_multipliers(problem, proof), Objection):
        return signed
    if proof.intercept and sum(signed.values()) != 0:
        return Objection("totals")
    return None if _inputs_cancel(problem, signed) else Objection("sums")


@singledispatch
def _inputs_cancel(problem: Problem, signed: dict[int, int]) -> bool:
    """Whether the rows, times their signed multipliers, add up to 0 in every input."""
    raise unregistered_kind(problem)


@_inputs_cancel.register
def _points_cancel(points: Points, signed: dict[int, int]) -> bool:
    if not isinstance(points.matrix, SparseMatrix):
        return not any(weighted_sum(points, signed)[:-1])
    chosen, times = points.matrix.take(np.array(list(signed))), list(signed.values())
    if chosen.source:  # only the columns in use are filled in
        filled = Points.of(chosen.select(chosen.used_columns()), np.zeros(len(times), bool))
        return not any(weighted_sum(filled, dict(enumerate(times)))[:-1])
    entries, totals = chosen.entries.tocoo(), np.zeros(chosen.width, object)
    distinct, places = np.unique(
        entries.data.view(f"u{entries.data.itemsize}"), return_inverse=True
    )
    values = Matrix(distinct.view(entries.dtype)[:, None]).integers()[0][:, 0].astype(object)
    np.add.at(totals, entries.col, values[places] * np.array(times, object)[entries.row])
    return not totals.any()


@_inputs_cancel.register
def _table_rows_cancel(_: TruthTable | Symbolic, signed: dict[int, int]) -> bool:
    """Check that Boolean rows cancel, in one sum of big integers.

    A row's bits are read as digits in a base above the sum of all the multipliers.

    No column's sum reaches the base, so none can make up for another: the total is 0 just when
    every column's is.
    """
    zeros = "0" * sum(map(abs, signed.values())).bit_length()
    return not sum([times * int(zeros.join(f"{row:b}"), 2) for row, times in signed.items()])


def weighted_sum(points: Points, times: dict[int, int]) -> list[int]:
    """A positive multiple of the sum of (x, 1), with each of these rows taken so many times."""
    rows = points.matrix.integer_rows(list(times))
    scale = lcm(*map(scale_of, rows))
    factors = [n * (scale // scale_of(row)) for n, row in zip(times.values(), rows, strict=True)]
    return list(np.array(factors, dtype=object) @ np.array(rows, dtype=object))


def _network_objection(problem: Problem, network: Network) -> Objection | None:
    """Why a network of one output does not compute the problem, or None if it does."""
    if len(network.inputs) != problem.dimension or len(network.outputs) != 1:
        return Objection("weights")
    wrong = problem.rows[failures(problem.points, network, network.outputs[0])]
    return Objection("wrong", int(wrong[0])) if len(wrong) else None


def failures(points: Points, network: Network, output: str) -> Array:
    """Whether that output is wrong on each row. Where a tie is wrong, it is so in any unit."""
    found = network.evaluation(points.matrix, [output])
    wrong: Array = ~is_right(found.sides[output], points.fires, network.tie)
    for unit in network.units:
        if network.tie == "wrong" and unit.name not in network.outputs and unit.kind.is_threshold:
            wrong |= found.sides[unit.name] == 0
    return wrong
