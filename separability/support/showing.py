"""How an object shows itself without knowing about reports.

Reports are built on problems and results, so these cannot import them. The package's `__init__`
sets `reporter` instead.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol


class Shown(Protocol):
    def _repr_html_(self) -> str: ...
    def save(self, path: str | Path) -> None: ...


reporter: Callable[[object, str], Shown]


def report_of(subject: object, lang: str = "en") -> Shown:
    return reporter(subject, lang)  # noqa: F821


class Displayable:
    """Shows as a table or a short report in Jupyter."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return report_of(self)._repr_html_()
