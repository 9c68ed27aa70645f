"""Polynomials of rising degree and runs of backpropagation, stored for the page to draw."""

from collections.abc import Iterable

import numpy as np

from separability.analysis.comparison import Comparison, Fit, compare, misclassified
from separability.arithmetic.numbers import Array, Number, exact, show
from separability.arithmetic.signs import scaled
from separability.laboratory.remembering import remembered
from separability.learners.polynomial import Polynomial
from separability.learners.rules.mlp import MLP
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.reports.embedding import Json
from separability.support.budget import SECOND, Budget
from separability.support.errors import InputError, Undecided

WIDTHS = (2, 3, 8)  # hidden spaces that are a plane, a cube, and roomy enough to overfit
_TOP_DEGREE = {2: 9, 3: 6}  # by the number of inputs: 55 and 84 weights
_EFFORT = 30 * SECOND  # of a comparison; a limit by the clock would not repeat
_DIGITS = 5  # of a network's weights, which moves no boundary by as much as a pixel


@remembered
def fits(problem: Problem) -> Json | None:
    """Return what `compare` finds, or None if there is one class, or floats cannot hold the rows.

    Which rows are misclassified is decided here. The page needs weights only to draw.
    """
    top = problem.dimension if problem.is_boolean else _TOP_DEGREE[problem.dimension]
    try:
        found = compare(
            problem, degrees=range(1, top + 1), hidden=WIDTHS, timeout=Budget(effort=_EFFORT)
        )
    except InputError, Undecided:
        return None
    return {
        "heldOut": _held_out(found),
        "polynomials": [_polynomial(fit, problem.points) for fit in found.fits if fit.degree],
        "networks": [_run(fit.run, problem.points) for fit in found.fits if fit.hidden],
    }


def _held_out(found: Comparison) -> list[int]:
    """Return the places of the held-out rows."""
    return [int(place) for place in found.problem.rows.searchsorted(found.test_rows)]


def _polynomial(fit: Fit, points: Points) -> Json:
    """Return a polynomial's terms, each a coefficient and the inputs that it multiplies."""
    model = fit.model
    assert isinstance(model, Polynomial)
    terms = zip(scaled(model.neuron.plane).tolist(), [*model.monomials, ()], strict=True)
    return {
        **_standardising(model.centre, model.spread),
        "terms": [[coefficient, *monomial] for coefficient, monomial in terms],
        "separable": fit.separable,
        "wrong": _wrong(model, points),
    }


def _run(run: list[MLP], points: Points) -> Json:
    """Return the snapshots of a network with one hidden layer."""
    snapshots = [
        {
            "epoch": mlp.steps,
            "units": [unit for layer in mlp.net.layers for unit in _units(*layer)],
            # Floats suffice on the way, and the end is counted exactly, as `compare` counts it.
            "wrong": _wrong(mlp, points) if mlp is run[-1] else _wrong_in_floats(mlp, points),
        }
        for mlp in run
    ]
    return {**_standardising(run[0].centre, run[0].spread), "snapshots": snapshots}


def _units(weights: Array, biases: Array) -> list[list[float]]:
    """Return each unit of a layer as its weights, and last its bias."""
    return [[float(f"{w:.{_DIGITS}g}") for w in unit] for unit in np.vstack([weights, biases]).T]


def _standardising(centre: Iterable[Number | float], spread: Iterable[Number | float]) -> Json:
    """Return what is taken from each input, and what it is then divided by, as exact text."""
    return {"centre": [show(exact(c)) for c in centre], "spread": [show(exact(s)) for s in spread]}


def _wrong(model: Polynomial | MLP, points: Points) -> list[int]:
    """Return the places of the rows that a classifier gets wrong."""
    return [int(place) for place in np.flatnonzero(misclassified(model, points))]


def _wrong_in_floats(mlp: MLP, points: Points) -> list[int]:
    fires = mlp.outputs(points.matrix)[:, 0] > 0.5
    return [int(place) for place in np.flatnonzero(fires != points.fires)]
