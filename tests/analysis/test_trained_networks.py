from fractions import Fraction

import numpy as np
import oracles
import pytest

import separability as sep
from separability.analysis.smallest_network import decision_list_network
from separability.analysis.trained_networks import trained_networks
from separability.learners.layers import Layers, loss
from separability.support.budget import SECOND, Budget


def by_hand(network, X):
    def fires(unit, row):
        return sum(w * Fraction(v) for w, v in zip(unit.weights, row, strict=True)) > unit.threshold

    return [fires(network.output, [fires(u, row) for u in network.hidden]) for row in X.tolist()]


def majority_of_three_planes(n):
    X = np.array(oracles.cube(n), int)
    return X, ((X - 0.5) @ np.random.default_rng(1).normal(size=(n, 3)) > 0).sum(axis=1) > 1


def test_the_gradient_of_a_steep_batch_against_finite_differences():
    rng = np.random.default_rng(0)
    net, x, targets = Layers([2, 3, 2, 1], rng, (3,)), rng.normal(size=(7, 2)), np.eye(7, 1)
    net.slope = 2.5
    gradient = net.backward(net.forward(x), targets)
    for place, value in np.ndenumerate(net.parameters.copy()):
        ends = []
        for net.parameters[place] in (value + 1e-6, value - 1e-6, value):
            ends.append(loss(net.forward(x)[-1][place[0]], targets))
        assert gradient[place] == pytest.approx((ends[0] - ends[1]) / 2e-6, abs=1e-7)


def test_planted_units_are_found_with_small_weights_and_again():
    X, y = majority_of_three_planes(8)
    found, again = (sep.smallest_network(X, y, timeout=Budget(effort=SECOND)) for _ in range(2))
    assert found.hidden_units == 3 and found.network == again.network
    assert by_hand(found.network, X) == y.tolist()
    assert all(w == int(w) and abs(w) < 50 for u in found.network.hidden for w in u.weights)


def test_rows_outside_the_working_set_are_right_too():
    X = np.random.default_rng(2).uniform(-1, 1, size=(3000, 2)) * [1e6, 1e-3]
    y = (X[:, 0] > 1e5) & (X[:, 1] > -2e-4)
    network = next(trained_networks(sep.Points(X, y), 8, Budget()))
    assert by_hand(network, X) == y.tolist()


def test_training_ends_by_itself_and_never_beats_the_true_minimum():
    X = np.array(oracles.cube(3), int)
    y = X.sum(axis=1) % 2 == 1  # parity-3 needs three units
    networks = list(trained_networks(sep.Points(X, y), 6, Budget()))
    assert [len(network.hidden) for network in networks] == [4, 3]
    assert all(by_hand(network, X) == y.tolist() for network in networks)


@pytest.mark.parametrize("seed", range(4))
def test_a_decision_list_has_no_row_on_a_hyperplane(seed):
    rng = np.random.default_rng(seed)
    points = sep.Points(np.argwhere(np.ones((6, 6))), rng.integers(0, 2, 36))
    assert sep.verify(points, decision_list_network(points, 36, Budget()))
