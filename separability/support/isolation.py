"""A call in a process of its own, which can be stopped when compiled code cannot."""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any

from separability.support.errors import Undecided

_CHILD = """import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
function, arguments = pickle.load(sys.stdin.buffer)
try:
    outcome = function(*arguments), None
except Exception as error:
    outcome = None, error
pickle.dump(outcome, sys.stdout.buffer)"""
_PAUSE = 0.05  # seconds between looks at the clock


def call_apart[T](function: Callable[..., T], arguments: Any, check: Callable[[], None]) -> T:
    """Call the function in a child process, which is killed if `check` raises.

    It returns or raises as the function does. `check` is called while waiting, and may raise.
    """
    with tempfile.TemporaryFile() as job:
        job.write(pickle.dumps(sys.path) + pickle.dumps((function, arguments)))
        job.seek(0)
        command, pipe = [sys.executable, "-P", "-c", _CHILD], subprocess.PIPE
        with subprocess.Popen(command, stdin=job, stdout=pipe, stderr=pipe) as child:
            try:
                outcome: tuple[T, Exception | None] = pickle.loads(_output(child, check))
            finally:
                child.kill()
    answer, error = outcome
    if error:
        raise error
    return answer


def _output(child: subprocess.Popen[bytes], check: Callable[[], None]) -> bytes:
    """Wait for the child's standard output, calling `check` at intervals."""
    while True:
        try:
            output, errors = child.communicate(timeout=_PAUSE)
        except subprocess.TimeoutExpired:
            check()
            continue
        if child.returncode:
            cause = errors.decode(errors="replace").strip().rpartition("\n")[2]
            raise Undecided(f"undecided: a worker process stopped ({cause or 'killed'})")
        return output
