"""What a caller may say about a file."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """A column is given by name, by a 0-based int, or by its 1-based number as text."""

    label: str | int | None = None
    positive: object = None
    columns: Sequence[str | int] = ()
    ignore: Sequence[str | int] = ()
    categorical: Sequence[str | int] = ()
    header: bool | None = None
    decimal: str | None = None
    sheet: str | None = None
    skip_incomplete: bool = False
