"""A regression's response: classes, successes out of trials, or the counts of a Poisson model."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from separability.arithmetic.arrays import column_array
from separability.arithmetic.numbers import Array
from separability.model.problems.labels import Labels
from separability.readers import frames
from separability.support.errors import InputError, quoted

type Family = Literal["binomial", "poisson"]


@dataclass(frozen=True, eq=False)
class Counts:
    """All that separation depends on in counts: which rows have a success, and which a failure.

    A Poisson likelihood never falls along a direction that leaves the positive counts' scores alone
    and raises no zero's. So every row acts as a failure, and a positive count as a success too.
    """

    family: Family
    has_success: Array
    has_failure: Array

    def one_class(self) -> Labels:
        """Labels that put all the rows in one class, for a `Dataset` of the inputs alone."""
        return Labels(("0",), np.zeros(len(self.has_success), np.uint8))


def check_family(family: object, trials: object) -> None:
    """Refuse an unknown family, and trials in a Poisson model."""
    if not isinstance(family, str | None) or family not in (None, "binomial", "poisson"):
        raise InputError(f"there is no family {quoted(family)}; use binomial or poisson")
    if family == "poisson" and trials is not None:
        raise InputError(
            "a Poisson model has one column of counts, and no trials; "
            "leave out an exposure, which has no effect on separation"
        )


def counts_of(y: Any, trials: Any, where: Callable[[int], str] = "row {}".format) -> Counts:
    """Check successes out of `trials`, or else Poisson counts. `where` names a row in an error."""
    if trials is None:
        counts = _numbers(y, "in a Poisson model, y has a number for every row")
        if not (valid := np.isfinite(counts) & (counts >= 0)).all():
            raise InputError(
                "a Poisson model's counts are finite and not negative; "
                f"see {where(int(valid.argmin()))}"
            )
        return Counts("poisson", counts > 0, np.ones(len(counts), bool))
    rule = "with trials, y and trials are numbers, one of each for every row"
    successes = _numbers(y, rule)
    totals = _numbers(trials if np.iterable(trials) else [trials] * len(successes), rule)
    if len(totals) not in (1, len(successes)):
        raise InputError(rule)
    if not (valid := are_successes(successes, totals)).all():
        raise InputError(
            "with trials, y counts successes, from 0 up to the trials; "
            f"see {where(int(valid.argmin()))}"
        )
    if not totals.any():
        raise InputError("no row has a trial")
    return Counts("binomial", successes > 0, successes < totals)


def are_successes(successes: Array, trials: Array) -> Array:
    """A mask of the rows in which both are whole, and the successes lie from 0 to the trials."""
    whole = (successes == np.rint(successes)) & (trials == np.rint(trials)) & np.isfinite(trials)
    return np.asarray(whole & (successes >= 0) & (successes <= trials))


def _numbers(column: Any, rule: str) -> Array:
    """One column as floats. Anything else is refused with the `rule` that it breaks."""
    try:
        numbers = column_array(column).astype(float)
    except TypeError, ValueError, OverflowError:
        raise InputError(rule) from None
    if numbers.ndim != 1 or np.ma.is_masked(column):
        raise InputError(rule)
    return numbers


def single_response(y: Any, trials: Any) -> tuple[Any, Any]:
    """Reduce a response of several columns to one, and return it with the numbers of trials.

    Named columns may one-hot encode the classes. Two other columns count successes and failures.
    """
    if isinstance(y, list | tuple) and all(isinstance(row, list) and len(row) == 2 for row in y):
        y = np.array(y)
    if len(getattr(y, "shape", ())) != 2:
        return y, trials
    names = column_names(y) or list(map(str, getattr(y, "columns", [])))
    y = getattr(y, "__wrapped__", y)
    table = y.toarray() if hasattr(y, "toarray") else np.asarray(y)
    if table.shape[1] == 1:
        return table[:, 0], trials
    is_one_hot = trials is None and (table.sum(axis=1) == 1).all()
    if is_one_hot and names and all(name.endswith("]") for name in names):
        classes = tuple(name.partition("[")[2][:-1].removeprefix("T.") for name in names)
        return Labels(classes, table.argmax(axis=1)), None
    if is_one_hot and len(names) > 2:
        return Labels(tuple(names), table.argmax(axis=1)), None
    if table.shape[1] == 2 and (is_one_hot or table.dtype == bool):
        raise InputError(
            "the two columns of y may be one-hot coded classes, or count successes and failures; "
            "give just the column that means success"
        )
    if table.shape[1] != 2 or trials is not None:
        raise InputError("give y as one column, or as two that count successes and failures")
    return table[:, 0], table.sum(axis=1)


def formula_of(X: Any) -> Any:
    """What patsy or formulaic has noted on a matrix that it made."""
    return getattr(X, "design_info", None) or getattr(X, "model_spec", None)


def column_names(X: Any) -> list[str] | None:
    """The column names that a formula library gave to X, unless X is a data frame."""
    names = getattr(formula_of(X), "column_names", None)
    return None if names is None or frames.is_frame(X) else list(names)
