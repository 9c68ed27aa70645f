"""The errors that the library raises on purpose."""


class SeparabilityError(Exception):
    """The base of all the errors below."""


class InputError(SeparabilityError, ValueError):
    """The input cannot be used. The message says where, and what to do."""


class Undecided(SeparabilityError):
    """Time ran out before an answer was proved. It says nothing about the verdict."""


class MissingExtra(SeparabilityError, ImportError):
    """An optional dependency is needed. The message says how to install it."""


def quoted(value: object) -> str:
    """A user's value, cut to a length that suits a message."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def listed(values: list[str] | tuple[str, ...], most: int = 8) -> str:
    """The first few of a user's values, for a message."""
    shown = ", ".join(map(quoted, values[:most]))
    return shown if len(values) <= most else f"{shown} and {len(values) - most:,} more"
