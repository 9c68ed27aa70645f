"""Conversion of whatever a caller passes into a problem or a network."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from separability.model.convention import Tie
from separability.model.neuron import Neuron
from separability.model.nonlinear.feature_maps import FeatureMap, Kernel
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Dataset, Points
from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import Symbolic
from separability.model.problems.table import TruthTable
from separability.readers import estimators
from separability.readers.typed.forms import from_expression, typed_problem
from separability.support.errors import InputError, listed, quoted
lazy from separability.readers.files import read_dataset, read_file
lazy from separability.readers.source import decode, read_bytes


class _Sparse(Protocol):
    def tocsr(self) -> Any: ...


class _Expression(Protocol):
    @property
    def free_symbols(self) -> Any: ...


type Labelling = ArrayLike | Sequence[object] | str
"""A label for each row of X, or the name of a data frame's column that holds them."""
type Rows = ArrayLike | Sequence[object] | _Sparse
type ProblemLike = (
    Problem | Dataset | str | os.PathLike[str] | _Expression | Rows | tuple[Rows, Labelling]
)
"""A problem; a text such as "xor"; a file's `Path`; a sympy expression; or X, with y beside it."""

_KINDS = TruthTable | Points | Symbolic
LOOKS_LIKE_A_PATH = re.compile(r"[^\[\]]*\.[A-Za-z]\w{1,6}|(?!\{)[^\[\]]*[/\\].*")


def as_problem(given: Any, y: Labelling | None = None) -> Problem:
    """Turn typed text, a sympy expression, a `Path`, or rows and their labels into a problem."""
    if y is None and _is_pair(given):
        given, y = given
    if y is not None:
        _refuse_second_argument(given, y)
        return Points(given, y)
    if isinstance(given, _KINDS):
        return given
    if isinstance(given, Dataset):
        return given.against_rest()
    if isinstance(given, str):
        if ("." in given or "/" in given) and LOOKS_LIKE_A_PATH.fullmatch(given):
            raise InputError(f"{quoted(given)} looks like a file; give it as a Path, or use read()")
        return typed_problem(given)
    if isinstance(given, os.PathLike):
        return only_problem(as_problems(given), "read(path)[name]")
    if hasattr(given, "free_symbols"):
        return from_expression(given)
    if is_matrix(given):
        raise InputError(
            "X needs its labels, as in solve(X, y); where the second argument is something else, "
            "give Points(X, y) as the first"
        )
    if isinstance(given, list) or hasattr(given, "__array__"):
        return TruthTable(given)
    raise InputError(
        f"a {type(given).__name__} is not a problem; give X and y, a TruthTable, "
        "a text such as 'xor', or a Path"
    )


def as_dataset(given: Any, y: Labelling | None = None) -> Dataset:
    """Turn rows and their labels, or the path of a data file, into a data set of any classes."""
    if y is None and _is_pair(given):
        given, y = given
    if y is not None:
        _refuse_second_argument(given, y)
        return Dataset(given, y)
    if isinstance(given, str | os.PathLike):
        return read_dataset(given)
    if not isinstance(given, Dataset):
        raise InputError("give X and y, as in multiclass(X, y), or a Dataset")
    return given


def as_subject(given: Any, y: Labelling | None = None) -> Any:
    """Rows and labels as a problem, or as a data set if the classes are more than two.

    Anything else is returned as it is.
    """
    if y is None and not _is_pair(given):
        return given
    data = as_dataset(given, y)
    return data if len(data.classes) > 2 else data.against_rest()


def _is_pair(given: Any) -> bool:
    """Whether it is `(X, y)`, as scikit-learn's data generators return."""
    return isinstance(given, tuple) and len(given) == 2 and np.iterable(given[0])


def is_matrix(given: Any) -> bool:
    first = given[0] if isinstance(given, list) and given else None
    shape = getattr(given, "shape", ())
    return isinstance(first, list | tuple) or hasattr(given, "columns") or len(shape) == 2


def _refuse_second_argument(given: Any, y: object) -> None:
    """Refuse an option that stands where the labels of X belong."""
    if isinstance(given, _KINDS | Dataset | str | os.PathLike | Mapping):
        raise InputError(
            f"the second argument is for the labels of X, but {quoted(y)} follows a whole problem; "
            "give options by name, as in explain('xor', lang='es') or solve('xor', timeout=5)"
        )


def as_problems(given: Any) -> dict[str, Problem]:
    """Make named problems of a file or a dict. Anything else gives one problem."""
    if isinstance(given, os.PathLike):
        return read_file(given).questions()
    if isinstance(given, Mapping) and given:
        return {str(name): as_problem(each) for name, each in given.items()}
    problem = as_problem(given)
    return {problem.name: problem}


def as_network(given: Any, tie: Tie = "wrong", problem: Problem | None = None) -> Network:
    """Turn a neuron, a text, a `Path` or a fitted classifier into a network.

    Text is parsed with this rule for ties. A classifier is made to fire on the `problem`'s class.
    """
    if isinstance(given, os.PathLike):
        given = decode(read_bytes(Path(given)))
    if estimators.is_estimator(given):
        return estimators.network_of(given, problem)
    if isinstance(given, Neuron):
        return Network((), given)
    return given if isinstance(given, Network) else Network.parse(given, tie)


def lift(
    problem: ProblemLike,
    features: Any = None,
    *after_y: str | Iterable[str],
    degree: int | None = None,
    kernel: Kernel | None = None,
    gamma: float | None = None,
    digits: int | None = None,
) -> Points:
    """Map a problem's rows to new features, in which it may become separable.

    Give the features as text, or take all monomials up to a `degree`, or use a `kernel`. With a
    kernel K, a row x has the feature K(x, r) for each row r, so the rows form the Gram matrix.

    Sums, products, quotients, powers, ``abs`` and ``relu`` stay exact. A value of ``gauss``,
    ``exp``, ``log``, ``sqrt``, ``sin``, ``cos``, ``tanh`` or ``sigmoid`` is rounded, and answers
    are then about the rounded values.

    Parameters
    ----------
    problem : ProblemLike
        A whole problem, such as ``"xor"`` or a `Points`, or the pair ``(X, y)``.
    features : str or iterable of str, optional
        Expressions in the inputs, such as ``"x1, x2, x1*x2"``. They replace the inputs, so list any
        input that should stay. They are parsed, never run.
    *after_y : str or list of str
        The features, in the call ``lift(X, y, features)``.
    degree : int, optional
        The highest degree of the monomials, or that of the polynomial kernel, which is 2 unless
        it is given.
    kernel : {"poly", "rbf"}, optional
        The polynomial kernel ``(1 + gamma x.r)^degree``, or the Gaussian ``exp(-gamma |x - r|^2)``.
    gamma : float, optional
        The kernel's scale. By default it is 1 for "poly", and for "rbf" 2 over the median squared
        distance between rows, to one significant digit.
    digits : int, optional
        The digits kept of a value that must be rounded: by default 6, or 15 decimals for "rbf".

    Returns
    -------
    Points
        The same rows and labels, with one input for each feature.

    Raises
    ------
    InputError
        If a feature is malformed, names an unknown input, or is undefined on a row.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> lifted = sep.lift((X, y), "x1, x2, x1*x2")
    >>> lifted.point(3)
    (1, 1, 1)
    >>> sep.solve(lifted).separable
    True
    >>> sep.lift(X, y, degree=2).inputs
    ('x1', 'x2', 'x1^2', 'x1*x2', 'x2^2')
    """
    if after_y:
        problem, features = (problem, features), after_y[0]
    elif features is not None and is_matrix(problem) and (degree is not None or kernel):
        problem, features = (problem, features), None
    return FeatureMap(features, degree, kernel, gamma, digits)(as_problem(problem))


def only_problem(problems: dict[str, Problem], how: str) -> Problem:
    """The only problem of a file. If it has several, the error says `how` to choose one."""
    if len(problems) > 1:
        raise InputError(
            f"the file has {len(problems)} outputs or classes ({listed(list(problems))}); "
            f"choose one with {how}"
        )
    return next(iter(problems.values()))
