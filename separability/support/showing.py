"""How an object shows itself without knowing about reports.

Reports are built on problems and results, so these cannot import them. The package's `__init__`
sets `reporter` instead.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol


class Shown(Protocol):
    """The part of a report's interface that the lower layers use."""

    def _repr_html_(self) -> str: ...
    def save(self, path: str | Path) -> None: ...


reporter: Callable[[object, str], Shown]


def report_of(subject: object, lang: str = "en") -> Shown:
    """The report on a problem, a result or a training run."""
    return reporter(subject, lang)  # noqa: F821


class Displayable:
    """A mixin that shows an object as a table or a short report in Jupyter."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return report_of(self)._repr_html_()
