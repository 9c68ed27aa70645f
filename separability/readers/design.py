"""A regression's design matrix and response, as points in two classes to test for separation."""

import os
from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.model.problems.kesler import kesler
from separability.model.problems.points import Dataset, Points
from separability.model.problems.problem import Problem
from separability.model.problems.table import TruthTable
from separability.readers import frames
from separability.readers.given import as_problem, only_problem
from separability.readers.reading import Options, Reading
from separability.readers.regression_models import is_model, model_of, response_of
from separability.readers.responses import (
    Counts,
    check_family,
    column_names,
    counts_of,
    formula_of,
    single_response,
)
from separability.readers.responses import Family as Family
from separability.support.errors import InputError
lazy from separability.readers.files import read_file

INTERCEPT = "(intercept)"
_SAMPLE_ROWS = 16  # enough to show that most columns are not constant


@dataclass(frozen=True)
class Design:
    """A regression as a separability problem, with the way back to the caller's rows.

    Each of the problem's rows comes from the caller's row at its place in `owners`.
    `adds_intercept` is false for a model with its own intercept, or with none. Then two more rows
    at the origin, one of each class, force every hyperplane through it. `labels` name the caller's
    rows, and `references` the columns that stand for a factor's reference level.
    `has_own_intercept` says that one of the problem's columns is constant.
    """

    problem: Problem
    adds_intercept: bool = True
    owners: Array | None = None
    labels: Any = field(default=None, repr=False)
    references: tuple[str, ...] = ()
    has_own_intercept: bool = False
    family: Family | Literal["multinomial"] = "binomial"

    @property
    def size(self) -> int:
        """The number of the problem's rows, without the two that were added at the origin."""
        return len(self.problem) - (0 if self.adds_intercept else 2)

    def points_for_causes(self) -> Points:
        """The points in which to look for the columns that cause separation.

        A free intercept stands in for the model's own, which is then not named as a cause.
        """
        points = self.problem.points
        return points.take(np.arange(self.size)) if self.has_own_intercept else points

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
    check_family(family, trials)
    if y is None and isinstance(given, tuple) and len(given) == 2:
        given, y = given
    if y is not None and not isinstance(given, str | os.PathLike | Points | TruthTable):
        return design_of(given, y, intercept, trials, family=family)
    if y is None and isinstance(given, os.PathLike) and isinstance(trials, str | None):
        given, trials, family = read_file(given, Options(family=family, trials=trials)), None, None
    if trials is not None:
        raise InputError(
            "trials go with a matrix and its successes, as in separation(X, y, trials=n)"
        )
    if is_model(given):
        return _of_model(model_of(given), family)
    if family == "poisson":
        raise InputError(
            "a Poisson model needs a matrix and its counts, as in "
            "separation(X, counts, family='poisson')"
        )
    if isinstance(given, Reading):
        if given.dataset and given.is_one_regression:
            return _of_dataset(given.dataset, given.counts, intercept)
        given = only_problem(given.questions(), "read(path)[name]")
    if isinstance(given, Dataset):
        return _of_dataset(given, None, intercept)
    return of_problem(as_problem(given, y), intercept)


def design_of(
    X: Any, y: Any, intercept: bool, trials: Any, names: Any = None, family: Family | None = None
) -> Design:
    """Build the design of a binary, binomial, multinomial or Poisson regression of y on X.

    A constant column is the model's own intercept. A formula has already said if it has one.
    """
    intercept = intercept and formula_of(X) is None
    labels, names = _row_labels(X), column_names(X) if names is None else names
    X, declared = getattr(X, "__wrapped__", X), frozenset[str]()  # formulaic's type is a proxy
    if frames.is_frame(X):
        X, trials = frames.without_label(X, trials)
        X, y = frames.without_label(X, y)
        X, own_names, declared = frames.encoded(X)
        names = own_names if names is None else names
    y, trials = single_response(y, trials)
    check_family(family, trials)
    if trials is not None or family == "poisson":
        y = counts_of(y, trials)
    counts = y if isinstance(y, Counts) else None
    data = Dataset(X, counts.one_class() if counts else frames.in_declared_order(y) or y, names)
    return replace(_of_dataset(data, counts, intercept, declared), labels=labels)


def _of_model(model: Any, family: Family | None) -> Design:
    """The design of a statsmodels model. Its matrix already holds any intercept."""
    response = response_of(model, family)
    design = design_of(model.exog, response, False, None, model.exog_names)
    return replace(design, labels=getattr(model.data, "row_labels", None))


def _of_dataset(
    data: Dataset, counts: Counts | None, intercept: bool, declared: Set[str] = frozenset()
) -> Design:
    """The design of a regression on the data's inputs, of the `counts` or else of its classes."""
    terms = _Terms.of(data.matrix, data.inputs, intercept, declared)
    if counts:
        owners = np.concatenate(list(map(np.flatnonzero, (counts.has_success, counts.has_failure))))
        fires = np.arange(len(owners)) < np.count_nonzero(counts.has_success)
        points = Points.of(data.matrix.take(owners), fires, data.inputs)
        return replace(terms.design(points, owners), family=counts.family)
    if len(data.classes) <= 2:
        return terms.design(data.against_rest(), np.arange(len(data.matrix)))
    points, owners = _multinomial_points(data, terms.adds_intercept)
    references = tuple(f"{kind}: {name}" for kind in data.classes[1:] for name in terms.references)
    return Design(
        _through_origin(points), False, owners, references=references, family="multinomial"
    )


def of_problem(problem: Problem, intercept: bool) -> Design:
    """The design of a logistic regression of a problem's labels on its inputs."""
    if intercept and problem.is_boolean:
        return Design(problem)
    terms = _Terms.of(problem.points.matrix, problem.inputs, intercept)
    return terms.design(problem, None if terms.adds_intercept else problem.rows)


@dataclass(frozen=True)
class _Terms:
    """What a model's columns imply: where its intercept comes from, and the reference levels."""

    adds_intercept: bool
    has_own_intercept: bool
    references: tuple[str, ...]

    @classmethod
    def of(
        cls,
        matrix: Matrix,
        inputs: tuple[str, ...],
        intercept: bool,
        declared: Set[str] = frozenset(),
    ) -> _Terms:
        has_own = _has_constant(matrix)
        references = _reference_levels(matrix, inputs, intercept or has_own, declared)
        return cls(intercept and not has_own, has_own, references)

    def design(self, problem: Problem, owners: Array | None) -> Design:
        """The design with these terms, for rows in two classes."""
        problem = problem if self.adds_intercept else _through_origin(problem.points)
        return Design(
            problem, self.adds_intercept, owners, None, self.references, self.has_own_intercept
        )


def _reference_levels(
    matrix: Matrix, inputs: tuple[str, ...], has_intercept: bool, declared: Set[str]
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


def _row_labels(X: Any) -> Any:
    return X.index if hasattr(X, "iloc") else None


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
