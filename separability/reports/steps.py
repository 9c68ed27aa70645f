"""Inequalities and proofs as plain data, with no prose."""

from dataclasses import dataclass
from itertools import permutations

from separability.arithmetic.numbers import Number
from separability.model.convention import Convention
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.support.errors import InputError


def check_ties(convention: Convention, intercept: bool) -> None:
    """Refuse a rule for ties on a neuron with no bias, where it would change the verdict."""
    if not intercept and convention.tie != "wrong":
        raise InputError(
            "with no bias a tie always counts as wrong, since a row on the boundary is not "
            "separated; leave the rule for ties out"
        )


@dataclass(frozen=True)
class Inequality:
    """A linear inequality in the weights: `coefficients` · w `relation` `times` · t."""

    coefficients: tuple[Number, ...]
    relation: str
    times: int = 1

    @classmethod
    def of(cls, problem: Problem, row: int, convention: Convention) -> Inequality:
        """Return the inequality that one row imposes."""
        point = convention.feed_row(problem.point(row))
        return cls(point, convention.relation(bool(problem.label(row))))

    def __mul__(self, factor: int) -> Inequality:
        scaled = tuple(c * factor for c in self.coefficients)
        return Inequality(scaled, self.relation, self.times * factor)

    def __add__(self, other: Inequality) -> Inequality:
        """Add two inequalities that point the same way."""
        pairs = zip(self.coefficients, other.coefficients, strict=True)
        return Inequality(tuple(a + b for a, b in pairs), self.relation, self.times + other.times)


@dataclass(frozen=True)
class Sum:
    """The weighted sum of a proof's inequalities of one class.

    Each term is a row, its Farkas multiplier and its inequality.
    """

    terms: list[tuple[int, int, Inequality]]
    total: Inequality


def class_sum(problem: Problem, proof: Proof, fires: bool, convention: Convention) -> Sum:
    """Add up the proof's inequalities for the rows that fire, or for those that do not."""
    rows = [row for row in proof.rows if problem.label(row) == fires]
    terms = [(row, proof.multipliers[row], Inequality.of(problem, row, convention)) for row in rows]
    first, *rest = (inequality * times for _, times, inequality in terms)
    return Sum(terms, sum(rest, first))


def signed_sum(problem: Problem, proof: Proof, convention: Convention) -> Sum:
    """Add up all the inequalities of a proof with no bias, each turned to read `... > 0`."""
    terms = []
    for row in proof.rows:
        sign, point = 1 if problem.label(row) else -1, convention.feed_row(problem.point(row))
        terms.append((row, proof.multipliers[row], Inequality(tuple(sign * x for x in point), ">")))
    first, *rest = (inequality * times for _, times, inequality in terms)
    return Sum(terms, sum(rest, first))


@dataclass(frozen=True)
class Reversal:
    """One `change` of the inputs turns the output on between two rows, and off between two more."""

    change: tuple[Number, ...]
    turns_on: tuple[int, int]
    turns_off: tuple[int, int]


def reversal(problem: Problem, proof: Proof) -> Reversal | None:
    """Read a four-row proof as the simplest `Reversal`; None if the proof has another form."""
    yes, no = ([row for row in proof.rows if problem.label(row) == side] for side in (True, False))
    if len(yes) != 2 or len(no) != 2 or set(proof.multipliers.values()) != {1}:
        return None
    readings = []
    for (a, b), (c, d) in (
        (pair, other) for pair in permutations(yes) for other in permutations(no)
    ):
        change = tuple(p - q for p, q in zip(problem.point(a), problem.point(c), strict=True))
        readings.append(Reversal(change, (c, a), (b, d)))
    return min(readings, key=lambda r: (sum(map(bool, r.change)), [-c for c in r.change]))
