"""A proof read as geometry: each class's rows, averaged, give one and the same point."""

from fractions import Fraction

from separability.arithmetic.numbers import Number
from separability.model.neuron import Proof
from separability.model.table import Problem


def shares(proof: Proof) -> dict[int, Fraction]:
    """Each row's part in the average of its class."""
    total = sum(proof.multipliers.values())
    return {row: Fraction(2 * times, total) for row, times in sorted(proof.multipliers.items())}


def shared_point(problem: Problem, proof: Proof, columns: int) -> list[Number]:
    """Its first coordinates."""
    firing = [(problem.point(r), t) for r, t in proof.multipliers.items() if problem.label(r)]
    total = sum(times for _, times in firing)
    return [
        Fraction(sum(times * point[j] for point, times in firing), total)
        for j in range(min(columns, problem.dimension))
    ]
