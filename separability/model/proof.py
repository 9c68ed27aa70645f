"""Farkas certificates: the evidence that a problem's inequalities are infeasible."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from separability.arithmetic.numbers import Array, Number
from separability.model.problems.problem import Problem
from separability.support.errors import InputError

_SHORT = 2**256  # the largest multiplier that a repr writes out
_SHOWN = 64  # rows that it writes out


class Pending:
    """Multipliers that are computed on first use, and once for all the copies of a proof."""

    def __init__(self, work: Callable[[], Sequence[int]]) -> None:
        self._work = work

    @cached_property
    def values(self) -> Sequence[int]:
        return self._work()


class LazyMultipliers(Mapping[int, int]):
    """A mapping from rows to multipliers, which are computed when the first is asked for.

    The checker can prove that they exist without them, if it is told some that are `fixed`: one
    for each row, and 0 for those that must be solved for. Or it may be told `generators`: columns
    of integers, such that the multipliers are the first plus some mixture of the others.
    """

    def __init__(
        self,
        rows: Sequence[int],
        pending: Pending,
        fixed: Sequence[int] = (),
        generators: Array | None = None,
    ) -> None:
        self.rows = rows
        self.pending, self.fixed, self.generators = pending, fixed, generators

    @cached_property
    def places(self) -> dict[int, int]:
        """Each row's place among the values."""
        return {row: place for place, row in enumerate(self.rows)}

    def on(self, rows: Sequence[int]) -> LazyMultipliers:
        """The same multipliers, with other numbers for their rows."""
        return LazyMultipliers(rows, self.pending, self.fixed, self.generators)

    def __getitem__(self, row: int) -> int:
        place = self.places[row]
        return self.pending.values[place]

    def __contains__(self, row: object) -> bool:
        return row in self.places

    def __iter__(self) -> Iterator[int]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<long multipliers for {len(self):,} rows>"


@dataclass(frozen=True, slots=True, repr=False)
class Proof:
    """A Farkas certificate: rows whose inequalities, each taken so many times, add up to 0 > 0.

    With these multipliers, the two classes have the same total and the same weighted sum of points.
    Their convex hulls therefore meet, and no hyperplane separates them. Making a proof does not
    check it; `verify` does.

    For a neuron with no bias, only the weighted sums must be equal, and the totals may differ.

    Parameters
    ----------
    multipliers : mapping of int to int
        A positive integer for each row that is used, by the row's number from 0.
    intercept : bool, default True
        Whether it rules out neurons with a bias. If not, it rules out only hyperplanes through the
        origin, and `verify` accepts it only with ``intercept=False``.

    Attributes
    ----------
    rows : list of int
        The numbers of the rows that are used, in order.
    is_long : bool
        Whether the multipliers are huge or deferred, so that they may take long to work out.

    Raises
    ------
    InputError
        If `multipliers` is not a mapping.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> proof = sep.solve(X, y).proof
    >>> proof.rows
    [0, 1, 2, 3]
    >>> proof.shared_point(sep.Points(X, y), 2)
    [Fraction(1, 2), Fraction(1, 2)]
    """

    multipliers: Mapping[int, int]
    intercept: bool = True

    def __post_init__(self) -> None:
        if isinstance(self.multipliers, LazyMultipliers):
            return
        if not hasattr(self.multipliers, "items"):
            raise InputError("a proof takes a dict of each row's multiplier, such as {0: 1, 3: 1}")
        plain: Mapping[int, int] = {
            _plain(row): _plain(times) for row, times in self.multipliers.items()
        }
        if any(type(times) is int and times > _SHORT for times in plain.values()):
            plain = LazyMultipliers(list(plain), Pending(partial(list, list(plain.values()))))
        object.__setattr__(self, "multipliers", plain)

    def __repr__(self) -> str:
        scope = "" if self.intercept else ", intercept=False"
        if self.is_long or len(self.multipliers) > _SHOWN:
            return f"<Proof on {len(self.multipliers):,} rows{scope}>"
        return f"Proof(multipliers={self.multipliers}{scope})"

    @property
    def is_long(self) -> bool:
        """Whether the multipliers are huge or deferred, so that they may take long to work out."""
        return isinstance(self.multipliers, LazyMultipliers)

    @property
    def rows(self) -> list[int]:
        return sorted(self.multipliers)

    def by_place(self, rows: Array) -> Proof:
        """The proof with each row number replaced by its index in the sorted `rows`.

        Parameters
        ----------
        rows : ndarray of int
            Sorted row numbers, which include those of the proof.

        Returns
        -------
        Proof
            The same multipliers, by index.
        """
        return self._on(rows.searchsorted(list(self.multipliers)).tolist())

    def by_number(self, rows: Array) -> Proof:
        """The proof with each index replaced by that entry of `rows`: the inverse of `by_place`.

        Parameters
        ----------
        rows : ndarray of int
            The row number for each index.

        Returns
        -------
        Proof
            The same multipliers, by row number.
        """
        return self._on(rows[list(self.multipliers)].tolist())

    def _on(self, rows: list[int]) -> Proof:
        """The same multipliers, in order, on these row numbers."""
        if isinstance(self.multipliers, LazyMultipliers):
            return Proof(self.multipliers.on(rows), self.intercept)
        return Proof(dict(zip(rows, self.multipliers.values(), strict=True)), self.intercept)

    def shares(self) -> dict[int, Fraction]:
        """Each row's convex weight within its class, for the point in both convex hulls.

        Returns
        -------
        dict of int to Fraction
            The weights by row. Those of each class add up to 1; or with no `intercept`, those of
            both classes together do.
        """
        total, whole = sum(self.multipliers.values()), 2 if self.intercept else 1
        return {row: Fraction(whole * self.multipliers[row], total) for row in self.rows}

    def shared_point(self, problem: Problem, columns: int) -> list[Number]:
        """The first coordinates of the point that lies in both classes' convex hulls.

        Parameters
        ----------
        problem : Problem
            The problem that the proof is about, such as ``Points(X, y)``.
        columns : int
            The most coordinates to work out.

        Returns
        -------
        list of Fraction
            The exact coordinates.

        Raises
        ------
        InputError
            If the proof has no `intercept`, since the hulls then need not meet.
        """
        if not self.intercept:
            raise InputError("a proof for a neuron with no bias names no point in both classes")
        firing = [(problem.point(r), t) for r, t in self.multipliers.items() if problem.label(r)]
        total = sum(times for _, times in firing)
        return [
            Fraction(sum(times * point[j] for point, times in firing), total)
            for j in range(min(columns, problem.dimension))
        ]


def _plain(value: int) -> int:
    """A numpy integer as Python's own. Anything else is left for the checker to judge."""
    return value if type(value) is int or not isinstance(value, np.integer) else int(value)
