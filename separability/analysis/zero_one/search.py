"""The search that narrows the gap between the best neuron's errors and a lower bound."""

from collections import Counter
from fractions import Fraction
from itertools import count
from math import ceil
from typing import Literal

import numpy as np

from separability.analysis.zero_one import annealing, sweep
from separability.analysis.zero_one.packing import Packing, better_packings, disjoint_subsets
from separability.arithmetic.numbers import Array
from separability.checker.claims import BUG
from separability.checker.error_evidence import WeightedProofs
from separability.checker.fast import Certificate, wrong_rows
from separability.model.problems.points import Points
from separability.model.proof import Proof
from separability.solver.floats.overlap import orthonormal_rows
from separability.solver.planes import constant
from separability.solver.reductions import OnRows
from separability.solver.sampling import spread
from separability.solver.smt.session import Z3
from separability.solver.verdict import decide
from separability.support.budget import SECOND, Budget
from separability.support.errors import Undecided
from separability.support.progress import announce

type Method = Literal["weighted proofs", "sweep", "z3"]

_SAMPLE_ROWS = 2**16  # a sample of this size gives nearly the same plane
_SAMPLE_CELLS = 2**22  # and this keeps wide rows within memory
# The effort for each stage. Together they stay well inside the default timeout.
_QUICK_SWEEP = SECOND // 20  # so short that nothing is tried before it
_LONGEST_SWEEP = 12 * SECOND
_PACKING = 8 * SECOND
_HITTING_SETS = 6 * SECOND
_PACKED_ROWS = 3_000  # past this, column generation is too slow to pass the disjoint subsets
_HITTING_ERRORS = 30  # past this, z3 gets nowhere near the packing's bound
_WEIGHT_UNIT = 2**24  # weights are rounded down to multiples of its inverse


class Search:
    """The best `neuron` so far with its `errors`, and the bound `at_least` with its evidence."""

    def __init__(self, points: Points, proof: Proof, budget: Budget) -> None:
        self.points, self.budget = points, budget
        self.neuron = constant(points.dimension, 2 * points.positives > len(points))
        self.errors = wrong_rows(points, self.neuron)
        self.proofs: WeightedProofs = [(proof, Fraction(1))]
        self.at_least = 1
        self.method: Method = "weighted proofs"
        self._sample = spread(
            points.rows, min(_SAMPLE_ROWS, 2 + _SAMPLE_CELLS // (1 + points.dimension))
        )

    def run(self) -> None:
        """Try each method in turn, until the bounds meet or none is left."""
        self.budget.check()
        sweeping = sweep.work(self.points)
        if sweeping <= _QUICK_SWEEP:
            return self._sweep()
        a = orthonormal_rows(self.points.take(self._sample))
        margins = a @ self._improve(a)
        deepest_first = np.argsort(margins)[: np.count_nonzero(margins <= 0)]
        subsets = self._pack_disjoint(a, deepest_first)
        if self._is_open and sweeping <= _LONGEST_SWEEP:
            return self._sweep()
        if self._is_open and len(a) <= _PACKED_ROWS:
            self._pack(a, subsets)
        if self._is_open and len(self.errors) <= _HITTING_ERRORS:
            self._hit_subsets()
        return None

    @property
    def _is_open(self) -> bool:
        return self.at_least < len(self.errors)

    def _announce(self) -> None:
        announce(f"{len(self.errors):,} errors, at least {self.at_least:,}")

    def _on(self, rows: Array, budget: Budget) -> Certificate:
        """Decide these rows alone, and keep their neuron if it is the best so far."""
        some = OnRows(self.points, rows)
        answer = some.back(decide(some.points, budget))
        if not isinstance(answer, Proof):
            errors = wrong_rows(self.points, answer)
            if len(errors) < len(self.errors):
                self.neuron, self.errors = answer, errors
                self._announce()
        return answer

    def _sweep(self) -> None:
        errors = sweep.errors(self.points, self.budget)
        self._on(np.delete(self.points.rows, errors), Budget())
        if len(self.errors) != len(errors):
            raise AssertionError(BUG)
        if self._is_open:
            self.at_least, self.method = len(errors), "sweep"

    def _improve(self, a: Array) -> Array:
        """Find a good plane in floats, and then an exact neuron for the rows that it gets right."""
        v = np.zeros(a.shape[1])
        try:
            for v in annealing.better_planes(a, self.budget):  # noqa: B007
                pass
        finally:
            rows = self._sample[a @ v > 0]
            while len(rows) and isinstance(answer := self._on(rows, Budget()), Proof):
                rows = np.setdiff1d(rows, answer.rows[:1])  # the floats were wrong about some
        return v

    def _pack_disjoint(self, a: Array, errors: Array) -> list[Array]:
        """Raise the bound by one for each of some infeasible subsets that share no row."""
        subsets, proofs = [], list[tuple[Proof, Fraction]]()
        for subset in disjoint_subsets(a, errors, self.budget):
            if isinstance(proof := self._on(self._sample[np.sort(subset)], self.budget), Proof):
                subsets.append(subset)
                proofs.append((proof, Fraction(1)))
                self._adopt(proofs, len(proofs))
        return subsets

    def _pack(self, a: Array, subsets: list[Array]) -> None:
        """Raise the bound by a fractional packing. Only the last one is made exact."""
        packing: Packing = []
        try:
            for packing in better_packings(a, subsets, self.budget.limited(_PACKING)):
                total = ceil(sum(weight for _, weight in packing))
                announce(f"{len(self.errors):,} errors, about to prove at least {total:,}")
                if total >= len(self.errors):
                    break
        except Undecided:
            pass
        proofs, loads = [], Counter[int]()
        for subset, weight in packing:
            if isinstance(proof := self._on(self._sample[subset], Budget()), Proof):
                proofs.append((proof, units := int(weight * _WEIGHT_UNIT)))
                loads.update(dict.fromkeys(proof.rows, units))
        whole = max([_WEIGHT_UNIT, *loads.values()])
        weighted = [(proof, Fraction(units, whole)) for proof, units in proofs]
        self._adopt(weighted, ceil(sum(weight for _, weight in weighted)))

    def _adopt(self, proofs: WeightedProofs, bound: int) -> None:
        if bound > self.at_least:
            self.proofs, self.at_least = proofs, bound
            self._announce()

    def _hit_subsets(self) -> None:
        """Raise the bound by the implicit hitting set method of Davies and Bacchus (2011).

        z3 finds so few rows that meet every infeasible subset known. If the other rows are
        separable the search is over, and if not they yield more subsets.
        """
        budget, seen = self.budget.limited(_HITTING_SETS), Counter[int]()
        z3, fresh = Z3(budget, "QF_FD"), [proof.rows for proof, _ in self.proofs]
        for attempt in count():
            if not self._is_open:
                return
            rows = [row for subset in fresh for row in subset]
            z3.declare("Bool", [f"r{row}" for row in sorted(set(rows) - seen.keys())])
            z3.require([f"(or {' '.join(f'r{row}' for row in subset)})" for subset in fresh])
            seen.update(rows)
            fresh, names = [], [f"r{row}" for row in seen]
            limit = z3.declare("Bool", [f"limit{attempt}"])
            z3.require([f"(=> {limit[0]} ((_ at-most {self.at_least}) false {' '.join(names)}))"])
            if not z3.satisfiable(limit):
                self.at_least, self.method = self.at_least + 1, "z3"
                self._announce()
                continue
            dropped = [row for row, out in zip(seen, z3.truths(names), strict=True) if out]
            z3.require([f"(not {limit[0]})"])
            while isinstance(
                proof := self._on(np.delete(self.points.rows, dropped), budget), Proof
            ):
                fresh.append(proof.rows)
                dropped.append(max(proof.rows, key=seen.__getitem__))
