"""Decides whether a linear machine exists: by float proposals, and failing those exactly."""

from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np

from separability.analysis.linear_machine.balancing import balanced_proofs
from separability.analysis.linear_machine.hinge import Hinge
from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import Plane
from separability.checker.claims import BUG
from separability.checker.score_evidence import (
    comparisons_are_enclosed,
    comparisons_cancel,
    scores_win,
    violated_comparisons,
)
from separability.model.comparison_multipliers import Comparison, by_comparison
from separability.model.neuron import Neuron
from separability.model.problems.kesler import Comparisons, compared_classes, kesler_points
from separability.model.problems.points import Dataset
from separability.model.proof import Proof
from separability.solver.sampling import spread
from separability.solver.verdict import decide
from separability.support.budget import Budget
from separability.support.progress import announce

type Scores = dict[str, tuple[tuple[int, ...], int]]
type Evidence = tuple[Scores, None] | tuple[None, Mapping[Comparison, int]]

_FEW_WEIGHTS = 64  # up to here the exact search is quick, and its proofs are shorter
_MOST_WEIGHTS = 6000  # for Newton's method, whose Hessian has the square of this many entries
_DRAWS = 4  # comparisons for each weight; by Cover's theorem, over 2 can seldom all be won
_ROUNDINGS = 3  # that the checker is shown
_CHECK_GAIN = 10  # the checker inverts a matrix of order n in about n^3 / 10 operations
_LARGEST = 1e150  # of a value; a sum of larger ones may overflow
_AT_ONCE = 2**25  # entries of Kesler's matrix to start with, which bounds its memory


def linear_machine(data: Dataset, budget: Budget) -> Evidence:
    """Checked scores by which each row's own class wins, or else multipliers that rule them out."""
    if len(data.classes) * (data.matrix.width + 1) > _FEW_WEIGHTS:
        with np.errstate(all="ignore"):
            if found := next(_from_floats(data, budget), None):
                return found
    scores, multipliers = found = _exactly(data, budget)
    if not (scores_win(data, scores) if scores else comparisons_cancel(data, multipliers or {})):
        raise AssertionError(BUG)
    return found


def named_scores(data: Dataset, planes: list[Plane]) -> Scores:
    """The linear machine with these planes, one for each class in order."""
    named = zip(data.classes, planes, strict=True)
    return {name: (tuple(plane[:-1]), plane[-1]) for name, plane in named}


def _from_floats(data: Dataset, budget: Budget) -> Iterator[Evidence]:
    """The proposals from the squared hinge loss that the checker accepts."""
    if not abs(x := data.matrix.floats()).max() < _LARGEST:
        return
    hinge = Hinge(x, data.labels.codes.astype(np.intp), len(data.classes), budget)
    hinge.approach()
    for among in _working_sets(hinge):
        hinge.minimise(among)
        if not hinge.separates(among):
            announce("Checking that no scores exist")
            for comparisons, proof in balanced_proofs(data, hinge.residuals(among), budget):
                multipliers = _multipliers(data, comparisons, proof)
                work = hinge.weights.size**3 // _CHECK_GAIN
                if budget.call(comparisons_are_enclosed, data, multipliers, work=work):
                    yield None, multipliers
    if hinge.separates(hinge.comparisons):
        for planes in islice(hinge.integer_planes(), _ROUNDINGS):
            if scores_win(data, scores := named_scores(data, planes)):
                yield scores, None


def _working_sets(hinge: Hinge) -> Iterator[Array]:
    """The comparisons for Newton's method: a sample, if too many are active, and then all."""
    if hinge.weights.size > _MOST_WEIGHTS or hinge.separates(hinge.comparisons):
        return
    residuals, draws = hinge.residuals(hinge.comparisons), _DRAWS * hinge.weights.size
    if np.count_nonzero(residuals) > draws:
        # Drawn evenly in proportion to their residuals, the comparisons still nearly cancel.
        drawn = np.floor(residuals.cumsum() * (draws / residuals.sum()))
        yield np.diff(drawn, prepend=0).reshape(residuals.shape) > 0
    yield hinge.comparisons


def _exactly(data: Dataset, budget: Budget) -> Evidence:
    """Decide by Kesler's construction, adding violated comparisons until none is left."""
    announce("Solving for the largest score")
    size, m = data.matrix.width + 1, len(data.classes)
    comparisons = spread(
        violated_comparisons(data, [[0] * size] * m), max(12 * m * size, _AT_ONCE // (m * size))
    )
    budget.check(len(comparisons) * m * size)
    while isinstance(answer := decide(kesler_points(data, comparisons), budget), Neuron):
        planes = np.zeros((m, size), object)
        weights = np.array(answer.weights, object).reshape(-1, size)
        planes[compared_classes(data, comparisons)[1:]] = weights
        if not len(violated := violated_comparisons(data, planes.tolist())):
            return named_scores(data, planes.tolist()), None
        comparisons = np.concatenate([comparisons, spread(violated, 3 * m * size)])
    return None, _multipliers(data, comparisons, answer)


def _multipliers(data: Dataset, comparisons: Comparisons, proof: Proof) -> Mapping[Comparison, int]:
    """A proof on `kesler_points` by row and rival class, without the origin."""
    used = [i for i in proof.multipliers if i < len(comparisons)]
    named = [(row, data.classes[rival]) for row, rival in comparisons[used].tolist()]
    return by_comparison(proof, dict(zip(named, used, strict=True)))
