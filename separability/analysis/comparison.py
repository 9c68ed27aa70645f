"""`compare`: classifiers of growing capacity, with their errors on training and held-out rows."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import comb
from numbers import Real
from typing import Any

import numpy as np

from separability.analysis.conflicts import same_point_twice
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.checker.claims import Claim
from separability.checker.degree_evidence import is_one_point_twice, rules_out
from separability.learners.descent import training_run
from separability.learners.polynomial import Polynomial, fit_polynomial
from separability.learners.rules.mlp import MLP, hidden_widths
from separability.learners.setting_up import generator
from separability.model.answer import as_labels
from separability.model.neuron import Neuron, rows_of
from separability.model.nonlinear.feature_maps import checked_degree, monomials_up_to
from separability.model.problems.points import Points, detached
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import KernelLifted
from separability.model.proof import Proof
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.solver.verdict import decide
from separability.support.budget import SEARCH_SECONDS, Budget, Timeout
from separability.support.errors import InputError, Undecided, quoted
from separability.support.showing import Displayable, report_of
from separability.support.validation import in_order

DEGREES = (1, 3, 9)  # too few, about right and too many, for the built-in moons
_HELD_OUT = 0.3
FEWEST_TO_SPLIT = 20  # rows; errors on a handful of held-out rows would be mere chance
_LARGEST = 1e150  # input; standardising squares it
_MOST_BY_DEFAULT = 600  # monomials; with more, a verdict can take many seconds
MOST_FITS = 12  # panels that one figure has room for


@dataclass(frozen=True)
class Fit:
    """One classifier of a `Comparison`: a polynomial of some degree, or a network.

    Parameters
    ----------
    problem : Problem
        All the rows, both training and held out.
    degree : int or None
        The polynomial's degree, or None for a network.
    hidden : tuple of int
        The size of each hidden layer. A polynomial has none.
    train_errors, test_errors : int
        How many training rows and held-out rows it misclassifies, counted exactly.
    separable : bool or None
        Whether some classifier of this form is right on every training row. It is None if that
        is undecided: training alone cannot show that no network would do.
    proof : Proof or None
        Where `separable` is False, the Farkas certificate, on the problem's own row numbers.
    model : object
        The fitted polynomial, or the trained `MLP`.
    run : list of MLP
        Snapshots of a network's training, from its random start to `model`.

    Attributes
    ----------
    name : str
        Such as "degree 3", or "2-8-1" for a network's layers.
    parameters : int
        The number of weights and biases.

    Examples
    --------
    >>> import separability as sep
    >>> line, conic = sep.compare("xor", degrees=[1, 2]).fits
    >>> line.separable, conic.separable, conic.train_errors
    (False, True, 0)
    """

    problem: Problem = field(repr=False, compare=False)
    degree: int | None
    hidden: tuple[int, ...]
    train_errors: int
    test_errors: int
    separable: bool | None
    proof: Proof | None = field(repr=False)
    model: Polynomial | MLP = field(repr=False, compare=False)
    run: list[MLP] = field(repr=False, compare=False)

    @property
    def name(self) -> str:
        layers = (self.problem.dimension, *self.hidden, 1)
        return f"degree {self.degree}" if self.degree else "-".join(map(str, layers))

    @property
    def parameters(self) -> int:
        if isinstance(self.model, Polynomial):
            return len(self.model.monomials) + 1
        return self.model.net.parameters.size

    def predict(self, X: Any) -> Array:
        """Predict the class of each row.

        Parameters
        ----------
        X : array-like
            The rows, with a column for each input.

        Returns
        -------
        numpy.ndarray
            A label for each row.
        """
        return as_labels(self.problem, _signs(self.model, rows_of(X, self.problem.inputs)) > 0)


@dataclass(frozen=True, repr=False)
class Comparison(Claim, Displayable):
    """Classifiers of several capacities on the same data, as `compare` returns them.

    Print it for a table, or give it to `plot` for the figure.

    Parameters
    ----------
    problem : Problem
        All the rows.
    test_rows : list of int
        The rows that were held out, numbered from 0.
    fits : list of Fit
        The classifiers, in the order in which they were asked for.

    Attributes
    ----------
    train, test : Points
        The training rows and the held-out rows.

    Examples
    --------
    >>> import separability as sep
    >>> found = sep.compare("moons", degrees=[1, 3])
    >>> len(found.train), len(found.test)
    (70, 30)
    """

    problem: Problem
    test_rows: list[int]
    fits: list[Fit]

    @property
    def train(self) -> Points:
        return self.problem.take(np.setdiff1d(self.problem.rows, self.test_rows))

    @property
    def test(self) -> Points:
        return self.problem.take(np.array(self.test_rows, np.intp))

    def holds_for(self, subject: Problem) -> bool:
        """Count the errors again and check the proofs, with no solver, as `verify` does.

        Parameters
        ----------
        subject : Problem
            The labelled rows to check it against.

        Returns
        -------
        bool
            Whether every count and every verdict is right for those rows.
        """
        if subject.dimension != self.problem.dimension:
            return False
        is_held = np.isin(subject.rows, self.test_rows)
        return is_held.sum() == len(self.test_rows) and all(
            _errors(fit.model, subject.points, is_held) == (fit.train_errors, fit.test_errors)
            and self._has_evidence(subject, fit)
            for fit in self.fits
        )

    def _has_evidence(self, subject: Problem, fit: Fit) -> bool:
        if isinstance(fit.model, Polynomial):
            has_form = max(map(len, fit.model.monomials), default=0) <= (fit.degree or 0)
        else:
            has_form = fit.model.hidden == fit.hidden
        if not has_form or bool(fit.degree) == bool(fit.hidden):
            return False
        if fit.separable is not False:
            return not (fit.separable and fit.train_errors)
        if fit.proof is None or set(fit.proof.rows) & set(self.test_rows):
            return False
        if fit.degree or _is_linear(fit.hidden):
            return rules_out(subject, fit.proof, fit.degree or 1)
        return is_one_point_twice(subject, fit.proof)

    def __str__(self) -> str:
        return str(report_of(self))

    def __repr__(self) -> str:
        errors = "; ".join(f"{f.name}: {f.train_errors} and {f.test_errors}" for f in self.fits)
        return f"<Comparison of training and held-out errors, {errors}>"


def compare(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    degrees: Iterable[int] | None = None,
    hidden: Iterable[int | Sequence[int]] | None = None,
    test: float | None = None,
    seed: int = 0,
    timeout: Timeout = SEARCH_SECONDS,
) -> Comparison:
    """Fit classifiers of growing capacity, to show underfitting and overfitting.

    Some rows of each class are held out. A polynomial is fitted to the others by logistic
    regression with no penalty, and the solver decides whether any of its degree is right on them
    all. If one is, the fit is such a polynomial. A network has tanh units, and is the best of six
    runs of backpropagation with Adam.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"moons"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    degrees : list of int, optional
        The polynomials' degrees. Without these or `hidden`, they are 1, 3 and 9; for a truth
        table or more than three inputs, they are as many of 1, 2 and 3 as are useful and quick.
    hidden : list, optional
        For each network, the size of its hidden layer, or a tuple of sizes for several layers.
    test : float, optional
        The share of rows to hold out. The default is 0.3, or 0 with fewer than 20 rows.
    seed : int, default 0
        Fixes the held-out rows and the networks' first weights.
    timeout : float or None, default 30
        The most seconds to spend. A verdict that is not reached in time is None.

    Returns
    -------
    Comparison
        The `fits`, each with its `name`, `train_errors`, `test_errors`, and whether the training
        rows are `separable` at that capacity, with a `proof` if they are not.

    Raises
    ------
    InputError
        If an argument is out of range, or the training rows lack a class.
    Undecided
        If time runs out before every classifier is fitted.

    Examples
    --------
    >>> import separability as sep
    >>> found = sep.compare("moons", degrees=[1, 9])
    >>> [(fit.name, fit.separable) for fit in found.fits]
    [('degree 1', False), ('degree 9', True)]
    """
    with Budget.of(timeout) as budget:
        problem = detached(as_problem(problem, y))
        if not float(abs(problem.points.matrix.values).max(initial=0)) < _LARGEST:
            raise InputError(f"models are fitted in floats, so scale the inputs below {_LARGEST:g}")
        if isinstance(problem, KernelLifted):
            raise InputError("a kernel's features are built on every row, so none can be held out")
        forms = _forms(problem, degrees, hidden)
        is_held = _held_out(problem.points.fires, test, seed)
        train = problem.points.take(np.flatnonzero(~is_held))
        train.is_boolean, train.labels = problem.is_boolean, problem.points.labels
        fits = []
        for degree, layers in forms:
            run = [] if degree else training_run(train, layers, seed, budget)
            model = fit_polynomial(train, degree, budget) if degree else run[-1]
            errors = _errors(model, problem.points, is_held)
            fits.append(Fit(problem, degree, layers, *errors, None, None, model, run))
        for k, fit in enumerate(fits):
            with suppress(Undecided):
                fits[k] = _with_verdict(fit, train, is_held, budget)
        return Comparison(problem, problem.rows[is_held].tolist(), fits)


def _default_degrees(problem: Problem) -> list[int]:
    """The usual degrees; or the lowest few, for a truth table or where the monomials are many."""
    d = problem.dimension
    top = min(d, 3) if problem.is_boolean else max(DEGREES)  # a table's degree is at most d
    quick = [k for k in range(1, top + 1) if comb(d + k, k) <= _MOST_BY_DEFAULT]
    return list(DEGREES) if max(DEGREES) in quick else quick[:3] or [1]


def _forms(problem: Problem, degrees: Any, hidden: Any) -> list[tuple[int | None, tuple[int, ...]]]:
    """The degree or the hidden layers of each classifier that is asked for."""
    if degrees is None and hidden is None:
        degrees = _default_degrees(problem)
    forms: list[tuple[int | None, tuple[int, ...]]] = []
    for degree in () if degrees is None else in_order(degrees, "degrees"):
        monomials_up_to(problem, degree := checked_degree(degree))  # to refuse too many at once
        forms.append((degree, ()))
    for layers in () if hidden is None else in_order(hidden, "hidden"):
        if not (widths := hidden_widths(layers, problem.dimension)):
            raise InputError("a network needs a hidden layer; for none, give the degree 1")
        forms.append((None, tuple(widths)))
    if len(set(forms)) < len(forms):
        raise InputError("a model is listed twice; two layers are (4, 4), or 4-4 on the command")
    if not 0 < len(forms) <= MOST_FITS:
        raise InputError(f"give 1 to {MOST_FITS} degrees or networks to compare")
    return forms


def _held_out(fires: Array, share: object, seed: int) -> Array:
    """A mask of random rows, with that share of each class, though never the whole of one."""
    if fires.all() or not fires.any():
        raise InputError("there is only one class, so there is nothing to learn")
    if share is None:
        share = _HELD_OUT * (len(fires) >= FEWEST_TO_SPLIT)
    if not isinstance(share, Real) or not 0 <= float(share) < 1:
        raise InputError(f"the share to hold out is {quoted(share)}; give one such as 0.3, below 1")
    rng, is_held = generator(seed), np.zeros(len(fires), bool)
    for rows in (np.flatnonzero(fires), np.flatnonzero(~fires)):
        count = min(round(float(share) * len(rows)), len(rows) - 1)
        is_held[rng.permutation(rows)[:count]] = True
    return is_held


def _signs(model: Polynomial | MLP, matrix: Matrix) -> Array:
    """The exact side of the decision boundary on which each row lies."""
    if isinstance(model, Polynomial):
        return model.signs(matrix)
    network = model.network
    return network.evaluation(matrix, [network.outputs[0]]).sides[network.outputs[0]]


def misclassified(model: Polynomial | MLP, points: Points) -> Array:
    """A mask of the rows whose class is not predicted. On the boundary, a model does not fire."""
    return np.asarray((_signs(model, points.matrix) > 0) != points.fires)


def _errors(model: Polynomial | MLP, points: Points, is_held: Array) -> tuple[int, int]:
    """How many training rows, and how many held-out rows, are misclassified."""
    wrong = misclassified(model, points)
    return int(wrong[~is_held].sum()), int(wrong[is_held].sum())


def _is_linear(hidden: tuple[int, ...]) -> bool:
    """Whether every layer has one unit. Each is then monotone, and so the boundary is a plane."""
    return set(hidden) == {1}


def _with_verdict(fit: Fit, train: Points, is_held: Array, budget: Budget) -> Fit:
    """The fit, with whether its form can be right on every training row, where that is known."""
    if not fit.train_errors:
        return replace(fit, separable=True)
    model, problem = fit.model, fit.problem
    verdict: Neuron | Proof | None
    if isinstance(model, Polynomial):
        verdict = decide(model.lifted(train), budget)
        if isinstance(verdict, Neuron):
            model = replace(model, neuron=verdict)
            wrong, missed = _errors(model, problem.points, is_held)
            return replace(fit, model=model, train_errors=wrong, test_errors=missed, separable=True)
    elif _is_linear(fit.hidden):
        verdict = decide(train, budget)
    else:
        verdict = same_point_twice(train, train.matrix.compact_integers()[0])
    if not isinstance(verdict, Proof):
        return fit
    return replace(fit, separable=False, proof=verdict.by_number(problem.rows[~is_held]))
