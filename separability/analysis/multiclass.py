"""Several classes, which raise three different questions.

If each class is separable from the rest, the largest of m scores tells them apart; and if it
does, every pair is separable. Neither holds the other way round.
"""

from dataclasses import dataclass, field
from itertools import combinations
from typing import ClassVar

import numpy as np

from separability.checker.claims import Claim, verified_claim
from separability.checker.fast import objection
from separability.checker.score_evidence import (
    Comparisons,
    comparisons_cancel,
    scores_win,
    violated_comparisons,
)
from separability.model.neuron import Neuron
from separability.model.problems.kesler import kesler
from separability.model.problems.points import Dataset, Points
from separability.readers.given import Labelling, ProblemLike, as_dataset
from separability.solver.result import Result
from separability.solver.sampling import spread
from separability.solver.verdict import decide
from separability.support.budget import Budget, Timeout
from separability.support.progress import announce
from separability.support.showing import Displayable

_AT_ONCE = 2**25  # entries of Kesler's matrix to start with, which bounds its memory


@dataclass(frozen=True)
class LargestScore(Claim):
    """Whether a linear machine, the argmax of a score for each class, classifies every row.

    It is the `argmax` field of a `Multiclass`, and is true just when such a machine exists.

    Parameters
    ----------
    scores : dict of str to (tuple of int, int), optional
        The weights and bias of each class, such that a row's own class scores strictly
        highest. It is None if there are no such scores.
    multipliers : dict of (int, str) to int, optional
        Otherwise, the multipliers of the inequalities "this row's own class outscores that
        class", by row and rival class, which add up to 0 > 0.

    Attributes
    ----------
    separable : bool
        Whether there are such scores.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[1], [2], [3]], ["a", "b", "c"]
    >>> argmax = sep.multiclass(X, y).argmax
    >>> argmax.separable, list(argmax.scores)
    (True, ['a', 'b', 'c'])
    """

    about_classes: ClassVar[bool] = True

    scores: dict[str, tuple[tuple[int, ...], int]] | None = None
    multipliers: dict[tuple[int, str], int] | None = None

    @property
    def separable(self) -> bool:
        return self.scores is not None

    def __bool__(self) -> bool:
        return self.separable

    def holds_for(self, subject: Dataset) -> bool:
        """Check the evidence exactly, with no solver, as `verify` does.

        Parameters
        ----------
        subject : Dataset
            The labelled rows to check it against.

        Returns
        -------
        bool
            Whether the evidence proves this answer for those rows.
        """
        if self.scores is not None:
            return scores_win(subject, self.scores)
        return comparisons_cancel(subject, self.multipliers or {})


@dataclass(frozen=True)
class Multiclass(Claim, Displayable):
    """The one-vs-rest, one-vs-one and argmax verdicts, as `multiclass` returns them.

    Parameters
    ----------
    one_vs_rest : dict of str to Result
        The verdict on each class against all the others.
    pairs : dict of (str, str) to Result
        The verdict on each pair, in the order of ``data.classes``. The rows in a pair's
        result are numbered within that pair's problem.
    argmax : LargestScore
        Whether the largest of one linear score for each class classifies every row.
    data : Dataset
        The rows and their classes.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[1], [2], [3]], ["a", "b", "c"]
    >>> sep.multiclass(X, y).pairs["a", "c"].separable
    True
    """

    about_classes: ClassVar[bool] = True

    one_vs_rest: dict[str, Result]
    pairs: dict[tuple[str, str], Result]
    argmax: LargestScore
    data: Dataset = field(repr=False, compare=False)

    def holds_for(self, subject: Dataset) -> bool:
        """Check the evidence exactly, with no solver, as `verify` does.

        Parameters
        ----------
        subject : Dataset
            The labelled rows to check it against.

        Returns
        -------
        bool
            Whether the evidence proves this answer for those rows.
        """
        rest, pairs, classes = self.one_vs_rest, self.pairs, subject.classes
        if (tuple(rest), list(pairs)) != (classes, list(combinations(classes, 2))):
            return False
        return (
            not any(objection(subject.against_rest(c), rest[c].certificate) for c in rest)
            and not any(objection(subject.pair(*p), pairs[p].certificate) for p in pairs)
            and self.argmax.holds_for(subject)
        )


def multiclass(
    X: ProblemLike, y: Labelling | None = None, *, timeout: Timeout = None
) -> Multiclass:
    """Decide whether several classes are separable one-vs-rest, one-vs-one and by argmax.

    The argmax question asks for a linear score for each class such that every row's own class
    scores highest; Kesler's construction [1]_ reduces it to two classes. One-vs-rest
    separability implies it, and it implies one-vs-one separability.

    Parameters
    ----------
    X : ProblemLike
        The rows X, with `y` beside them; or a `Dataset`, or the path of a data file.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    timeout : float, optional
        The most seconds to spend. By default there is no limit.

    Returns
    -------
    Multiclass
        A `Result` for each class in `one_vs_rest` and for each pair in `pairs`, a
        `LargestScore` in `argmax`, and the `data`. Classes are named by strings.

    Raises
    ------
    InputError
        If the problem or an option cannot be used.
    Undecided
        If the time runs out. This says nothing about the answer.

    References
    ----------
    .. [1] R. O. Duda and P. E. Hart, Pattern Classification and Scene Analysis, Wiley, 1973.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[1], [2], [3]], ["a", "b", "c"]
    >>> found = sep.multiclass(X, y)
    >>> found.one_vs_rest["b"].separable, found.argmax.separable
    (False, True)
    """
    with Budget.of(timeout) as budget:
        data = as_dataset(X, y)
        return with_pairs(data, against_rest(data, budget), budget)


def against_rest(data: Dataset, budget: Budget) -> dict[str, Result]:
    """The one-vs-rest verdict for each class."""
    rest: dict[str, Result] = {}
    for name in data.classes:
        announce("Solving", len(rest), len(data.classes))
        points = data.against_rest(name)
        rest[name] = Result(points, decide(points, budget))
    return rest


def with_pairs(data: Dataset, rest: dict[str, Result], budget: Budget) -> Multiclass:
    """Add the one-vs-one and argmax verdicts to the one-vs-rest ones."""
    m, pairs = len(data.classes), dict[tuple[str, str], Result]()
    for a, b in combinations(data.classes, 2):
        announce("Solving each pair", len(pairs), m * (m - 1) // 2)
        budget.check(len(data.matrix))
        points = data.pair(a, b)
        pairs[a, b] = Result(points, rest[a].neuron or decide(points, budget))
    announce("Solving for the largest score")
    argmax = _implied(data, rest, pairs)
    argmax = _largest_score(data, budget) if argmax is None else argmax
    return Multiclass(rest, pairs, verified_claim(data, argmax), data)


def _implied(
    data: Dataset, rest: dict[str, Result], pairs: dict[tuple[str, str], Result]
) -> LargestScore | None:
    """The argmax verdict, if every class is separable from the rest or some pair is not."""
    if all(rest.values()):
        return _scores(data, [r.neuron.plane for r in rest.values() if r.neuron])
    for (a, b), result in pairs.items():
        if proof := result.proof:
            rows = np.flatnonzero(np.isin(data.labels.codes, [*map(data.classes.index, (a, b))]))
            comparisons = [
                (int(rows[i]), b if result.problem.label(i) else a) for i in proof.multipliers
            ]
            return LargestScore(
                None, dict(zip(comparisons, proof.multipliers.values(), strict=True))
            )
    return None


def _scores(data: Dataset, planes: list[list[int]]) -> LargestScore:
    """The linear machine with these planes, one for each class in order."""
    named = zip(data.classes, planes, strict=True)
    return LargestScore({name: (tuple(plane[:-1]), plane[-1]) for name, plane in named})


def _largest_score(data: Dataset, budget: Budget) -> LargestScore:
    """Decide whether a linear machine exists, adding violated comparisons until none is left."""
    size, m = data.matrix.width + 1, len(data.classes)
    comparisons = spread(
        violated_comparisons(data, [[0] * size] * m), max(12 * m * size, _AT_ONCE // (m * size))
    )
    budget.check(len(comparisons) * m * size)
    while isinstance(answer := decide(_kesler(data, comparisons), budget), Neuron):
        planes = np.array([0] * size + list(answer.weights), dtype=object).reshape(m, -1).tolist()
        if not len(violated := violated_comparisons(data, planes)):
            return _scores(data, planes)
        comparisons = np.concatenate([comparisons, spread(violated, 3 * m * size)])
    used = [
        (comparisons[i], times) for i, times in answer.multipliers.items() if i < len(comparisons)
    ]
    return LargestScore(None, {(int(row), data.classes[c]): times for (row, c), times in used})


def _kesler(data: Dataset, comparisons: Comparisons) -> Points:
    """The comparisons as points that must fire, beside the origin, which must not."""
    matrix = kesler(data, comparisons[:, 0], comparisons[:, 1]).with_zero_rows(1)
    return Points.of(matrix, np.arange(len(matrix)) < len(comparisons))
