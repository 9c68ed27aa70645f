"""The weakly separating plane that strictly predicts as many rows as any can.

Such a plane must pass through every row of a proof. So keep only such planes, ask whether one
clears the remaining rows, and repeat with each new proof.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import gcd

import numpy as np

from separability.arithmetic.linear_algebra import planes_through, primitive, product
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, over_common_denominator
from separability.arithmetic.rows import Plane
from separability.arithmetic.signs import sides
from separability.checker.claims import BUG
from separability.checker.fast import Certificate, objection
from separability.checker.separation_evidence import (
    are_in_overlap,
    off_some_plane,
    planes_through_proof,
    predicted_by,
)
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.proof import Proof
from separability.solver.floats.balancing import overlap_proofs
from separability.solver.floats.overlap import overlap_by_program
from separability.solver.planes import as_proof, signed_rows
from separability.solver.sampling import sample, spread
from separability.solver.sparse.elimination import all_row_proofs, signed_with_constant
from separability.solver.sparse.peeling import Peeled
from separability.solver.verdict import decide
from separability.support.budget import Budget

ROWS_PER_COLUMN = 8  # in a first sample
_MOST_DENOMINATOR = 1000  # of a weight that fixed effects give a plane; most are whole


@dataclass(frozen=True)
class Prediction:
    """The plane, whether it predicts each row, and the proofs that the other rows overlap.

    The planes through those other rows are known on the `columns` that they use, either as
    `known_planes` or through some rows that seem to be `spanning`. `held` columns have no weight.
    """

    plane: Plane
    predicted: Array
    proofs: list[Proof]
    columns: Array
    known_planes: list[Plane] | None
    spanning: Array | None = None
    held: Array = field(default_factory=lambda: np.arange(0))

    @property
    def has_no_planes(self) -> bool:
        """Whether it is known that no plane passes through the overlap, so that all is finite."""
        return self.known_planes == [] and len(self.columns) + len(self.held) == len(self.plane) - 1

    def planes(self, points: Points, budget: Budget) -> list[Plane]:
        """A basis of the planes through the overlap, which span the weakly separating ones."""
        known = (
            self._through_overlap(points, budget)
            if self.known_planes is None
            else self.known_planes
        )
        others = np.setdiff1d(np.arange(points.dimension), [*self.columns, *self.held])
        planes = np.zeros((len(known) + len(others), points.dimension + 1), object)
        planes[: len(known), [*self.columns, -1]] = np.reshape(
            np.array(known, object), (len(known), len(self.columns) + 1)
        )
        planes[len(known) + np.arange(len(others)), others] = 1
        return list(planes.tolist())

    def _through_overlap(self, points: Points, budget: Budget) -> list[Plane]:
        if self.spanning is None:  # there is no overlap
            return list(np.eye(len(self.columns) + 1, dtype=int).tolist())
        points, rows = points.select(self.columns), self.spanning
        while planes := planes_through(points.matrix.integer_rows(rows), budget):
            if not len(missed := off_some_plane(points, np.flatnonzero(~self.predicted), planes)):
                break
            rows = np.union1d(rows, spread(missed, len(planes)))
        return planes

    def within(self, plane: Plane, rows: Array, columns: Array, predicted: Array) -> Prediction:
        """This prediction on some rows and columns of a problem, as one on the whole of it."""
        return Prediction(
            plane,
            predicted,
            [proof.by_number(rows) for proof in self.proofs],
            columns[self.columns],
            self.known_planes,
            None if self.spanning is None else rows[self.spanning],
        )


def best_prediction(
    points: Points, budget: Budget, verdict: Certificate | None = None, held: Sequence[int] = ()
) -> Prediction:
    """Find the weakly separating plane that predicts the most rows, checked on every row.

    The `held` columns, which the others must span, get no weight.
    """
    if held:
        kept = np.delete(np.arange(points.dimension), held)
        found = best_prediction(points.select(kept), budget)
        wide = np.zeros(points.dimension + 1, object)
        wide[[*kept, -1]] = found.plane
        return replace(found, plane=wide.tolist(), columns=kept[found.columns], held=np.array(held))
    if isinstance(verdict, Neuron) or not points.matrix.is_mostly_zeros:
        return _facial_reduction(points, verdict or decide(points, budget), budget)
    peeled = Peeled.of(points.sparse(), budget)
    core, columns = peeled.core()
    found = _on_sparse_core(core, budget)
    plane = peeled.back(found.plane, columns)
    predicted = predicted_by(peeled.points, plane)
    if predicted is None or not np.array_equal(predicted[peeled.rest], found.predicted):
        raise AssertionError(BUG)
    return found.within(plane, peeled.rest, columns, predicted)


def _on_sparse_core(core: Points, budget: Budget) -> Prediction:
    """The best prediction on sparse points in which no column is one-signed."""
    if len(core) <= core.dimension or not core.matrix.has_true_signs:
        return _facial_reduction(core, decide(core, budget), budget)
    if found := _all_overlap(core, budget) or _by_program(core, budget):
        return found
    # Each rare level has small proofs of its own, so they are better found all at once.
    sound = next((p for p in overlap_proofs(core, budget) if not objection(core, p)), None)
    return _facial_reduction(core, sound or decide(core, budget), budget)


def _all_overlap(points: Points, budget: Budget) -> Prediction | None:
    """The empty prediction, if one proof is found that has every row."""
    for proof, spanning in all_row_proofs(points, budget):
        if not objection(points, proof):
            plane, every = [0] * (points.dimension + 1), np.arange(points.dimension)
            return Prediction(plane, np.zeros(len(points), bool), [proof], every, None, spanning)
    return None


def _by_program(points: Points, budget: Budget) -> Prediction | None:
    """The prediction that a linear program proposes, if its plane has small rational weights."""
    if (found := overlap_by_program(signed_with_constant(points), budget)) is None:
        return None
    overlap, weights = np.flatnonzero(found[0]), found[1].tolist()
    if len(overlap) in (0, len(points)):
        return None
    rational = [Fraction(w).limit_denominator(_MOST_DENOMINATOR) if w else 0 for w in weights]
    predicted = predicted_by(points, plane := over_common_denominator(rational)[:-1])
    if predicted is None or not np.array_equal(predicted, ~found[0]):
        return None
    rest = points.take(overlap)
    columns = rest.matrix.used_columns()
    proved = _all_overlap(rest.select(columns), budget)
    return proved and proved.within(plane, overlap, columns, predicted)


def _facial_reduction(points: Points, verdict: Certificate, budget: Budget) -> Prediction:
    """Find the best prediction by facial reduction: each proof narrows the space of planes."""
    every = np.arange(points.dimension)
    if isinstance(verdict, Neuron):
        return Prediction(verdict.plane, np.ones(len(points), bool), [], every, None)
    size, proofs, overlap = points.dimension + 1, [verdict], verdict.rows
    work, planes = (
        sample(points.fires, ROWS_PER_COLUMN * size + 64),
        planes_through_proof(points, verdict),
    )
    plane, predicted = [0] * size, np.zeros(len(points), bool)
    while planes:
        found, work = separating_combination(points, work, planes, budget)
        if not isinstance(found, Proof):
            predicted = sides(points.matrix, found) != 0
            plane = found if predicted.any() else plane
            break
        proofs.append(found)
        overlap += found.rows
        planes = planes_through(points.matrix.integer_rows(overlap), budget)
    if len(proofs) > 1 and not are_in_overlap(points, np.arange(0), proofs):
        raise AssertionError(BUG)
    return Prediction(plane, predicted, proofs, every, planes)


def separating_combination(
    points: Points, work: Array, planes: list[Plane], budget: Budget, also: list[int] | None = None
) -> tuple[Plane | Proof, Array]:
    """A combination of the planes that predicts each row which is off any; or a proof of none.

    It is `also` positive on that vector. The working set `work` is tried first, and is returned
    with the rows that had to be added.
    """
    sign = np.where(points.fires, 1, -1)
    while not isinstance(found := _best_plane(points, work, planes, budget, also), Proof):
        signs = sides(points.matrix, found) * sign
        if not len(missed := np.flatnonzero(signs < 0)):
            missed = off_some_plane(points, np.flatnonzero(signs == 0), planes)
        if not len(missed):
            break
        work = np.union1d(work, spread(missed, ROWS_PER_COLUMN * len(planes[0])))
    return found, work


def _best_plane(
    points: Points, work: Array, planes: list[Plane], budget: Budget, also: list[int] | None
) -> Plane | Proof:
    """Solve for a combination of the planes on the working set alone.

    Where a vector is `also` given, infeasibility is reported by an empty proof.
    """
    rows = signed_rows(points, work)
    images = product(
        [*rows, also] if also else rows,
        [list(column) for column in zip(*planes, strict=True)],
        budget,
    )
    moving = [i for i, image in enumerate(images) if any(image)]
    if not moving:
        return [0] * len(planes[0])
    # A plane through the origin has the images on one side just when it parts them from the origin.
    cells = [primitive(images[i]) for i in moving] + [[0] * len(planes)]
    fires = np.arange(len(cells)) < len(moving)
    answer = decide(Points.of(Matrix.of_exact(np.array(cells, dtype=object)), fires), budget)
    if isinstance(answer, Neuron):
        return primitive(product([list(map(int, answer.weights))], planes, budget)[0])
    if also:
        return Proof({})
    used = {moving[k]: times for k, times in answer.multipliers.items() if k < len(moving)}
    times = over_common_denominator([Fraction(t, gcd(*images[i])) for i, t in used.items()])[:-1]
    return as_proof(work[list(used)].tolist(), [rows[i] for i in used], times)
