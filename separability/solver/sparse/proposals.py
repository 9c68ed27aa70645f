"""Proposals for sparse points. Only the few rows that may be infeasible are ever made dense."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from separability.arithmetic.numbers import Array
from separability.checker.fast import Certificate
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.proof import Proof
from separability.solver import point_proposals
from separability.solver.floats.newton import descend_sparse
from separability.solver.planes import as_neuron, constant
from separability.solver.sampling import lowest
from separability.solver.sparse.peeling import Peeled, signed_entries
from separability.support import limits
from separability.support.budget import Budget
from separability.support.errors import Undecided

# Up to both of these sizes, the dense search is the quicker.
_NARROW = 256  # columns
_FILLED = 2**23  # cells
_SUSPECTS = (64, 512, 4096)  # rows, of those most in error
_STRETCHES = 4 ** np.arange(1.0, 26)  # of a plane, before it is rounded


def sparse_proposals(points: Points, budget: Budget) -> Iterator[Certificate]:
    """Propose certificates for sparse points, the quickest first. The last is always right."""
    budget.technique = "one class"
    if points.positives in (0, len(points)):
        yield constant(points.dimension, points.positives > 0)
    budget.technique = "one point in both classes"
    entries = signed_entries(points)
    yield from _duplicate_point_proofs(entries, points.fires)
    if points.dimension > _NARROW or len(points) * points.dimension > _FILLED:
        budget.technique = "sparse Newton method, checked exactly"
        weights, margins = descend_sparse(entries, points.fires, budget)
        if margins.min() > 0:
            yield from _rounded(entries, points.fires, weights)
        for count in _SUSPECTS:
            rows = np.sort(lowest(margins, count))
            with suppress(_TooWide):
                if isinstance(answer := _by_core(points.take(rows), budget), Proof):
                    yield answer.by_number(rows)
    yield _by_core(points, budget)


def _duplicate_point_proofs(entries: Any, fires: Array) -> Iterator[Proof]:
    """Propose a point that is in both classes, found by hashing: the commonest proof here."""
    with np.errstate(all="ignore"):
        codes = entries @ np.random.default_rng(0).random(entries.shape[1])
    yes, no = np.flatnonzero(fires), np.flatnonzero(~fires)
    _, i, j = np.intersect1d(codes[yes], -codes[no], return_indices=True)
    if len(i):
        yield Proof(dict.fromkeys(sorted((int(yes[i[0]]), int(no[j[0]]))), 1))


@np.errstate(all="ignore")
def _rounded(entries: Any, fires: Array, weights: Array) -> list[Neuron]:
    """At most one neuron: the weights rounded at the first scale that still seems to separate."""
    for stretch in _STRETCHES / abs(weights).max():
        whole = np.rint(weights * stretch)
        sums = entries @ whole
        low, high = -sums[~fires].min(), sums[fires].min()
        if high - low > 1e-6 * max(abs(low), abs(high)):
            middle = (low + high) / 2
            threshold = Fraction(round(2 * middle), 2) if high - low >= 1 else middle
            return [Neuron(whole.astype(np.int64).tolist(), threshold)]
    return []


class _TooWide(Undecided):
    """The core that presolve leaves is too large to make dense."""


def _by_core(points: Points, budget: Budget) -> Certificate:
    """Decide exactly, on the rows that no one-signed column settles."""
    peeled = Peeled.of(points, budget)
    core, columns = peeled.core()
    if len(core) * core.dimension > limits.CELLS // 8:
        raise _TooWide(
            f"undecided: {len(core):,} rows of {core.dimension:,} columns seem to clash, and that "
            "is too many to settle exactly"
        )
    answer = point_proposals.decide_points(core.filled(), budget)
    if isinstance(answer, Proof):
        return answer.by_number(peeled.rest)
    return as_neuron(peeled.back(answer.plane, columns))
