"""A regression's design matrix and response, as points in two classes to test for separation."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from separability.arithmetic.arrays import column_array
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.model.problems.kesler import kesler
from separability.model.problems.labels import Labels
from separability.model.problems.points import Dataset, Points
from separability.model.problems.problem import Problem
from separability.model.problems.table import TruthTable
from separability.readers import frames
from separability.readers.given import as_problem
from separability.support.errors import InputError

type Family = Literal["binomial", "poisson"]

INTERCEPT = "(intercept)"
_SAMPLE_ROWS = 16  # enough to show that most columns are not constant


@dataclass(frozen=True)
class Design:
    """A regression as a separability problem, with the way back to the caller's rows.

    Each of the problem's rows comes from the caller's row at its place in `owners`.
    `adds_intercept` is false for a model with its own intercept, or with none. Then two more rows
    at the origin, one of each class, force every hyperplane through it. `labels` name the caller's
    rows, and `references` the columns that stand for a factor's reference level.
    """

    problem: Problem
    adds_intercept: bool = True
    owners: Array | None = None
    labels: Any = field(default=None, repr=False)
    references: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        """The number of the problem's rows, without the two that were added at the origin."""
        return len(self.problem) - (0 if self.adds_intercept else 2)

    def points_for_causes(self) -> Points:
        """The points in which to look for the columns that cause separation.

        A free intercept stands in for the model's own, which is then not named as a cause.
        """
        points = self.problem.points
        own = points if self.adds_intercept else points.take(np.arange(self.size))
        return own if own is points or _has_constant(own.matrix) else points

    def row_labels(self, predicted: Array) -> list[Any]:
        """The caller's labels or numbers for the rows that the mask `predicted` selects."""
        rows = (
            self.problem.rows[predicted]
            if self.owners is None
            else np.unique(self.owners[predicted[: self.size]])
        )
        return list(rows.tolist() if self.labels is None else self.labels[rows].tolist())


def as_design(given: Any, y: Any, intercept: bool, trials: Any, family: Family | None) -> Design:
    """The design that the arguments of `separation` describe."""
    if y is None and isinstance(given, tuple) and len(given) == 2:
        given, y = given
    if y is not None and not isinstance(given, str | os.PathLike | Points | TruthTable):
        return design_of(given, y, intercept, trials)
    if trials is not None:
        raise InputError(
            "trials go with a matrix and its successes, as in separation(X, y, trials=n)"
        )
    if is_model(given):
        return of_model(given)
    if isinstance(given, Dataset):
        return design_of(given.matrix, given.labels, intercept, None, given.inputs)
    return of_problem(as_problem(given, y), intercept)


def design_of(X: Any, y: Any, intercept: bool, trials: Any, names: Any = None) -> Design:
    """Build the design of a binary, binomial or multinomial regression of y on X.

    A constant column is the model's own intercept. A formula has already said if it has one.
    """
    intercept = intercept and _formula_of(X) is None
    labels, names = _row_labels(X), _column_names(X) if names is None else names
    X = getattr(X, "__wrapped__", X)  # formulaic's own type is a proxy
    if frames.is_frame(X):
        X, trials = frames.without_label(X, trials)
        X, y = frames.without_label(X, y)
    y, trials = _single_response(y, trials)
    if trials is None:
        data = Dataset(X, frames.in_declared_order(y) or y, names)
        owners = np.arange(len(data.matrix))
        points = data.against_rest() if len(data.classes) <= 2 else None
    else:
        successes, failures = _counts(y, trials)
        data = Dataset(X, Labels(("0",), np.zeros(len(successes), int)), names)
        owners = np.concatenate([np.flatnonzero(successes), np.flatnonzero(failures)])
        fires = np.arange(len(owners)) < np.count_nonzero(successes)
        points = Points.of(data.matrix.take(owners), fires, data.inputs)
    has_own = _has_constant(data.matrix)
    declared = frames.first_levels(X) if frames.is_frame(X) else set()
    references = _reference_levels(data.matrix, data.inputs, intercept or has_own, declared)
    adds = intercept and not has_own
    if points is None:
        points, owners = _multinomial_points(data, adds)
        adds = False
        references = tuple(f"{kind}: {name}" for kind in data.classes[1:] for name in references)
    return Design(points if adds else _through_origin(points), adds, owners, labels, references)


def of_problem(problem: Problem, intercept: bool) -> Design:
    """The design of a logistic regression of a problem's labels on its inputs."""
    if intercept and problem.is_boolean:
        return Design(problem)
    points = problem.points
    has_own = _has_constant(points.matrix)
    references = _reference_levels(points.matrix, points.inputs, intercept or has_own, set())
    if intercept and not has_own:
        return Design(problem, references=references)
    return Design(_through_origin(points), False, problem.rows, references=references)


def _reference_levels(
    matrix: Matrix, inputs: tuple[str, ...], has_intercept: bool, declared: set[str]
) -> tuple[str, ...]:
    """The column of each one-hot encoded factor's reference level: the declared one, or the first.

    Such a factor has a column `name=level` for every level. In a model with no intercept, the first
    factor keeps all its levels.
    """
    factors, found = defaultdict(list), []
    for place, name in enumerate(inputs):
        if "=" in name[1:]:
            factors[name.partition("=")[0]].append(place)
    for places in factors.values():
        block, levels = matrix.select(np.array(places)), [inputs[j] for j in places]
        if len(places) > 1 and block.is_binary and (block.sparse_entries().sum(axis=1) == 1).all():
            found.append(next((level for level in levels if level in declared), levels[0]))
    return tuple(found if has_intercept else found[1:])


def _formula_of(X: Any) -> Any:
    """What patsy or formulaic has noted on a matrix that it made."""
    return getattr(X, "design_info", None) or getattr(X, "model_spec", None)


def _column_names(X: Any) -> list[str] | None:
    """The column names that a formula library gave to X, unless X is a data frame."""
    names = getattr(_formula_of(X), "column_names", None)
    return None if names is None or frames.is_frame(X) else list(names)


def _row_labels(X: Any) -> Any:
    return X.index if hasattr(X, "iloc") else None


def _single_response(y: Any, trials: Any) -> tuple[Any, Any]:
    """Reduce a response of several columns to one, and return it with the numbers of trials.

    Named columns may one-hot encode the classes. Two other columns count successes and failures.
    """
    if isinstance(y, list | tuple) and all(isinstance(row, list) and len(row) == 2 for row in y):
        y = np.array(y)
    if len(getattr(y, "shape", ())) != 2:
        return y, trials
    names = _column_names(y) or list(map(str, getattr(y, "columns", [])))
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


def _counts(y: Any, trials: Any) -> tuple[Array, Array]:
    """Each row's successes and failures in a binomial response, checked to be counts."""
    try:
        successes = column_array(y).astype(float)
        failures = column_array(trials).astype(float) - successes
    except TypeError, ValueError:
        raise InputError(
            "with trials, y and trials are numbers, one of each for every row"
        ) from None
    whole = (successes % 1 == 0) & (failures % 1 == 0) & (successes >= 0) & (failures >= 0)
    if not whole.all():
        raise InputError(
            f"with trials, y counts successes, from 0 up to the trials; see row {whole.argmin()}"
        )
    if not (successes + failures).any():
        raise InputError("no row has a trial")
    return successes, failures


def _has_constant(matrix: Matrix) -> bool:
    """Whether some column holds one nonzero value throughout, and so is an intercept."""
    if len(matrix) < 2:
        return False
    first = matrix.take(np.arange(min(len(matrix), _SAMPLE_ROWS)))
    used = first.used_columns()
    sample = first.select(used).values
    for j in used[(sample == sample[0]).all(axis=0)]:
        x, _ = matrix.select(np.array([j])).integers()
        if x[0, 0] != 0 and (x == x[0, 0]).all():
            return True
    return False


def _through_origin(points: Points) -> Points:
    """Add the origin to both classes, so that every hyperplane must pass through it."""
    matrix = points.matrix.with_zero_rows(2)
    return Points.of(matrix, np.append(points.fires, [True, False]), points.inputs, points.sides)


def _multinomial_points(data: Dataset, intercept: bool) -> tuple[Points, Array]:
    """A multinomial model as points, one for each row and rival class; and the row of each point.

    The first class scores 0, and each row's own class must outscore every other.
    """
    m, codes = len(data.classes), data.labels.codes
    names = [*data.inputs, INTERCEPT] if intercept else data.inputs
    owners, rivals = np.nonzero(codes[:, None] != np.arange(m))
    inputs = tuple(f"{kind}: {name}" for kind in data.classes[1:] for name in names)
    matrix = kesler(data, owners, rivals, intercept)
    return Points.of(matrix, np.ones(len(owners), bool), inputs), owners


def is_model(given: Any) -> bool:
    """Whether it is an object of statsmodels, found without importing that library."""
    return any(kind.__module__.startswith("statsmodels.") for kind in type(given).__mro__)


def of_model(given: Any) -> Design:
    """The design of a statsmodels model or fit. Its matrix already holds any intercept."""
    model = getattr(given, "model", given)
    if _is_restricted(given, model):
        raise InputError(
            "this fit is penalised or constrained, so separation does not make its coefficients "
            "infinite; to ask about the plain model, give its matrix and its response"
        )
    if "MultinomialModel" in _class_names(model):
        classes = tuple(str(name) for _, name in sorted(model._ynames_map.items()))
        y = Labels(classes, model.endog) if len(classes) > 2 else model.endog
        design = design_of(model.exog, y, False, None, model.exog_names)
    elif _is_binomial(model):
        # All that matters of a row is whether it has a success, and whether it has a failure.
        counts = getattr(model, "freq_weights", 1) * getattr(model, "var_weights", 1)
        counts = counts * getattr(model, "n_trials", 1) > 0
        shares = np.asarray(model.endog)
        if not ((shares >= 0) & (shares <= 1)).all():
            raise InputError("a binomial model's response lies from 0 to 1; recode it as 0 and 1")
        wins, losses = (counts & (shares > 0)).astype(int), counts & (shares < 1)
        design = design_of(model.exog, wins, False, wins + losses, model.exog_names)
    else:
        raise InputError(
            f"this {type(model).__name__} is not a regression that separation knows; give a Logit, "
            "a Probit, an MNLogit, or a binomial GLM with a link such as theirs"
        )
    return replace(design, labels=getattr(model.data, "row_labels", None))


def _is_restricted(fit: Any, model: Any) -> bool:
    """Whether a penalty, a prior or constraints keep the fit from the plain maximum likelihood."""
    kinds = " ".join(_class_names(fit) | _class_names(model))
    marked = any(getattr(fit, mark, None) for mark in ("regularized", "constraints"))
    return marked or bool(re.search("Regularized|Penalized|L1|Bayes", kinds))


def _is_binomial(model: Any) -> bool:
    """Whether the model is a binary or binomial regression in which separation can occur.

    The links that derive from Logit are those that map the whole line onto (0, 1).
    """
    if "GLM" in _class_names(model) and "GEE" not in _class_names(model):
        return "Binomial" in _class_names(model.family) and "Logit" in _class_names(
            model.family.link
        )
    return "BinaryModel" in _class_names(model)


def _class_names(thing: Any) -> set[str]:
    """The names of an object's class and of all its base classes."""
    return {kind.__name__ for kind in type(thing).__mro__}
