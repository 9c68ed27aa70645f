"""Checks of what callers pass as counts and lists."""

from collections.abc import Mapping, Set
from typing import Any

import numpy as np

from separability.support.errors import InputError, quoted


def whole_number(value: object, what: str, least: int = 0) -> int:
    """The value as an int, or an error that calls it `what` if it is no integer from `least` up."""
    if not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{what} is {quoted(value)}; give a whole number from {least} up")
    return int(value)


def in_order(values: Any, what: str) -> list[Any]:
    """The values as a list. A dict would give its keys, a set any order, and a text its letters."""
    if type(values) is list:
        return values
    if isinstance(values, str | bytes | Mapping | Set) or not np.iterable(values):
        raise InputError(f"{what} must be a list or an array, but is a {type(values).__name__}")
    return list(values)
