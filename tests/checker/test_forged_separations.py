"""Proofs pin a row only if every plane with no row on its wrong side passes through it."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import oracles
import pytest

import separability as sep
from separability import Points, Proof
from separability.checker.separation_evidence import are_in_overlap, predicted_by
from separability.model.proof import LazyMultipliers, Pending


def claims_overlap(points, proofs):
    nothing = {"rows": [], "direction": (0,) * points.dimension, "intercept": 0}
    claim = replace(sep.separation(points), kind="overlap", proofs=tuple(proofs), **nothing)
    return sep.verify(points, claim)


def enclosed(rows):
    """A proof that only the enclosure can accept, since the multipliers behind it are 0."""
    return Proof(
        LazyMultipliers(rows, Pending(lambda: [0] * len(rows)), [1] + [0] * (len(rows) - 1))
    )


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("first", [Proof({0: 2, 1: 1, 2: 1}), enclosed([0, 1, 2])])
def test_a_row_off_the_proofs_line_is_not_pinned(order, first):
    """The first three rows overlap on one axis. A plane predicts the last, which is off it."""
    y = [True, False, False, True]
    line = [[2, 0, 0], [1, 0, 0], [3, 0, 0]]
    assert claims_overlap(Points(np.array([*line, [7, 0, 0]])[:, order], y), [first])
    for last in ([7, 1, 0], [7, -1, 0], [0, 0, 1], [0, 1, -1], [0, -1, -1]):
        assert not claims_overlap(Points(np.array([*line, last])[:, order], y), [first])


STEPS = [[0, 0, 0], [0, 0, 0], [1, 0, 0], [-2, 0, 0], [5, 1, 0], [3, -1, 0]]
FIRES = [False, True, True, True, True, True]
CHAIN = [Proof({0: 1, 1: 1}), Proof({2: 2, 3: 1}), Proof({4: 1, 5: 1})]


def test_each_proof_rests_on_those_before_it():
    points = Points(STEPS, FIRES)
    assert claims_overlap(points, CHAIN)
    for length in range(4):
        for proofs in permutations(CHAIN, length):
            assert claims_overlap(points, proofs) == (list(proofs) == CHAIN)


@pytest.mark.parametrize("last", [Proof({5: 1, 4: 1}), Proof({4: 1, 5: -1}), Proof({4: 0, 5: 0})])
def test_a_later_proof_must_vanish_on_every_plane_that_is_left(last):
    X = [*STEPS[:5], [3, 1, 0]]
    assert [oracles.dot([0, 1, 0], x) for x in X] == [0, 0, 0, 0, 1, 1]  # so it predicts two rows
    assert not claims_overlap(Points(X, FIRES), [*CHAIN[:2], last])


def test_without_proofs_no_row_is_pinned():
    points = Points(STEPS, FIRES)
    assert are_in_overlap(points, np.arange(0), []) and not are_in_overlap(points, np.arange(1), [])


@pytest.mark.parametrize("plane", [[0, 0], [0, 0, 0, 0], [1, 0], [1, 0, 0, 0], [1.0, 0, 0]])
def test_a_malformed_plane_predicts_nothing(plane):
    points = Points([[1, 0], [0, 0], [-1, 0]], [True, True, False])
    assert predicted_by(points, [1, 0, 0]).tolist() == [True, False, True]
    assert predicted_by(points, plane) is None


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_vanishing_on_some_of_the_planes_is_not_enough(order):
    """The last two rows cancel in every column but one, which predicts them both."""
    X = np.array([[0, 0, 0], [0, 0, 0], [1, 0, 1], [-1, 0, 1]])[:, order]
    assert not claims_overlap(Points(X, FIRES[:4]), [CHAIN[0], Proof({2: 1, 3: 1})])
    assert not are_in_overlap(Points(X, FIRES[:4]), np.arange(0), [CHAIN[0], Proof({2: 1, 3: 1})])
