"""The time or effort that a search may spend."""

from collections.abc import Callable
from math import inf
from numbers import Real
from time import monotonic
from typing import Any

from separability.support.errors import InputError, Undecided
lazy from separability.support.isolation import call_apart

SEARCH_SECONDS = 30.0
SECOND = 10**9  # simple operations, roughly
_UNASKED = 3 * SECOND
_OVERHEAD = 10**5  # of a step, in Python and numpy calls


class Budget:
    """Loops call `check`, which raises `Undecided` once the time or the effort is spent.

    Effort is counted in simple operations, not by the clock, so a search that is limited by it
    gives the same answer every time.
    """

    __slots__ = ("deadline", "effort", "seconds")

    def __init__(self, seconds: float | None = None, effort: float = inf) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
            raise InputError(f"the timeout is {seconds!r}; give a number of seconds, or None")
        self.seconds, self.effort = None if seconds is None else float(seconds), effort
        self.deadline = inf if self.seconds is None else monotonic() + self.seconds

    @classmethod
    def of(cls, timeout: Timeout) -> Budget:
        return timeout if isinstance(timeout, Budget) else cls(timeout)

    @classmethod
    def unasked(cls, seconds: float | None = None) -> Budget:
        """For work that nobody asked for."""
        return cls(seconds, _UNASKED)

    def check(self, work: float = 0) -> None:
        """Before a step of about so many operations."""
        self.effort -= work + _OVERHEAD
        if self.effort < 0:
            raise Undecided("undecided within the effort that is spent unasked")
        self.check_clock()

    def check_clock(self) -> None:
        if monotonic() >= self.deadline:
            raise Undecided(f"undecided after {self.seconds:g} s; allow more time")

    def share(self, fraction: float) -> Budget:
        """A budget for this part of what is left."""
        left, effort = max(0.0, self.deadline - monotonic()), self.effort * fraction
        self.effort *= 1 - fraction
        return Budget(None if self.seconds is None else left * fraction, effort)

    def limited(self, effort: float) -> Budget:
        """The same deadline, and no more than this effort."""
        other = Budget(self.seconds, min(self.effort, effort))
        other.deadline = self.deadline
        return other

    def for_verdict(self) -> Budget:
        """A search must have a first answer to fall back on, however little it may spend."""
        return Budget(None if self.seconds is None else max(self.seconds, SEARCH_SECONDS))

    def call[T](self, function: Callable[..., T], *arguments: Any, work: float) -> T:
        """Call compiled code. It cannot be interrupted, so a long call gets its own process."""
        self.check(work)
        if work < SECOND:
            return function(*arguments)

        return call_apart(function, arguments, self.check_clock)


type Timeout = float | Budget | None
