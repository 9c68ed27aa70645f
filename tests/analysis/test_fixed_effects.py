"""Separation in designs with fixed effects, against a linear program; and forged mixtures."""

import numpy as np
import oracles
import pytest
from scipy import sparse
from scipy.optimize import linprog

import separability as sep
from separability.checker.enclosure import mixture_cancels


def separated_rows(X, y):
    """Those that some plane predicts, with no row on its wrong side."""
    a = np.column_stack([X, np.ones(len(X))]) * np.where(y, 1, -1)[:, None]
    rows, size = a.shape
    cost, bounds = np.r_[np.zeros(size), -np.ones(rows)], [(None, None)] * size + [(0, 1)] * rows
    slack = linprog(cost, np.hstack([-a, np.eye(rows)]), np.zeros(rows), bounds=bounds).x[size:]
    return np.flatnonzero(slack > 0.5).tolist()


def design(seed):
    """One to three factors, some covariates, and at times one that the first factor explains."""
    rng, rows = np.random.default_rng(seed), 160
    factors = [rng.integers(0, levels, rows) for levels in (24, 12, 8)[: 1 + seed % 3]]
    columns = [rng.normal(size=(rows, seed % 4)), *(f[:, None] == np.unique(f) for f in factors)]
    columns += [rng.normal(size=(24, 1))[factors[0]]] * (seed % 5 == 0)
    y = rng.random(rows) < 0.4
    if seed % 2 and len(factors) > 1:  # a difference of effects separates, and no single column
        first, second = factors[0] < 4, factors[1] < 3
        y = np.where(first == second, y, first)
    return np.hstack(columns).astype(float), y


@pytest.mark.parametrize("seed", range(24))
def test_the_separated_rows_are_those_of_a_linear_program(seed):
    X, y = design(seed)
    found = sep.separation(sparse.csr_array(X), y)
    assert found.rows == separated_rows(X, y) and not found.up_to_rounding
    assert sep.verify(found.problem, found)
    assert all(oracles.cancels(proof.multipliers, X, y) for proof in found.proofs[:1])
    rest = np.delete(X, found.rows, axis=0)
    kept = rest[:, [int(name[1:]) - 1 for name in found.estimable]]
    ranks = [np.linalg.matrix_rank(np.column_stack([x, np.ones(len(x))])) for x in (kept, rest)]
    assert ranks == [kept.shape[1] + 1] * 2


def test_a_large_panel_is_proved_without_filling_it_in(monkeypatch):
    rng, unit = np.random.default_rng(0), np.arange(3000).repeat(6)
    effects = sparse.csr_array((np.ones(len(unit)), (np.arange(len(unit)), unit)))
    X, y = sparse.hstack([rng.normal(size=(len(unit), 2)), effects]), rng.random(len(unit)) < 0.4
    monkeypatch.setattr("separability.support.limits.CELLS", 10**5)
    found = sep.separation(X, y)
    assert found.rows == np.flatnonzero(np.isin(np.bincount(unit, y), (0, 6))[unit]).tolist()
    assert sep.verify(found.problem, found)


def accepts(x, generators, y=(True, False, True, False)):
    points = sep.Points(np.column_stack([[1, 1, 0, 0], x]), y)
    return mixture_cancels(points, range(4), np.array(generators, float).T)


def test_a_mixture_is_accepted_just_when_its_multipliers_are_positive():
    """Two units of two rows: the differences of x must have opposite signs."""
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(200):
        x = rng.normal(size=4)
        verdicts.append(accepts(x, [[9, 9, 9, 9], [1, 1, 0, 0]]))
        share = (x[2] - x[3]) / (x[1] - x[0])  # of the first unit's multiplier to the second's
        assert verdicts[-1] == (0 < share < 1.996) or 1.996 <= share < 2
    assert 30 < sum(verdicts) < 100


@pytest.mark.parametrize(
    ("x", "generators"),
    [
        ([0.5, 0.25, 0.25, 0.5], [[9, 8, 9, 9], [1, 1, 0, 0]]),
        ([0.5, 0.25, 0.25, 0.5], [[9, 9, 9, 9], [1, 0, 0, 0]]),
        ([0.5, 0.25, 0.25, 0.5], [[9.5, 9.5, 9, 9], [1, 1, 0, 0]]),
        ([0.5, 0.25, 0.25, 0.5], [[-9, -9, -9, -9], [1, 1, 0, 0]]),
        ([0.5, 0.25, 0.25, 0.5], [[9, 9, 9, 9], [0, 0, 0, 0]]),
        ([0.5, 0.25, 0.25, 0.5], [[9, 9, 9, 9], [1, 1, 0, np.nan]]),
        ([0.5, 0.5, 0.25, 0.5], [[9, 9, 9, 9], [1, 1, 0, 0]]),
        ([0.1, 0.1, 1e-30, 0], [[9, 9, 9, 9]]),  # which floats would add up to 0
        ([2.0**60, 2.0**60, 1, 0], [[9, 9, 9, 9]]),
        ([1, 0, 0, 1], [[0, 0, 0, 0]]),
    ],
)
def test_forged_mixtures(x, generators):
    assert accepts([0.5, 0.25, 0.25, 0.5], [[9, 9, 9, 9], [1, 1, 0, 0]])
    assert accepts([1, 0, 0, 1], [[9, 9, 9, 9]]) and not accepts(x, generators)
