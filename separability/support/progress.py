"""A progress display that appears on a terminal once work has run for two seconds."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import monotonic

lazy from rich.console import Console
lazy from rich.live import Live
lazy from rich.progress_bar import ProgressBar
lazy from rich.table import Table
lazy from rich.text import Text

DELAY = 2.0


@dataclass
class _State:
    """The task that was last announced, shared with the thread that draws it."""

    task: str = "Working"
    done: int = 0
    total: int | None = None
    started: float = field(default_factory=monotonic)


_state: ContextVar[_State | None] = ContextVar("progress", default=None)


def announce(task: str, done: int = 0, total: int | None = None) -> None:
    """Report the current task and its progress. With no display, it costs next to nothing."""
    if state := _state.get():
        state.task, state.done, state.total = task, done, total


@contextmanager
def show_progress() -> Iterator[None]:
    """Show the progress of the enclosed work on standard error, if that is a terminal.

    This is a context manager. The display appears after two seconds, and is erased at the end.

    Yields
    ------
    None
        There is nothing to bind with ``as``.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> with sep.show_progress():
    ...     result = sep.solve(X, y)
    >>> result.separable
    False
    """
    if _state.get() or not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    state, finished = _State(), threading.Event()
    token = _state.set(state)
    painter = threading.Thread(target=_paint, args=(state, finished), daemon=True)
    painter.start()
    try:
        yield
    finally:
        finished.set()
        painter.join()
        _state.reset(token)


def _paint(state: _State, finished: threading.Event) -> None:
    """Draw the progress bar from `DELAY` seconds on, until `finished` is set."""
    if finished.wait(DELAY):
        return

    def line() -> Table:
        count = f"{state.done:,} of {state.total:,}, " if state.total else ""
        grid = Table.grid(padding=(0, 1))
        bar = ProgressBar(state.total, state.done, width=24)
        grid.add_row(Text(state.task), bar, Text(f"{count}{monotonic() - state.started:.0f} s"))
        return grid

    console = Console(stderr=True)
    with Live(get_renderable=line, console=console, transient=True, redirect_stdout=False):
        finished.wait()
