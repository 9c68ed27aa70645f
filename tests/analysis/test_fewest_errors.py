"""The least 0-1 loss, against a search of every set of rows to give up."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import oracles
import pytest
from scipy import sparse

import separability as sep
from separability.analysis.zero_one import search, sweep


def brute_force(X, y):
    """By the verdict alone, which other tests hold to an independent oracle."""
    subsets = (rows for size in range(len(y)) for rows in combinations(range(len(y)), size))
    return len(next(r for r in subsets if sep.solve(np.delete(X, r, axis=0), np.delete(y, r))))


def small_sets(seed, count, inputs):
    """Few values make repeated and collinear rows. Thirds make ties that rounding just breaks."""
    rng = np.random.default_rng(seed)
    for k in range(count):
        X = rng.integers(0, rng.integers(2, 5), (rng.integers(4, 11), rng.choice(inputs)))
        X = [X, X / 3 + 0.1, X * 10**9 + rng.integers(0, 2, X.shape), rng.normal(size=X.shape)]
        yield X[k % 4], rng.random(len(X[0])) < 0.5


def test_the_sweep_finds_the_minimum():
    minima = []
    for X, y in small_sets(0, 160, [1, 2, 3, 4]):
        found = sep.fewest_errors(X, y)
        assert found.proved and len(found.rows) == brute_force(X, y), (X, y)
        kept = np.delete(np.arange(len(y)), found.rows)
        assert oracles.separates(found.neuron, X[kept], y[kept])
        minima.append(found.at_least)
    assert max(minima) >= 3


@pytest.mark.parametrize("method", ["weighted proofs", "z3"])
def test_the_other_methods_find_it_too(monkeypatch, method):
    monkeypatch.setattr(sweep, "_MOST_INPUTS", 0)
    if method == "z3":
        monkeypatch.setattr(search, "disjoint_subsets", lambda *_: ())
        monkeypatch.setattr(search, "_PACKED_ROWS", 0)
    methods = set()
    for X, y in small_sets(1, 30, [1, 2, 3]):
        found = sep.fewest_errors(X, y)
        assert found.proved and len(found.rows) == brute_force(X, y), (X, y)
        methods.add(found.method)
    assert method in methods


def test_on_more_rows_the_bounds_enclose_the_sweeps_minimum(monkeypatch):
    rng = np.random.default_rng(2)
    X = rng.normal(size=(120, 2))
    y = X[:, 0] + rng.normal(size=120) > 0
    least = sep.fewest_errors(X, y)
    monkeypatch.setattr(sweep, "_MOST_INPUTS", 0)
    monkeypatch.setattr(search, "_HITTING_ERRORS", 0)
    found = sep.fewest_errors(X, y)
    assert 0.8 * least.at_least < found.at_least <= least.at_least == len(found.rows)
    assert found == sep.fewest_errors(X, y) and sep.verify(X, y, found)


def test_empty_columns_change_nothing():
    X, y = np.array(oracles.cube(3), int), np.array([0, 1, 1, 0, 1, 0, 0, 1])
    wide = sparse.hstack([sparse.csr_array((len(y), 50_000)), sparse.csr_array(X)])
    assert sep.fewest_errors(wide, y).at_least == brute_force(X, y) > 0


TWO_CLASHES = sep.Points([[0] * 5, [0] * 5, [1] * 5, [1] * 5, [2] * 5], [0, 1, 0, 1, 1])
FIRST, SECOND, HALF = sep.Proof({0: 1, 1: 1}), sep.Proof({2: 1, 3: 1}), Fraction(1, 2)


@pytest.mark.parametrize(
    "changes",
    [
        {"proofs": [(FIRST, 1)]},
        {"proofs": [(FIRST, 1), (FIRST, 1)]},
        {"proofs": [(FIRST, 3), (FIRST, -2), (SECOND, 1)]},
        {"proofs": [(FIRST, 1.0), (SECOND, 1.0)]},
        {"proofs": [(FIRST, 1), (sep.Proof({2: 1, 4: 1}), 1)]},
        {"proofs": [(FIRST, HALF), (SECOND, HALF)]},
        {"proofs": [], "method": "guess"},
        {"rows": [0]},
        {"at_least": 3, "method": "sweep"},
        {"neuron": sep.Neuron([1], 0)},
    ],
)
def test_forged_bounds(changes):
    found = replace(sep.fewest_errors(TWO_CLASHES), proofs=[(FIRST, 1), (SECOND, HALF)])
    assert sep.verify(TWO_CLASHES, found) and found.at_least == 2
    assert not sep.verify(TWO_CLASHES, replace(found, **changes))


def test_habermans_published_minimum(data):
    found = sep.fewest_errors(data / "sets/haberman.csv")
    assert (len(found.rows), found.proved) == (66, True)
