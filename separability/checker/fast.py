"""Accepts or rejects a certificate, in exact arithmetic and with no solver."""

from math import gcd, lcm

import numpy as np

from separability.arithmetic import bitsets
from separability.arithmetic.numbers import Array
from separability.arithmetic.signs import sides
from separability.model.convention import is_right
from separability.model.neuron import Certificate, Network, Neuron, Proof
from separability.model.points import Points
from separability.model.table import Problem, TruthTable


def objection(problem: Problem, certificate: Certificate | Network) -> str | None:
    """Why the certificate proves nothing about this problem, or None if it is right."""
    if isinstance(certificate, Proof):
        return _proof_objection(problem, certificate)
    if isinstance(certificate, Network):
        return _network_objection(problem, certificate)
    if len(certificate.weights) != problem.dimension:
        return f"it has {len(certificate.weights)} weights for {problem.dimension} inputs"
    wrong = wrong_rows(problem, certificate)
    return f"the inequality of {_row(problem, int(wrong[0]))} fails" if len(wrong) else None


def wrong_rows(problem: Problem, neuron: Neuron) -> Array:
    """The rows whose inequality the neuron fails."""
    plane = neuron.plane
    if isinstance(problem, Points):
        right: Array = is_right(sides(problem.matrix, plane), problem.fires, neuron.tie)
        return (~right).nonzero()[0]
    # Sums are integers here, so "above t" is "at least t + 1".
    weights, t = plane[:-1], -plane[-1]
    above = bitsets.at_least(weights, t + 1)
    not_below = above if t % (gcd(*weights) or 1) else bitsets.at_least(weights, t)
    may_fire = not_below if neuron.tie == "fires" else above
    may_not_rest = above if neuron.tie == "silent" else not_below
    wrong = problem.on & may_fire ^ problem.on | problem.off & may_not_rest
    return bitsets.members(wrong) if wrong else np.empty(0, np.intp)


def _proof_objection(problem: Problem, proof: Proof) -> str | None:
    """Add up the rows' (x, 1), those that should not fire with a minus sign: all must cancel."""
    if not proof.multipliers:
        return "it names no row"
    signed = {}
    for row, times in proof.multipliers.items():
        if type(times) is not int or times <= 0:
            return "a multiplier is not a positive integer"
        if type(row) is not int or (fires := problem.label(row)) is None:
            return "it names a row that the problem does not have, or a don't-care"
        signed[row] = times if fires else -times
    if sum(signed.values()):
        return "the multipliers of the two classes have different totals"
    if isinstance(problem, TruthTable):
        # Read in a base too large for any carry, a row's bits add up column by column.
        gap = "0" * sum(proof.multipliers.values()).bit_length()
        left = sum([times * int(gap.join(f"{row:b}"), 2) for row, times in signed.items()])
    else:
        rows = problem.matrix.integer_rows(list(signed))
        scale = lcm(*[row[-1] for row in rows])
        factors = [t * (scale // row[-1]) for t, row in zip(signed.values(), rows, strict=True)]
        left = any(np.array(factors, dtype=object) @ np.array(rows, dtype=object))
    return "the weighted sums of the two classes differ" if left else None


def _network_objection(problem: Problem, network: Network) -> str | None:
    if not network.hidden:
        return objection(problem, network.output)
    widths = {len(unit.weights) for unit in network.hidden}
    if widths != {problem.dimension} or len(network.output.weights) != len(network.hidden):
        return "a neuron has the wrong number of weights"
    points = problem.points
    wrong = problem.rows[network.predict(points.matrix) != points.fires]
    return f"it is wrong on {_row(problem, int(wrong[0]))}" if len(wrong) else None


def _row(problem: Problem, row: int) -> str:
    return f"{'row' if problem.lines is None else 'line'} {problem.row_name(row)}"
