"""A proof's multipliers where they are too long to print, or have not yet been worked out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property


class Pending:
    """Work that is done at most once, for all the copies of a proof."""

    def __init__(self, work: Callable[[], Sequence[int]]) -> None:
        self._work = work

    @cached_property
    def values(self) -> Sequence[int]:
        return self._work()


class Long(Mapping[int, int]):
    """Each row's multiplier. They are worked out when the first is asked for.

    The checker can prove that they exist without them, if it is told some that are `fixed`: one
    for each row, and 0 for those that must be solved for.
    """

    def __init__(self, rows: Sequence[int], pending: Pending, fixed: Sequence[int] = ()) -> None:
        self.places = {row: place for place, row in enumerate(rows)}
        self.pending, self.fixed = pending, fixed

    def on(self, rows: Sequence[int]) -> Long:
        """With other numbers for the same rows."""
        return Long(rows, self.pending, self.fixed)

    def __getitem__(self, row: int) -> int:
        place = self.places[row]
        return self.pending.values[place]

    def __contains__(self, row: object) -> bool:
        return row in self.places

    def __iter__(self) -> Iterator[int]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)

    def __repr__(self) -> str:
        return f"<long multipliers for {len(self):,} rows>"
