"""The names of a file's columns, and finding the one that a caller means."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from separability.support.errors import InputError, listed, quoted


def fold(name: str) -> str:
    """Normalise a name for comparison, by dropping its case, accents and extra spaces."""
    letters = unicodedata.normalize("NFKD", " ".join(name.casefold().split()))
    return "".join(c for c in letters if not unicodedata.combining(c))


def unique_names(names: Sequence[str]) -> list[str]:
    """Make names distinct, by adding its column's number to each that is repeated."""
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name} ({j + 1})" for j, name in enumerate(names)]


def find_columns(wanted: Sequence[str | int], names: Sequence[str]) -> list[int]:
    """The index of each wanted column, given by its name in any case or by its number."""
    exact = {name: j for j, name in enumerate(names)}
    return [
        exact[one] if isinstance(one, str) and one in exact else _find_loosely(one, names)
        for one in wanted
    ]


def _find_loosely(wanted: str | int, names: Sequence[str]) -> int:
    """The index of a column given as an int, as an inexact name, or as text that counts from 1."""
    if isinstance(wanted, int) and -len(names) <= wanted < len(names):
        return wanted % len(names)
    text = fold(str(wanted))
    if len(matches := [j for j, name in enumerate(names) if fold(name) == text]) == 1:
        return matches[0]
    if isinstance(wanted, str) and text in (numbers := [str(j + 1) for j in range(len(names))]):
        return numbers.index(text)
    raise InputError(f"there is no column {quoted(wanted)}; they are {listed(list(names))}")
