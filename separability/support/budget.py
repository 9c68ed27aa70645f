"""The time or effort that a search may spend."""

from collections.abc import Callable
from contextvars import ContextVar, Token
from math import inf
from numbers import Real
from time import monotonic
from typing import Any

from separability.support.errors import InputError, Undecided
lazy from separability.support.isolation import call_apart

SEARCH_SECONDS = 30.0  # the default timeout of a search for an optimum
OVERTIME = 1.0  # seconds past a timeout, to find a first answer and to check the last
SECOND = 10**9  # simple operations, roughly
_UNASKED = 3 * SECOND  # for optional work, which must not hold up the answer
_OVERHEAD = 10**5  # of a step, in Python and numpy calls


class Budget:
    """The time and effort that a search has left.

    Loops call `check`, which raises `Undecided` once either is spent. Effort is counted in simple
    operations, not by the clock, so a search that is limited by it gives the same answer every
    time.

    A public call runs `with` its budget, which then binds every budget that is made inside. One
    with a timeout of its own ends with the call's. A plain `Budget()`, for work that no answer can
    do without, may use the overtime as well.
    """

    __slots__ = ("_token", "deadline", "effort", "seconds", "technique")
    _token: Token[Budget | None]

    def __init__(self, seconds: float | None = None, effort: float = inf) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
            raise InputError(f"the timeout is {seconds!r}; give a number of seconds, or None")
        self.seconds, self.effort = None if seconds is None else float(seconds), effort
        self.technique = ""  # the last that spent it, which is thus the one that answered
        self.deadline = inf if self.seconds is None else monotonic() + self.seconds
        if call := _call.get():
            limit = call.deadline + (OVERTIME if seconds is None else 0)
            if limit < self.deadline:
                self.deadline, self.seconds = limit, call.seconds

    def __enter__(self) -> Budget:
        self._token = _call.set(self if self.deadline < inf else None)
        return self

    def __exit__(self, *_: object) -> None:
        _call.reset(self._token)

    @classmethod
    def of(cls, timeout: Timeout) -> Budget:
        """The budget for a timeout in seconds, or a copy of what a budget has left."""
        return timeout.limited(inf) if isinstance(timeout, Budget) else cls(timeout)

    @classmethod
    def unasked(cls, seconds: float | None = None) -> Budget:
        """A small, fixed effort, for optional work that the caller did not request."""
        return cls(seconds, _UNASKED)

    def check(self, work: float = 0) -> None:
        """Charge for a step of about `work` operations, and raise `Undecided` if over budget."""
        self.effort -= work + _OVERHEAD
        if self.effort < 0:
            raise Undecided("undecided within the effort that is spent unasked")
        self.check_clock()

    def check_clock(self) -> None:
        """Raise `Undecided` if the deadline has passed."""
        if monotonic() >= self.deadline:
            raise Undecided(f"undecided after {self.seconds:g} s; allow more time")

    def share(self, fraction: float) -> Budget:
        """Split off a budget with this fraction of the time and effort that are left."""
        left, effort = max(0.0, self.deadline - monotonic()), self.effort * fraction
        self.effort *= 1 - fraction
        return Budget(None if self.seconds is None else left * fraction, effort)

    def limited(self, effort: float) -> Budget:
        """A budget with the same deadline, and no more than this effort."""
        other = Budget(self.seconds, min(self.effort, effort))
        other.deadline, other.seconds = self.deadline, self.seconds
        return other

    def call[T](self, function: Callable[..., T], *arguments: Any, work: float) -> T:
        """Call compiled code. It cannot be interrupted, so a long call gets its own process."""
        self.check(work)
        if work < SECOND:
            return function(*arguments)

        return call_apart(function, arguments, self.check_clock)


type Timeout = float | Budget | None


_call: ContextVar[Budget | None] = ContextVar("call", default=None)


def check_overtime() -> None:
    """Raise `Undecided` if the enclosing call has run out of time, and of overtime too."""
    if _call.get():
        Budget().check_clock()
