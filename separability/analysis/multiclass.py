"""Several classes, which raise three different questions.

If each class is separable from the rest, the largest of m scores tells them apart; and if it
does, every pair is separable. Neither holds the other way round.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from math import comb
from typing import ClassVar

import numpy as np

from separability.analysis.linear_machine.search import linear_machine, named_scores
from separability.checker.claims import Claim, verified_claim
from separability.checker.fast import objection
from separability.checker.score_evidence import (
    comparisons_cancel,
    scores_win,
)
from separability.model.comparison_multipliers import by_comparison
from separability.model.problems.points import Dataset
from separability.readers.given import Labelling, ProblemLike, as_dataset
from separability.solver.result import Result
from separability.solver.verdict import decide
from separability.support.budget import Budget, Timeout
from separability.support.errors import Undecided
from separability.support.progress import announce
from separability.support.showing import Displayable


@dataclass(frozen=True)
class LargestScore(Claim):
    """Whether a linear machine, the argmax of a score for each class, classifies every row.

    It is the `argmax` field of a `Multiclass`, and is true just when such a machine exists.

    Parameters
    ----------
    scores : dict of str to (tuple of int, int), optional
        The weights and bias of each class, such that a row's own class scores strictly
        highest. It is None if there are no such scores.
    multipliers : mapping of (int, str) to int, optional
        Otherwise, the multipliers of the inequalities "this row's own class outscores that
        class", by row and rival class, which add up to 0 > 0. On large data they are proved to
        exist, and worked out only when one is read. With thousands of weights that can take
        hours, but the keys, `len` and `verify` do not need it.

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
    multipliers: Mapping[tuple[int, str], int] | None = None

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


@dataclass(frozen=True)
class ClassVerdicts:
    """The verdicts that `multiclass` has found so far, named as in `Multiclass`."""

    one_vs_rest: dict[str, Result] = field(default_factory=dict)
    pairs: dict[tuple[str, str], Result] = field(default_factory=dict)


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
        If the time runs out. This says nothing about the questions that are still open. The
        verdicts already found are in its ``partial.one_vs_rest`` and ``partial.pairs``.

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
        data, found = as_dataset(X, y), ClassVerdicts()
        try:
            _add_against_rest(data, found, budget)
            return _completed(data, found, budget)
        except Undecided as error:
            m = len(data.classes)
            raise Undecided(
                f"{error}. The verdicts on {len(found.one_vs_rest):,} of {m:,} classes and "
                f"{len(found.pairs):,} of {comb(m, 2):,} pairs are in this error's `partial`",
                found,
            ) from error


def against_rest(data: Dataset, budget: Budget) -> dict[str, Result]:
    """The one-vs-rest verdict for each class."""
    _add_against_rest(data, found := ClassVerdicts(), budget)
    return found.one_vs_rest


def with_pairs(data: Dataset, rest: dict[str, Result], budget: Budget) -> Multiclass:
    """Add the one-vs-one and argmax verdicts to the one-vs-rest ones."""
    return _completed(data, ClassVerdicts(rest), budget)


def _add_against_rest(data: Dataset, found: ClassVerdicts, budget: Budget) -> None:
    """Record the one-vs-rest verdict for each class as it is found."""
    for name in data.classes:
        announce("Solving", len(found.one_vs_rest), len(data.classes))
        points = data.against_rest(name)
        found.one_vs_rest[name] = Result(points, decide(points, budget))


def _completed(data: Dataset, found: ClassVerdicts, budget: Budget) -> Multiclass:
    """Record the verdict for each pair as it is found, and then decide the argmax question."""
    rest, pairs = found.one_vs_rest, found.pairs
    for a, b in combinations(data.classes, 2):
        announce("Solving each pair", len(pairs), comb(len(data.classes), 2))
        budget.check(len(data.matrix))
        points = data.pair(a, b)
        pairs[a, b] = Result(points, rest[a].neuron or decide(points, budget))
    if (implied := _implied(data, rest, pairs)) is not None:
        return Multiclass(rest, pairs, verified_claim(data, implied), data)
    return Multiclass(rest, pairs, LargestScore(*linear_machine(data, budget)), data)


def _implied(
    data: Dataset, rest: dict[str, Result], pairs: dict[tuple[str, str], Result]
) -> LargestScore | None:
    """The argmax verdict, if every class is separable from the rest or some pair is not."""
    if all(rest.values()):
        return LargestScore(named_scores(data, [r.neuron.plane for r in rest.values() if r.neuron]))
    for (a, b), result in pairs.items():
        if proof := result.proof:
            rows = np.flatnonzero(np.isin(data.labels.codes, [*map(data.classes.index, (a, b))]))
            comparisons = {
                (int(rows[i]), b if result.problem.label(i) else a): i for i in proof.multipliers
            }
            return LargestScore(None, by_comparison(proof, comparisons))
    return None
