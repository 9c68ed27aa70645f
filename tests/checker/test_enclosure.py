"""Multipliers that floats prove positive really are, and they wait until they are asked for."""

import pickle

import numpy as np
import oracles
import pytest
import sympy

import separability as sep
from separability.certificates import as_json
from separability.checker import reference
from separability.checker.enclosure import rows_cancel


def have_positive_multipliers(X, y):
    rows = [
        [v if fires else -v for v in (*x, 1)]
        for x, fires in zip(oracles.fractions(X), y, strict=True)
    ]
    kernel = sympy.Matrix(rows).T.nullspace()
    return len(kernel) == 1 and all(v * kernel[0][0] > 0 for v in kernel[0])


def simplex_and_point(rng, d, share, flatness, kind):
    """The point has this share of the first corner, so it is inside when that is positive."""
    corners = rng.normal(size=(d + 1, d))
    corners[:, -1] = corners[:, 0] + flatness * corners[:, -1]
    shares = rng.dirichlet(np.ones(d)) * (1 - share)
    X = np.vstack([[share, *shares] @ corners, corners])
    return X.astype(kind), np.arange(d + 2) == 0


@pytest.mark.parametrize("kind", [np.float64, np.float32, np.float16])
def test_nothing_false_is_accepted_on_nearly_singular_systems(kind):
    rng, accepted, false = np.random.default_rng(0), 0, 0
    digits = np.finfo(kind).precision + 3
    for _ in range(250):
        d, share = rng.integers(2, 5), rng.choice([-1, 0, 1]) * 10 ** -rng.uniform(0.5, digits)
        X, y = simplex_and_point(rng, d, share, 10 ** -rng.uniform(0, digits), kind)
        claimed = rows_cancel(sep.Points(X, y), range(d + 2), [1] + [0] * (d + 1))
        true = have_positive_multipliers(X, y)
        assert true or not claimed
        accepted, false = accepted + claimed, false + (not true)
    assert accepted > 5 and false > 50


@pytest.mark.parametrize("scale", [1e-320, 1e-300, 1e300, 1e308])
def test_nothing_false_is_accepted_at_the_ends_of_the_floats(scale):
    rng = np.random.default_rng(1)
    for _ in range(40):
        X, y = simplex_and_point(rng, 2, rng.choice([-1e-3, 0, 1e-3]), 1, float)
        X = X / abs(X).max() * scale
        assert have_positive_multipliers(X, y) or not rows_cancel(
            sep.Points(X, y), range(4), [1, 0, 0, 0]
        )


@pytest.fixture(scope="module")
def clash():
    rng = np.random.default_rng(2)
    return rng.normal(size=(120, 30)), rng.random(120) < 0.5


def test_forged_rows_are_rejected(clash):
    X, y = clash
    points, proof = sep.Points(X, y), sep.solve(X, y).proof
    rows, fixed = proof.rows, [1] + [0] * 31
    assert rows_cancel(points, rows, fixed)
    for forged in (
        [*rows[:-1], rows[1]],
        [*rows[:-1], 120],
        [*rows[:-1], rows[-1] - 120],
        rows[:-1],
    ):
        assert not rows_cancel(points, forged, fixed)
    for forged in ([-1] + [0] * 31, [0] * 32, [1, 1] + [0] * 30, [0.5] + [0] * 31):
        assert not rows_cancel(points, rows, forged)
    for row in rows:
        assert not sep.verify(sep.Points(X, y ^ (np.arange(120) == row)), proof)
    assert not sep.verify(sep.Points(X, X[:, 0] > 0), proof)


def test_multipliers_wait_and_are_then_exact(clash):
    X, y = clash
    result = sep.solve(X, y)
    assert len(repr(result) + str(result) + str(result.proof.multipliers)) < 1000
    assert "values" not in vars(result.proof.multipliers.pending)
    assert pickle.loads(pickle.dumps(result)).proof == result.proof
    assert oracles.cancels(result.proof.multipliers, X, y)
    rows = dict(enumerate(zip(oracles.fractions(X), y.tolist(), strict=True)))
    assert reference.holds(rows, as_json("", result.proof))
