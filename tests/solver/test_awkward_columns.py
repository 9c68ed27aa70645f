"""Data that defeats plain floats must not be left to exact pivoting, which is slow when wide."""

from random import Random

import numpy as np
import oracles
import pytest

import separability as sep
from separability.solver import point_proposals


def with_huge_cell(X):
    X[0, 0] = 1e20
    return X


SHAPES = {
    "a converted column": lambda X: np.column_stack([X, X[:, 0] * 1.8 + 32]),
    "a total": lambda X: np.column_stack([X, X.sum(axis=1)]),
    "proportions": lambda X: abs(X) / abs(X).sum(axis=1)[:, None],
    "low rank": lambda X: X[:, :4] @ X[:4],
    "a huge cell": with_huge_cell,
    "heavy tails": lambda X: np.exp(12 * X),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("spoilt", [False, True])
def test_decided_without_pivoting(monkeypatch, shape, spoilt):
    monkeypatch.delattr(point_proposals, "pivot")
    rng = np.random.default_rng(0)
    X = SHAPES[shape](rng.normal(size=(400, 12)))
    y = (X - np.median(X, axis=0)) @ rng.normal(size=X.shape[1]) > 0
    y ^= spoilt & (rng.random(400) < 0.2)
    result = sep.solve(sep.Points(X, y))
    assert result.separable != spoilt
    assert oracles.certified(result, X.tolist(), y.tolist())


def test_digits_beyond_floats():
    rng = Random(0)
    verdicts = set()
    for _ in range(60):
        d = rng.randint(6, 8)
        offsets = [rng.choice([0, 10**20, 10**45, 10**400]) for _ in range(d)]
        small = [[rng.randint(-2, 2) for _ in range(d)] for _ in range(rng.randint(3, 30))]
        X = [[v + far for v, far in zip(row, offsets, strict=True)] for row in small]
        y = [rng.random() < 0.5 for _ in X]
        result = sep.solve(sep.Points(X, y))
        assert result.separable == sep.solve(sep.Points(small, y), engine="z3").separable
        assert oracles.certified(result, X, y)
        verdicts.add(result.separable)
    assert verdicts == {True, False}


def test_a_long_float32_proof_that_fails_is_sought_again_in_the_decimals(monkeypatch):
    rng, searched, search = np.random.default_rng(0), [], point_proposals.search
    X, y = rng.normal(size=(600, 205)).astype(np.float32), rng.random(600) < 0.5
    monkeypatch.setattr(point_proposals, "is_enclosed", lambda *_: False)
    monkeypatch.setattr(
        point_proposals, "search", lambda x, *rest: searched.append(x) or search(x, *rest)
    )
    assert not sep.solve(X, y)
    assert searched[1][0].tolist() == pytest.approx([float(str(v)) for v in X[0]], rel=1e-14)
