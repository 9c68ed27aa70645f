"""Backpropagation's losses, activations and orders, and its worked step."""

import math
import random
import re
from decimal import Decimal

import numpy as np
import pytest

import separability as sep

EXAM = (
    "h1 = relu(0.5 x1 - 0.25 x2 + 0.1); h2 = relu(0.3 x1 + 0.4 x2 - 0.2); "
    "y = sigmoid(0.6 h1 - 0.4 h2 + 0.05)"
)
EXAM_GRADIENTS = {
    "y": {"h1": -0.056218, "h2": -0.505959, "": -0.562176},
    "h1": {"x1": -0.337306, "x2": -0.674612, "": -0.337306},
    "h2": {"x1": 0.224871, "x2": 0.449741, "": 0.224871},
}
FUNCTIONS = {
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "tanh": math.tanh,
    "relu": lambda z: max(z, 0),
    "linear": lambda z: z,
}
LOSSES = {
    "squared-error": lambda y, d: (y - d) ** 2 / 2,
    "cross-entropy": lambda y, d: -d * math.log(y) - (1 - d) * math.log(1 - y),
}


def worked_lines(report):
    """The lines of a report's worked steps: a symbol, a formula, its numbers and a value."""
    lines = (re.split(r"\s{3,}", line.strip()) for line in str(report).splitlines())
    return [line for line in lines if len(line) == 4 and re.match(r"[zδ∂Ewbhy]", line[0])]


def test_one_step_with_cross_entropy():
    found = sep.backprop(EXAM, [[1, 2]], [1], loss="cross-entropy", activation="relu", rate=0.1)
    (step,) = found.steps
    assert (step.values["y"], step.error) == pytest.approx((0.437824, 0.825939), abs=1e-6)
    assert step.gradients == {u: pytest.approx(g, abs=1e-6) for u, g in EXAM_GRADIENTS.items()}
    new = list(step.weights["h1"].values())
    assert new == pytest.approx([0.533731, -0.182539, 0.133731], abs=1e-6)


def test_one_step_with_cross_entropy_on_the_command(run):
    example = "--inputs", 1, 2, "--targets", 1, "--rate", 0.1, "--loss", "cross-entropy"
    shown = run("train", "--rule", "backprop", "--network", EXAM, *example).output
    lines = {symbol: (formula, float(value)) for symbol, formula, _, value in worked_lines(shown)}
    wanted = {"y": 0.437824, "E": 0.825939, "b(h1)": 0.133731}
    wanted |= {"w(h1, x1)": 0.533731, "w(h1, x2)": -0.182539}
    assert {symbol: lines[symbol][1] for symbol in wanted} == pytest.approx(wanted, abs=1e-6)
    for unit, own in EXAM_GRADIENTS.items():
        for source, gradient in own.items():
            weight = f"w({unit}, {source})" if source else f"b({unit})"
            assert lines[f"∂E/∂{weight}"][1] == float(f"{gradient:.4g}")
    assert lines["δ(y)"][0] == "y - d(y)" and lines["δ(h1)"][0].endswith("[h1 > 0]")


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("activation", FUNCTIONS)
def test_gradients_agree_with_finite_differences(loss, activation):
    def error(weights, x, targets):
        values = {"": 1} | {f"x{k}": v for k, v in enumerate(x, 1)}
        for unit, own in weights.items():
            function = FUNCTIONS["sigmoid" if unit in targets else activation]
            values[unit] = function(sum(w * values[source] for source, w in own.items()))
        return sum(LOSSES[loss](values[unit], d) for unit, d in targets.items())

    for seed in range(12):
        rng, h = random.Random(seed), 1e-6
        hidden = [rng.randint(1, 3) for _ in range(rng.randint(1, 3))]
        x = [rng.uniform(-2, 2) for _ in range(rng.randint(1, 3))]
        d = [rng.choice([0, 1, rng.random()]) for _ in range(rng.randint(1, 2))]
        (step,) = sep.backprop(
            hidden, [x], [d], loss=loss, activation=activation, rate=0.3, epochs=1, seed=seed
        ).steps
        assert step.error == pytest.approx(error(step.before, x, step.targets))
        for unit, own in step.before.items():
            assert list(step.gradients[unit]) == list(step.weights[unit])
            for source, w in own.items():
                above, below = (
                    error(step.before | {unit: own | {source: w + change}}, x, step.targets)
                    for change in (h, -h)
                )
                slope = (above - below) / (2 * h)
                assert step.gradients[unit][source] == pytest.approx(slope, abs=1e-6)
                assert step.weights[unit][source] == pytest.approx(w - 0.3 * slope, abs=1e-6)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("activation", FUNCTIONS)
@pytest.mark.parametrize("bias", [0.3, 50])
def test_the_numbers_of_each_worked_line_give_its_value(loss, activation, bias):
    net = "h1 = x1 - 0.2 x2; h2 = 0.7 x2 - 2; y1 = sigmoid(h1 - h2 + {}); y2 = sigmoid(h1 + 0.5 h2)"
    found = sep.backprop(net.format(bias), [[1, 2]], [[0, 1]], loss=loss, activation=activation)
    lines = worked_lines(found)
    assert len(lines) == 8 + 3 + 4 + 2 * 11  # forward, loss, deltas, and two for each weight
    for _, _, numbers, value in lines:
        python = numbers.translate(str.maketrans({"[": "(", "]": ")", "^": "**"}))
        worked = eval(python, FUNCTIONS | {"ln": math.log, "exp": math.exp})
        assert worked == pytest.approx(float(value), rel=1e-3, abs=1e-5)


@pytest.mark.parametrize("z", [-800, -40, 40, 800])
@pytest.mark.parametrize("target", [0, 1])
def test_cross_entropy_survives_a_saturated_output(z, target):
    (step,) = sep.backprop("y = sigmoid(x1)", [[z]], [target], loss="cross-entropy").steps
    against = -z if target else z
    exact = (1 + Decimal(against).exp()).ln() if against > 0 else Decimal(against).exp()
    assert step.error == pytest.approx(float(exact), rel=1e-12, abs=0)
    assert step.deltas["y"] == pytest.approx((z > 0) - target)


@pytest.mark.parametrize(
    ("net", "targets", "options", "words"),
    [
        ("y = tanh(x1)", [0, 1], {"loss": "cross-entropy"}, "sigmoid outputs, and 'y' is tanh"),
        (2, [1, -1], {"loss": "cross-entropy"}, "from 0 to 1, and row 2 has -1"),
        (2, [0, 1], {"loss": "hinge"}, "squared-error, cross-entropy"),
        (2, [0, 1], {"activation": "step"}, "use linear, relu, sigmoid, tanh"),
        ("y = x1", [0, 1], {"activation": "relu"}, "this network has none"),
        (2, [0, 1], {"order": [2]}, "row 2"),
        (2, [0, 1], {"order": "backwards"}, "'table', 'random'"),
    ],
)
def test_what_does_not_suit_is_refused(net, targets, options, words):
    with pytest.raises(sep.InputError, match=words):
        sep.backprop(net, [[1], [2]], targets, **options)


def test_options_are_refused_where_they_would_be_ignored(run):
    assert "--loss does not" in run("train", "or", "--loss", "cross-entropy", status=2).output
    run("train", "or", "--rule", "mlp", "--activation", "relu", status=2)
    run("train", "or", "--rule", "backprop", "--network", EXAM, "--hidden", 3, status=2)


def test_the_default_run_keeps_its_numbers():
    errors = sep.backprop(2, "xor", epochs=417).errors
    assert (errors[0], errors[-1]) == pytest.approx((0.67884, 0.426028), abs=1e-6)


def test_rows_come_in_the_order_asked(run):
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    listed = sep.backprop(EXAM, "xor", order=["11", "01", "11"], epochs=2)
    assert listed.network == sep.backprop(EXAM, X[[3, 1, 3]], y[[3, 1, 3]], epochs=2).network
    assert listed.network == sep.backprop(EXAM, X, y, order=[3, 1, 3], epochs=2).network
    options = "--network", EXAM, "--order", "11", "01", "11", "--epochs", 2
    assert str(listed).strip() in run("train", "xor", "--rule", "backprop", *options).output

    shuffled = sep.backprop(2, "xor", order="random", epochs=9, seed=3)
    epochs = np.reshape([step.row for step in shuffled.steps], (9, 4))
    assert (np.sort(epochs) == range(4)).all() and len(np.unique(epochs, axis=0)) > 1
    assert shuffled.networks_after([0, 36, 99]) == {0: shuffled.start, 36: shuffled.network}


@pytest.mark.parametrize(("problem", "epochs", "row"), [("xor", 2, "11"), ("parity-3", 1, "111")])
def test_a_worked_step_moves_every_weight(problem, epochs, row):
    report = str(sep.backprop(2, problem, epochs=epochs))
    last = report.split(f"Epoch 1, row {row}")[1]
    gradients = [float(line[3]) for line in worked_lines(last) if line[0].startswith("∂")]
    assert len(gradients) == 2 * len(row) + 5 and all(gradients)
    assert f"After {int(row, 2)} steps, the network is" in " ".join(last.split())


def test_a_report_says_why_its_activation_failed():
    dead = "h1 = relu(x1 + x2); h2 = relu(-x1 - 1); y = sigmoid(h1 + h2)"
    assert "The ReLU h2 is dead" in str(sep.backprop(dead, "xor", epochs=2))
    assert "neurons are linear" in str(sep.backprop(2, "xor", activation="linear", epochs=2))
    assert sep.verify("xor", sep.backprop(2, "xor", activation="relu", epochs=500).network)


def test_large_inputs_are_named_as_the_reason_for_stalling():
    years = sep.Points([[2001], [2002], [2003], [2004]], [0, 0, 1, 1])
    assert "Centre and scale" in " ".join(str(sep.backprop(2, years, epochs=5)).split())
