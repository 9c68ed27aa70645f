import numpy as np
import oracles
import pytest

import separability as sep
from separability.learners.layers import Layers, loss


@pytest.mark.parametrize("sizes", [[3, 1], [2, 4, 1], [3, 5, 4, 2]])
def test_the_gradient_against_finite_differences(sizes):
    rng = np.random.default_rng(0)
    net, x, targets = (
        Layers(sizes, rng),
        rng.normal(size=(7, sizes[0])),
        rng.integers(2, size=(7, sizes[-1])),
    )
    gradient = net.backward(net.forward(x), targets)
    for k, value in enumerate(net.parameters.copy()):
        ends = []
        for net.parameters[k] in (value + 1e-6, value - 1e-6, value):
            ends.append(loss(net.forward(x)[-1], targets))
        assert gradient[k] == pytest.approx((ends[0] - ends[1]) / 2e-6, abs=1e-7)


@pytest.mark.parametrize(
    ("name", "seeds"),
    [("xor", 100), ("10000010", 100), *((f"parity-{n}", 10) for n in range(3, 7))],
)
def test_the_default_never_gets_stuck(name, seeds):
    X, y = oracles.rows_of(str(sep.solve(name).problem))
    for seed in range(seeds):
        mlp = sep.train_mlp(name, seed=seed)
        assert mlp.converged and mlp.predict(X).tolist() == y


def test_given_layers_are_kept_and_seeds_repeat():
    runs = [sep.train_mlp("xor", hidden=2, seed=seed) for seed in range(12)]
    assert all(run.converged and run.hidden == (2,) for run in runs)
    assert any(run.attempts > 1 for run in runs)
    deep = sep.train_mlp("parity-3", hidden=[6, 4])
    assert deep.losses == sep.train_mlp("parity-3", hidden=[6, 4]).losses
    assert deep.hidden == (6, 4) and deep.losses[-1] < deep.losses[0]


def test_the_published_weights_are_the_networks():
    X = np.array([[0, 10], [1, 30], [2, 10], [3, 40]])
    mlp = sep.train_mlp(sep.Points(X, [0, 1, 1, 0]))
    (w1, b1), (w2, b2) = mlp.layers
    assert 1 / (1 + np.exp(-(np.tanh(X @ w1 + b1) @ w2 + b2))) == pytest.approx(mlp.outputs(X))


def test_an_impossible_fit_widens_and_says_so():
    mlp = sep.train_mlp(sep.Points([1, 1, 2], [0, 1, 1]), max_steps=1000)
    assert (mlp.converged, len(mlp.wrong_rows), mlp.steps) == (False, 1, 1000)
    assert mlp.hidden[0] > 8


def test_cross_check_on_every_table_of_three_inputs():
    for table in oracles.tables(3):
        check = sep.cross_check(table)
        assert check.agrees and set(check.outcomes.values()) == {"confirms"}
        assert (check.mlp is None) == (table in oracles.threshold_tables(3))


def test_a_planted_wrong_verdict_is_caught():
    xor, either = sep.solve("xor"), sep.solve("or")
    assert (
        sep.cross_check("or", result=sep.Result(either.problem, xor.proof)).outcomes["perceptron"]
        == "disagrees"
    )
    check = sep.cross_check("xor", result=sep.Result(xor.problem, either.neuron))
    assert not check.agrees and check.outcomes["numeric"] == "disagrees"


def test_running_out_of_steps_is_inconclusive():
    check = sep.cross_check("majority-7", max_steps=2)
    assert (
        check.agrees and check.outcomes["delta"] == check.outcomes["perceptron"] == "inconclusive"
    )
