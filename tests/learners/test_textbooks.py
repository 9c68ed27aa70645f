"""Exercises that courses set, with their published numbers, from the library and the command."""

import json
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import separability as sep

EXAMPLES = Path(__file__).parents[2] / "examples"
DOWNWARD, ORDER = [3, 2, 1, 0], ("--order", "11", "10", "01", "00")
RELU = "h1 = relu(x1 + x2); h2 = relu(x1 + x2 - 1); y = h1 - 2 h2"


def exact(text):
    return [tuple(map(Fraction, values.split())) for values in text.split(",")]


def table_rows(result):
    """The cells of each line that starts with a number."""
    return [line.split() for line in result.output.splitlines() if re.match(r" {2,6}\d", line)]


def last_three(result):
    return [tuple(map(Fraction, cells[-3:])) for cells in table_rows(result)]


def values(trace):
    return [(*shown.weights, shown.bias) for shown in trace.presentations]


def test_hebb_on_and(run):
    wanted = exact("1 1 1, 0 2 0, 1 1 -1, 2 2 -2")
    assert values(sep.hebb("and", order=DOWNWARD)) == wanted
    assert last_three(run("train", "and", "--rule", "hebb", *ORDER)) == wanted


def test_a_dead_zone_on_and(run):
    trace = sep.perceptron("and", order=DOWNWARD, dead_zone=0.2)
    assert values(trace)[-1] == (2, 3, -4) and trace.converged
    assert [bool(each.corrections) for each in trace.passes] == [True] * 9 + [False]
    shown = run("train", "and", "--rule", "perceptron", "--dead-zone", 0.2, "--every-row", *ORDER)
    assert last_three(shown) == values(trace) and table_rows(shown)[-1][0] == "10"


def test_adaline_on_or(run):
    wanted = exact(".17 .17 .17, .253 .087 .253, .1617 .1783 .3443, .26213 .27873 .24387")
    trace = sep.adaline("or", weights=[0.1, 0.1], bias=0.1, rate=0.1, order=DOWNWARD, epochs=1)
    assert values(trace) == wanted
    assert sum(shown.squared_error for shown in trace.presentations) == Fraction("3.02108749")
    start = "--weights", 0.1, 0.1, "--bias", 0.1
    shown = run("train", "or", "--rule", "adaline", *start, "--epochs", 1, *ORDER)
    assert last_three(shown) == wanted and "3.02108749" in shown.output


def test_a_fixed_threshold_on_and(run):
    wanted = exact(".3 0 .2, .2 0 .2, .2 .1 .2, .1 .1 .2, .1 .1 .2")
    trace = sep.perceptron(
        "and", weights=[0.3, -0.1], bias=-0.2, rate=0.1, order="table", fixed_bias=True
    )
    assert [(*each.weights, each.threshold) for each in trace.passes] == wanted
    start = "--weights", 0.3, -0.1, "--threshold", 0.2, "--fixed-bias", "--rate", 0.1
    shown = run("train", "and", "--rule", "perceptron", *start, "--order", "table", "--every-row")
    assert last_three(shown)[3::4] == wanted


def test_one_step_of_backpropagation(run):
    units = {"h1": 0.59326999, "h2": 0.59688438, "o1": 0.75136507, "o2": 0.77292847}
    weights = [0.149780716, 0.199561432, 0.249751144, 0.299502287]
    weights += [0.358916480, 0.408666186, 0.511301270, 0.561370121]
    net = sep.Network.parse((path := EXAMPLES / "mazur.txt").read_text())
    found = sep.backprop(net, [[0.05, 0.1]], [[0.01, 0.99]], rate=0.5, fixed_bias=True)
    (step,) = found.steps
    assert {name: step.values[name] for name in units} == pytest.approx(units, abs=1e-8)
    assert step.error == pytest.approx(0.298371109, abs=1e-9)
    trained = found.network.units
    assert [w for u in trained for w in u.weights.values()] == pytest.approx(weights, abs=1e-9)
    assert [u.bias for u in trained] == [u.bias for u in net.units]
    example = "--inputs", 0.05, 0.1, "--targets", 0.01, 0.99
    shown = run("train", "--rule", "backprop", "--network", path, *example, "--fixed-bias").output
    printed = np.array(re.findall(r"0\.\d+$", shown, re.MULTILINE), float)
    assert all(min(abs(printed - v)) < 1e-8 for v in [*units.values(), step.error, *weights])


def test_xor_with_relu(run):
    wanted = exact("0 0 0, 1 0 1, 1 0 1, 2 1 0")
    net = sep.Network.parse(RELU)
    assert [tuple(net.evaluate(divmod(row, 2)).values()) for row in range(4)] == wanted
    shown = table_rows(run("verify", "xor", "--network", RELU))
    assert [tuple(map(int, cells[1:4])) for cells in shown] == wanted


def test_xor_with_gaussians(run):
    wanted, bumps = exact(".1353 1, .3679 .3679, .3679 .3679, 1 .1353"), "gauss(1, 1), gauss(0, 0)"
    lifted = sep.lift("xor", bumps, digits=4)
    assert [lifted.point(row) for row in range(4)] == wanted and sep.solve(lifted).separable
    shown = run("explain", "xor", "--features", bumps, "--digits", 4, "--sections", "features")
    assert [tuple(map(Fraction, cells[1:3])) for cells in table_rows(shown)] == wanted
    assert "rounded to 4" in shown.output


def test_a_half_adder_of_nand_neurons(run):
    table, path = EXAMPLES / "half-adder.csv", EXAMPLES / "half-adder.txt"
    net = sep.Network.parse(path.read_text())
    assert net.outputs == ("sum", "carry") and sep.verify(table, net)
    assert net.predict([[0, 0], [0, 1], [1, 1]]).tolist() == [[0, 0], [1, 0], [0, 1]]
    assert "4 of 4 hold" in run("verify", table, "--network", path).output
    broken = str(net).replace("-4 n1", "-2 n1")
    assert "carry" in run("verify", table, "--network", broken, status=1).output


@pytest.mark.parametrize(
    ("rows", "inputs", "share"), [(4, 2, 0.875), (202, 100, 0.5), (60, 100, 1), (208, 60, 6.5e-10)]
)
def test_covers_share(run, rows, inputs, share):
    assert sep.chance(rows, inputs) == pytest.approx(share, rel=0.01, abs=0)
    X = np.random.default_rng(0).normal(size=(rows, inputs))
    np.savez("data.npz", X=X, y=X[:, 0] > np.median(X[:, 0]))
    answer = json.loads(run("solve", "data.npz", "--chance", "--json").stdout.splitlines()[0])
    assert answer["chance"]["share"] == pytest.approx(share, rel=0.01, abs=0)
    assert ("says little" in run("solve", "data.npz").output) == (share >= 0.5)
    assert ("says little" in str(sep.explain(Path("data.npz"), sections="verdict"))) == (
        share >= 0.5
    )


@pytest.mark.parametrize("rule", [sep.hebb, sep.adaline])
def test_a_line_can_be_missed(rule):
    problem = sep.Points([[0], [1], [2], [9]], [0, 1, 1, 1])
    trace = rule(problem, rate=0.01, epochs=50)
    assert trace.ending == "missed" and not sep.verify(problem, trace.neuron)
    assert "missed a boundary that exists" in " ".join(str(trace).split())


@pytest.mark.parametrize("rule", [sep.perceptron, sep.delta_rule, sep.hebb, sep.adaline])
def test_a_constant_input_is_the_bias(rule):
    trace = rule(Path(__file__).parents[1] / "inputs/bias-trace.csv", order="table")
    assert trace.corrections and {shown.bias for shown in trace.presentations} == {0}


def test_the_pocket_holds_the_best_values_seen():
    trace = sep.perceptron("xor", pocket=True)
    wrong = trace.neuron.predict([[0, 0], [0, 1], [1, 0], [1, 1]]) != [0, 1, 1, 0]
    assert trace.pocket.errors == wrong.sum() == 1


def test_a_random_order_is_stated():
    trace = sep.perceptron("and", seed=3)
    first = ", ".join(f"{shown.row:02b}" for shown in trace.presentations[:4])
    assert f"(seed 3). Epoch 1: {first}." in " ".join(str(trace).split())


def test_the_mlp_names_its_method(run):
    shown = run("train", "xor", "--rule", "mlp").output
    assert "Adam" in shown and "h1     tanh(" in shown


def test_squared_errors_are_those_of_whole_passes():
    trace = sep.adaline("or", rate=5)
    assert trace.ending == "diverged" and len(trace.squared_errors) == trace.epochs
    last = [shown.squared_error for shown in trace.presentations if shown.epoch == trace.epochs]
    assert trace.squared_errors[-1] == pytest.approx(float(sum(last)))


def test_a_fixed_bias_is_not_blamed_for_missing_a_line():
    text = str(sep.perceptron("and", order=["00", "01", "10", "11"], fixed_bias=True, epochs=5))
    assert "missed" not in text and "free to change" in text


def test_backprop_says_when_it_overflows_and_refuses_a_limit_that_it_has_not(run):
    with pytest.raises(sep.InputError, match="lower the rate"):
        sep.backprop("y = x1", [[10]], [[0]], rate=1, epochs=100)
    run("train", "xor", "--rule", "backprop", "--max-steps", "5", status=2)
