"""What a caller may say about a file."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from separability.support.errors import InputError, quoted

type Columns = Sequence[str | int]


@dataclass(frozen=True)
class Options:
    """A column is given by name, by a 0-based int, or by its 1-based number as text."""

    label: str | int | None = None
    positive: object = None
    columns: Columns = ()
    ignore: Columns = ()
    categorical: Columns = ()
    header: bool | None = None
    decimal: str | None = None
    sheet: str | None = None
    skip_incomplete: bool = False
    match_case: bool | None = None
    unlisted: str | None = None

    @classmethod
    def of(cls, **given: Any) -> Options:
        """From a caller's keywords, where one column may stand for a list of one."""
        known = [field.name for field in fields(cls)]
        if unknown := [name for name in given if name not in known]:
            raise InputError(f"there is no option {quoted(unknown[0])}; use {', '.join(known)}")
        for name in given.keys() & {"columns", "ignore", "categorical"}:
            value = () if given[name] is None else given[name]
            given[name] = [value] if isinstance(value, str | int) else list(value)
        if given.get("decimal") not in (None, ".", ","):
            raise InputError("the decimal mark must be '.' or ','")
        if given.get("unlisted") not in (None, "0", "x"):
            raise InputError("unlisted rows are '0', or 'x' for don't-cares")
        return cls(**given)
