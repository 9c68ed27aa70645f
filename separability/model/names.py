"""The names of a problem's inputs."""

import re
from collections.abc import Iterable
from functools import lru_cache

from separability.support.errors import InputError, quoted

SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


@lru_cache(maxsize=64)
def numbered(count: int) -> tuple[str, ...]:
    """The default names of inputs: x1, x2 and so on."""
    return tuple(f"x{i + 1}" for i in range(count))


def split_names(names: Iterable[object]) -> tuple[str, ...]:
    """Names from a list, or from one text such as `"a, b, c"`."""
    if isinstance(names, str):
        return tuple(names.replace(",", " ").split())
    if isinstance(names, set | frozenset) or not isinstance(names, Iterable):
        raise InputError(f"the names are {quoted(names)}; give a list such as ['a', 'b']")
    return tuple(map(str, names))


def input_names(given: Iterable[object] | None, count: int) -> tuple[str, ...]:
    """The given names, checked to be `count` distinct ones; or else x1, x2 and so on."""
    if given is None:
        return numbered(count)
    names = split_names(given)
    if len(names) != count:
        raise InputError(f"{len(names)} names were given for {count} inputs")
    if len(set(names)) < count:
        repeated = next(name for i, name in enumerate(names) if name in names[:i])
        raise InputError(f"two inputs are named {quoted(repeated)}; rename one")
    return names


def natural_order(names: Iterable[str]) -> list[str]:
    """Sort names alphabetically, with x2 before x10."""
    return sorted(names, key=lambda n: (re.sub(r"\d+", lambda m: m[0].zfill(20), n.casefold()), n))


def aliases(inputs: tuple[str, ...]) -> dict[str, int]:
    """Each input's place: by its name, and as x1, x2 and so on, unless that could mislead."""
    own = {name: place for place, name in enumerate(inputs)}
    by_number = {name: place for place, name in enumerate(numbered(len(inputs)))}
    if any(
        re.fullmatch(r"x\d+", name.lower()) and by_number.get(name.lower()) != own[name]
        for name in own
    ):
        return own
    return by_number | own


def free_letter(choices: str, inputs: Iterable[str]) -> str:
    """The first of these letters that names no input, with or without a number after it."""
    taken = {name.rstrip("0123456789") for name in inputs}
    return next((letter for letter in choices if letter not in taken), choices[0] * 3)
