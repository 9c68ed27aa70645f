"""The errors that the library raises on purpose."""

from typing import Any


class SeparabilityError(Exception):
    """The base class of `InputError`, `Undecided` and `MissingExtra`.

    Examples
    --------
    >>> import separability as sep
    >>> try:
    ...     sep.TruthTable("011")
    ... except sep.SeparabilityError as error:
    ...     print(type(error).__name__)
    InputError
    """


class InputError(SeparabilityError, ValueError):
    """The input cannot be used. The message says where, and what to do.

    It is also a `ValueError`.

    Examples
    --------
    >>> import separability as sep
    >>> try:
    ...     sep.solve([[0], [1], [2]], [0, 1])
    ... except sep.InputError as error:
    ...     print(error)
    X has 3 rows, but y has 2 labels
    """


class Undecided(SeparabilityError):
    """Time ran out before an answer was proved. It says nothing about the verdict.

    Call again with a larger `timeout`, or with None for no limit.

    Parameters
    ----------
    message : str, optional
        What ran out, and what to do.
    partial : object, optional
        What was proved before then, which is kept as the attribute `partial`. From `multiclass`
        it has the dicts ``one_vs_rest`` and ``pairs``, with the verdicts found so far. From other
        calls it is None.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> try:
    ...     verdict = sep.solve(X, y, timeout=10).separable
    ... except sep.Undecided:
    ...     verdict = None
    >>> verdict
    False
    """

    def __init__(self, message: str = "", partial: Any = None) -> None:
        super().__init__(message)
        self.partial = partial


class MissingExtra(SeparabilityError, ImportError):
    """An optional dependency is needed. The message says how to install it.

    Saving a report as a PDF raises it if the PDF writer is not installed.

    Examples
    --------
    >>> import separability as sep
    >>> issubclass(sep.MissingExtra, ImportError)
    True
    """


def quoted(value: object) -> str:
    """A user's value, cut to a length that suits a message."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def listed(values: list[str] | tuple[str, ...], most: int = 8) -> str:
    """The first few of a user's values, for a message."""
    shown = ", ".join(map(quoted, values[:most]))
    return shown if len(values) <= most else f"{shown} and {len(values) - most:,} more"
