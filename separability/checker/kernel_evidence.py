"""Bounds on the margin in a kernel's feature space, from the Gram matrix alone.

A neuron with weights a stands for the vector w = sum of a_i phi(x_i), whose squared length is a'Ka.
Where the kernel's values were rounded, each bound allows for the worst that rounding could do.
"""

from collections.abc import Mapping
from fractions import Fraction

from separability.arithmetic.numbers import Number, absolute
from separability.checker.margin_evidence import are_shares, sides_of_level
from separability.model.neuron import Neuron
from separability.model.problems.recoded import KernelLifted
from separability.model.proof import Proof


def squared_length_above(problem: KernelLifted, weights: Mapping[int, Number]) -> Fraction:
    """An upper bound on the squared length of the rows' images, times these weights, added up."""
    total = Fraction(0)
    for i, weight in weights.items():
        kernel = problem.point(i)
        total += weight * sum(kernel[j] * other for j, other in weights.items())
    return total + problem.entry_error * sum(map(absolute, weights.values())) ** 2


def squared_margin_below(problem: KernelLifted, neuron: Neuron, least: Fraction) -> Fraction:
    """A lower bound on a neuron's squared margin, from its `least` functional margin."""
    weights = {i: weight for i, weight in enumerate(neuron.plane[:-1]) if weight}
    least -= problem.entry_error * sum(map(absolute, weights.values()))
    return least**2 / squared_length_above(problem, weights) if least > 0 else Fraction(0)


def squared_margin_above(problem: KernelLifted, shares: Mapping[int, Fraction]) -> Fraction | None:
    """An upper bound on any squared margin, or None if the shares give no point of each hull."""
    if not are_shares(problem, shares):
        return None
    totals = {
        True: sum(share for row, share in shares.items() if problem.label(row)),
        False: -sum(share for row, share in shares.items() if not problem.label(row)),
    }
    gap = {row: share / totals[bool(problem.label(row))] for row, share in shares.items()}
    return squared_length_above(problem, gap) / 4


def rests_on_rounding(problem: KernelLifted, answer: Neuron | Proof) -> bool:
    """Whether a certificate for the rounded kernel may be wrong about the kernel itself."""
    if not problem.entry_error:
        return False
    if isinstance(answer, Proof):
        return problem.must_be_separable
    doubt = problem.entry_error * sum(map(abs, answer.plane[:-1]))
    return bool((sides_of_level(problem, answer.plane, Fraction(doubt)) <= 0).any())
