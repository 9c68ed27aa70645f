"""The time or effort that a search may spend."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from math import inf
from numbers import Real
from time import monotonic
from typing import Any, TypeVar

from separability.model.errors import InputError, Undecided

T = TypeVar("T")

SEARCH_SECONDS = 30.0
_CHILD = """import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
function, arguments = pickle.load(sys.stdin.buffer)
pickle.dump(function(*arguments), sys.stdout.buffer)"""


class Budget:
    """Loops call `check`, which raises `Undecided` once the time is over."""

    __slots__ = ("deadline", "seconds")

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
            raise InputError(f"the timeout is {seconds!r}; give a number of seconds, or None")
        self.seconds = None if seconds is None else float(seconds)
        self.deadline = inf if self.seconds is None else monotonic() + self.seconds

    def check(self) -> None:
        if monotonic() >= self.deadline:
            raise Undecided(f"undecided after {self.seconds:g} s; allow more time")

    def share(self, fraction: float) -> "Budget":
        """A budget for this part of the time that is left."""
        left = max(0.0, self.deadline - monotonic())
        return Budget(None if self.seconds is None else left * fraction)

    def for_verdict(self) -> "Budget":
        """A search must have a first answer to fall back on, however short its own time."""
        return Budget(None if self.seconds is None else max(self.seconds, SEARCH_SECONDS))

    def call(self, function: Callable[..., T], *arguments: Any, long: bool) -> T:
        """Call compiled code. It cannot be interrupted, so a `long` call gets its own process."""
        self.check()
        if not long:
            return function(*arguments)
        import tempfile

        with tempfile.TemporaryFile() as job:
            job.write(pickle.dumps(sys.path) + pickle.dumps((function, arguments)))
            job.seek(0)
            command = [sys.executable, "-P", "-c", _CHILD]
            pipe = subprocess.PIPE
            with subprocess.Popen(command, stdin=job, stdout=pipe, stderr=pipe) as child:
                try:
                    answer: T = pickle.loads(self._wait(child))
                finally:
                    child.kill()
        return answer

    def _wait(self, child: "subprocess.Popen[bytes]") -> bytes:
        while True:
            try:
                output, errors = child.communicate(timeout=0.05)
            except subprocess.TimeoutExpired:
                self.check()
                continue
            if child.returncode:
                cause = errors.decode(errors="replace").strip().rpartition("\n")[2]
                raise Undecided(f"undecided: a worker process stopped ({cause or 'killed'})")
            return output
