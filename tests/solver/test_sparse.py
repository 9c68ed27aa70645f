"""Sparse matrices get the verdicts of the same numbers in full, and are never filled in."""

import tracemalloc

import numpy as np
import oracles
import pytest
from scipy import sparse

import separability as sep


@pytest.mark.parametrize("shape", [(12, 6), (40, 30), (60, 300), (400, 270)])
def test_sparse_and_full_agree(shape):
    rng, verdicts = np.random.default_rng(shape), set()
    for k in range(12):
        X = rng.choice([-1, 0.1, 1, 3], shape) * (rng.random(shape) < (1 + k % 4) / shape[1])
        y = rng.random(len(X)) < 0.5 if k % 2 else X @ rng.normal(size=shape[1]) > 0
        form = (sparse.csr_array, sparse.csc_matrix, sparse.coo_array)[k % 3]
        result = sep.solve(form(X), y)
        verdicts.add(result.separable)
        assert sep.verify(sep.Points(X, y), result.certificate)
        if not result.separable:
            assert oracles.cancels(result.proof.multipliers, X, y)
    assert verdicts == {True, False}


def test_repeated_entries_add_up():
    X = sparse.coo_array(([1, 1, 2], ([0, 0, 1], [0, 0, 0])), shape=(2, 3))
    assert not sep.solve(X, [0, 1])
    truths = sparse.csr_array((np.ones(3, bool), [0, 0, 0], [0, 2, 3, 3]), shape=(3, 10**6))
    assert not sep.solve(truths, [1, 0, 0])


def words(rows=1500, columns=60_000, length=20):
    rng = np.random.default_rng(0)
    places = np.arange(rows).repeat(length), rng.zipf(1.2, rows * length) % columns
    return sparse.csr_array((np.ones(rows * length), places), (rows, columns)), rng.random(
        rows
    ) < 0.5


def test_memory_follows_the_entries():
    X, y = words()
    between = sparse.vstack([2 * X[:2], X[[0]] + X[[1]], X[3:]]).tocsr()
    y[:3] = True, True, False
    tracemalloc.start()
    fitted, clashing = sep.solve(X, y), sep.solve(between, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.shape[0] * X.shape[1] / 2
    assert (
        (X @ np.array(fitted.neuron.weights, float) > float(fitted.neuron.threshold)) == y
    ).all()
    assert dict(clashing.proof.multipliers) == {0: 1, 1: 1, 2: 2}


def test_a_libsvm_file_too_wide_to_fill_in(file, run):
    lines = [f"{k % 2} {k + 1}:0.1 {5_000_000 - k}:2" for k in range(200)]
    path = file("\n".join([*lines, "1 1:0.1 5000000:2"]), "words.libsvm")
    assert sep.solve(path).proof.rows == [0, 200]
    run("solve", path, "--certificate", "proof.json")
    assert "verified" in run("verify", path, "proof.json").output
