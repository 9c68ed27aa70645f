"""Certificates on sparse points that are false in just one row or column."""

from fractions import Fraction

import numpy as np
import oracles
import pytest
from scipy import sparse

import separability as sep
from separability.arithmetic.sparse_matrix import SparseMatrix
from separability.checker.fast import wrong_rows

WIDTH = 2**17  # so that even three rows stay sparse


def spread(X, y, columns):
    """Sparse points that have the columns of X at these places, and 0 elsewhere."""
    few = sparse.coo_array(X)
    places = few.row, np.array(columns)[few.col]
    points = sep.Points(sparse.csr_array((few.data, places), shape=(len(X), WIDTH)), y)
    assert isinstance(points.matrix, SparseMatrix)
    return points


def spread_neuron(weights, threshold, tie, columns):
    everywhere = np.zeros(WIDTH, object)
    everywhere[columns] = weights
    return sep.Neuron(everywhere.tolist(), threshold, tie)


@pytest.mark.parametrize("columns", [[0, 1, 2], [5, 700, WIDTH - 1]])
def test_a_proof_must_cancel_in_every_column(columns):
    X, y = np.array([[9, 9, 9], [2, 0, 4], [0, 6, 2], [1, 3, 3]]), [True, False, False, True]
    proof = sep.Proof({3: 2, 1: 1, 2: 1})
    assert oracles.cancels(proof.multipliers, X, y) and sep.verify(spread(X, y, columns), proof)
    for row in proof.rows:
        for column in range(3):
            forged = X.copy()
            forged[row, column] += 1
            assert not oracles.cancels(proof.multipliers, forged, y)
            assert not sep.verify(spread(forged, y, columns), proof)


@pytest.mark.parametrize("tie", ["wrong", "fires", "silent"])
@pytest.mark.parametrize("threshold", [0, Fraction(1, 10**400), Fraction(-1, 10**400)])
@pytest.mark.parametrize("fires", [True, False])
def test_a_row_that_meets_no_weight_is_judged_by_the_threshold(tie, threshold, fires):
    """The threshold is too small for a float. One row is empty, and one meets a weight of 0."""
    X, y, columns = np.array([[1, 0], [0, 0], [0, 1]]), [True, fires, fires], [3, 8]
    neuron = spread_neuron([1], threshold, tie, columns[:1])
    right = (threshold < 0) == fires if threshold else tie == ("fires" if fires else "silent")
    assert wrong_rows(spread(X, y, columns), neuron).tolist() == ([] if right else [1, 2])


@pytest.mark.parametrize("threshold", [0, 1])
def test_every_doubtful_row_is_worked_out(threshold):
    """Each row is within rounding of the plane, so floats decide none of the 200."""
    rng, columns, weights = np.random.default_rng(0), [0, 4, 9, 50, WIDTH - 1], [1, 0, -1, 2, 1]
    X = rng.integers(1, 2**10, (200, 5)) * (rng.random((200, 5)) < 0.5)
    X[:, 0] += 2**56
    leads = rng.choice([-1, 1], 200)
    X[:, 2] += X @ weights - threshold - leads
    X[::7], leads[::7] = 0, -threshold
    y, neuron = leads > 0, spread_neuron(weights, threshold, "silent", columns)
    assert [oracles.dot(weights, x) > threshold for x in oracles.fractions(X)] == y.tolist()
    assert sep.verify(spread(X, y, columns), neuron)
    assert wrong_rows(spread(X, ~y, columns), neuron).tolist() == list(range(200))
    for row in (64, 128, 199):
        assert not sep.verify(spread(X, y ^ (np.arange(200) == row), columns), neuron)


def test_a_file_is_judged_by_its_digits_and_not_by_their_floats(file):
    """As floats, rows 1 and 2 are the same, and so are rows 3 and 4."""
    lines = ["0 2:7", "1 5:1e-400", "0", "1 9:1.00000000000000000001", "0 9:1", f"0 {WIDTH}:1"]
    points = sep.read(file("\n".join(lines), "rows.libsvm"))["1"]
    assert isinstance(points.matrix, SparseMatrix)
    assert not sep.verify(points, sep.Proof({1: 1, 2: 1}))
    assert not sep.verify(points, sep.Proof({3: 1, 4: 1}))
    assert wrong_rows(points, spread_neuron([1], 0, "silent", [4])).tolist() == [3]
    assert wrong_rows(points, spread_neuron([1], 1, "silent", [8])).tolist() == [1]
