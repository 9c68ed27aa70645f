"""Asks z3 for a proof of 2-summability: two rows that fire, two that do not, and equal sums."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from separability.model.boolean.formula import Formula, Values
from separability.model.problems.symbolic import Symbolic, row_number
from separability.model.proof import Proof
from separability.solver.smt.session import Z3, numeral
from separability.solver.wide.groups import Groups
from separability.support.budget import Budget
from separability.support.errors import Undecided


@dataclass(frozen=True)
class _Term:
    """A formula in SMT-LIB."""

    text: str

    def __and__(self, other: _Term) -> _Term:
        return _Term(f"(and {self.text} {other.text})")

    def __or__(self, other: _Term) -> _Term:
        return _Term(f"(or {self.text} {other.text})")

    def __xor__(self, other: _Term) -> _Term:
        return _Term(f"(xor {self.text} {other.text})")

    def __invert__(self) -> _Term:
        return _Term(f"(not {self.text})")


def four_row_proofs(problem: Symbolic, budget: Budget, effort: float) -> Iterator[Proof]:
    """Propose one proof on four rows, or none if there is none or the effort runs out.

    Of interchangeable inputs, only the number that are 1 is asked for.
    """
    z3, groups = Z3(budget.limited(effort)), Groups.as_written(problem)
    rows = a, b, c, d = [_Row(z3, letter, groups) for letter in "abcd"]
    off = ~problem.on if problem.off is None else problem.off
    z3.require([a.text(problem.on), b.text(problem.on), c.text(off), d.text(off)])
    for place, size in a.sizes.items():
        if size > 1:
            z3.require([f"(= (+ a{place} b{place}) (+ c{place} d{place}))"])
        else:  # two pairs of bits have the same sum just when they agree in "and" and in "or"
            z3.require(
                [f"(= ({op} a{place} b{place}) ({op} c{place} d{place}))" for op in ("and", "or")]
            )
    try:
        if not z3.satisfiable():
            return
    except Undecided:
        budget.check_clock()
        return
    counts = [row.counts() for row in rows]
    found = Counter(
        map(row_number, groups.rows_with_counts(counts[:2]) + groups.rows_with_counts(counts[2:]))
    )
    yield Proof(dict(sorted(found.items())))


class _Row:
    """One unknown row of the function, as z3 variables.

    An unknown for each group, named for its first input: a truth, or a count if it has more.
    """

    def __init__(self, z3: Z3, letter: str, groups: Groups) -> None:
        self.z3, self.letter = z3, letter
        self.sizes = {group[0]: len(group) for group in groups.members}
        z3.declare("Bool", [f"{letter}{j}" for j, size in self.sizes.items() if size == 1])
        z3.declare("Int", [f"{letter}{j}" for j, size in self.sizes.items() if size > 1])
        z3.require([f"(<= 0 {letter}{j} {size})" for j, size in self.sizes.items() if size > 1])

    def text(self, formula: Formula) -> str:
        """The formula's value on this row, in SMT-LIB."""
        values = Values(_Term("true"), lambda j: _Term(f"{self.letter}{j}"), self._vote)
        return str(formula.value(values).text)

    def _vote(self, weights: dict[int, int], quota: int) -> _Term:
        """The term that says that a weighted vote reaches its quota on this row."""
        terms = [
            f"(* {numeral(w)} {self.letter}{j})"
            if self.sizes[j] > 1
            else f"(ite {self.letter}{j} {numeral(w)} 0)"
            for j, w in weights.items()
            if j in self.sizes
        ]
        return _Term(f"(>= (+ 0 0 {' '.join(terms)}) {numeral(quota)})")

    def counts(self) -> list[int]:
        """How many inputs of each group are 1 in z3's model."""
        return [
            int((self.z3.numbers if size > 1 else self.z3.truths)([f"{self.letter}{j}"])[0])
            for j, size in self.sizes.items()
        ]
