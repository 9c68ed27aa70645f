"""Checks a lower bound on the errors of any neuron, from Farkas certificates with weights.

A neuron errs on some row of each certificate. If no row carries a weight of more than 1 in all, its
errors therefore number at least the total weight.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from separability.checker.claims import are_exact
from separability.checker.fast import objection
from separability.model.problems.problem import Problem
from separability.model.proof import Proof

type WeightedProofs = Sequence[tuple[Proof, Fraction]]


def proved_errors(problem: Problem, proofs: WeightedProofs) -> int | None:
    """The errors that the proofs force on every neuron, or None if they are not sound."""
    loads: defaultdict[int, Fraction] = defaultdict(Fraction)
    for proof, weight in proofs:
        if not (isinstance(proof, Proof) and are_exact(weight)) or weight < 0:
            return None
        if objection(problem, proof):
            return None
        for row in proof.rows:
            loads[row] += weight
    return (
        ceil(sum(weight for _, weight in proofs)) if max(loads.values(), default=0) <= 1 else None
    )
