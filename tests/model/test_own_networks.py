"""Networks and features from text, against plain Python."""

import math
import random
from fractions import Fraction
from itertools import product

import pytest

import separability as sep

PLAIN = {
    "step": lambda z: int(z >= 0),
    "sign": lambda z: 1 if z >= 0 else -1,
    "relu": lambda z: max(z, 0),
    "": lambda z: z,
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "tanh": math.tanh,
}


def random_units(rng, kinds):
    """Each reads every input and some earlier units, so connections skip layers."""
    units = []
    for k in range(rng.randint(1, 6)):
        sources = ["x1", "x2", *(unit[0] for unit in units if rng.random() < 0.6), ""]
        weights = {source: Fraction(rng.randint(-12, 12), 10) for source in sources}
        units.append((f"u{k}", rng.choice(kinds), weights))
    return units


def as_text(units):
    return "\n".join(
        f"{name} = {kind}({' + '.join(f'({w}) {source}' for source, w in weights.items())})"
        for name, kind, weights in units
    )


def by_hand(units, point):
    values = {"x1": point[0], "x2": point[1], "": 1}
    for name, kind, weights in units:
        values[name] = PLAIN[kind](sum(w * values[source] for source, w in weights.items()))
    return {name: values[name] for name, _, _ in units}


@pytest.mark.parametrize("seed", range(40))
def test_piecewise_linear_networks_are_exact_and_read_back(seed):
    units = random_units(random.Random(seed), ["step", "sign", "relu", ""])
    net = sep.Network.parse(as_text(units), tie="fires")
    assert sep.Network.parse(str(net), tie="fires") == net
    for point in product((0, 1, Fraction(-1, 3)), repeat=2):
        assert net.evaluate(point) == by_hand(units, point)


@pytest.mark.parametrize("seed", range(40))
def test_backprop_agrees_with_finite_differences(seed):
    rng = random.Random(seed)
    units = random_units(rng, ["sigmoid", "tanh", "relu", ""])
    net, point = sep.Network.parse(as_text(units)), [rng.uniform(-1, 1), rng.uniform(-1, 1)]
    targets = {name: rng.random() for name in net.outputs}

    def error(weights, source, change):
        weights[source] += change
        found = by_hand(units, point)
        weights[source] -= change
        return sum((found[name] - d) ** 2 for name, d in targets.items()) / 2

    trained, h = sep.backprop(net, [point], [list(targets.values())], rate=0.25), Fraction(1, 10**6)
    for name, _, weights in units:
        for source, w in weights.items():
            slope = (error(weights, source, h) - error(weights, source, -h)) / (2 * h)
            after = trained.network[name].weights[source] if source else trained.network[name].bias
            assert float(after) == pytest.approx(w - slope / 4, abs=1e-6)


def test_a_veto_outweighs_any_sum():
    net = sep.Network.parse("y = step(100 x1 + 100 x2 - 0.5) unless x3")
    assert sep.verify("(x1 or x2) and not x3", net) and not sep.verify("x1 or x2 or x3", net)


@pytest.mark.parametrize(("tie", "right"), [("wrong", False), ("fires", True), ("silent", False)])
def test_one_rule_for_ties_holds_in_every_unit(tie, right):
    text = "h = step(x1 + x2 - 2); y = step(x1 + x2 - 2 h - 0.5)"
    assert sep.verify("xor", sep.Network.parse(text, tie)) == right


def test_a_sigmoid_is_judged_beyond_a_floats_precision():
    text = "h = sigmoid(100 x1); y = step(h - 1)"
    assert sep.verify("00", sep.Network.parse(text, "fires"))


def test_an_input_named_y_is_not_the_output():
    points = sep.Points([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], inputs=["x", "y"])
    net = sep.smallest_network(points).network
    assert net.inputs == ("x", "y") and "y" not in net.outputs and sep.verify(points, net)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("y = step(x1 * x2)", "weighted sum"),
        ("y = step(x1 +)", "cannot be read"),
        ("y = step(h); h = step(x1)", "before it is defined"),
        ("y = x1; y = x2", "defined twice"),
        ("y = step(x1) unless", "name what vetoes"),
        ("y = __import__('os').getcwd()", "cannot be read"),
        ("y = step(0,5 x1)", "decimals with a point"),
        ("y = " + "(" * 99 + "x1" + ")" * 99, "limit"),
        ("y = step(z9)", "the inputs are"),
        ("", "give 1 to"),
    ],
)
def test_bad_networks(text, message):
    with pytest.raises(sep.InputError, match=message):
        sep.explain("xor", network=text)


def test_polynomial_features_are_exact():
    rng = random.Random(0)
    X = [[Fraction(rng.randint(1, 10**9), 10**7) - 50 for _ in "ab"] for _ in range(30)]
    problem = sep.Points(X, [0, 1] * 15, inputs=["a", "b c"])
    lifted = sep.lift(problem, "-a^2, 2a 'b c'^3, abs(a - x2)/3, relu(-a), 1/a - 0.1, x1x2, a²")
    for row, (a, b) in enumerate(X):
        wanted = -a * a, 2 * a * b**3, abs(a - b) / 3, max(-a, 0), 1 / a - Fraction(1, 10), a * b
        assert lifted.point(row) == (*wanted, a * a)
    assert "rounded" not in str(sep.explain(lifted, sections="verdict"))


@pytest.mark.parametrize(
    ("features", "message"),
    [
        ("1/x1", "on row 00, the feature"),
        ("sqrt(x1 - 1)", "no finite value"),
        ("x3", "there is no input"),
        ("x1^0.5", "whole number"),
        ("((((x1 + 2)^64)^64)^64)^64", "limit"),
        ("gauss(1)", "2 coordinates"),
        ("x1.real", "cannot be read"),
    ],
)
def test_bad_features(features, message):
    with pytest.raises(sep.InputError, match=message):
        sep.lift("xor", features)


HALF_ADDER = "a,b,sum,carry\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n"


def test_an_output_that_another_reads_is_judged_too(run, file):
    table, total = file(HALF_ADDER), "sum = step(a + b - 2 carry - 0.5)"
    run("verify", table, "--network", f"carry = step(a + b - 1.5); {total}")
    wrong = "carry = step(a + b - 0.5); sum = step(a + b - 1.5)"
    run("verify", table, "--network", wrong, status=1)
    # Here the sum is right, and only the carry that it reads is wrong.
    nand = "carry = step(1.5 - a - b); sum = step(a + b + 2 carry - 2.5)"
    run("verify", table, "--network", nand, status=1)


def test_names_come_before_order_and_no_output_is_dropped():
    problems = {"Q": "and", "q": "or"}
    assert sep.verify(problems, "q = step(x1 + x2 - 0.5); z = step(x1 + x2 - 1.5)")
    assert not sep.verify(problems, "q = step(x1 + x2 - 1.5); Q = step(x1 + x2 - 0.5)")
    with pytest.raises(sep.InputError, match="name them alike"):
        sep.verify(problems, "q = step(x1 + x2 - 0.5)")


def test_an_output_named_for_the_silent_class_is_refused():
    pets = sep.Points([[0], [1]], ["cat", "dog"], positive="dog")
    with pytest.raises(sep.InputError, match="must not fire"):
        sep.verify(pets, "cat = step(x1 - 0.5)")


def test_inputs_numbered_from_zero_are_not_shifted():
    points = sep.Points([[0, 5], [1, 7]], [0, 1], inputs=["x0", "x1"])
    assert sep.lift(points, "x0, x1").point(1) == (1, 7)
    for attempt in (lambda: sep.lift(points, "x2"), lambda: sep.verify(points, "y = x1 + x2")):
        with pytest.raises(sep.InputError, match="x2"):
            attempt()


def test_renaming_merges_nothing_by_accident():
    net = sep.Network.parse("a1 = step(x1); b1 = step(x2); y = a1 - b1").on(("a1", "b1"))
    assert net.evaluate([1, -1])["y"] == 1
    assert sep.Network.parse("y = a + x1").on(("a", "b")).evaluate([3, 0]) == {"y": 6}


def test_a_network_of_neurons_goes_by_place():
    net = sep.Network((), sep.Neuron([1, 0], 0.5))
    assert sep.verify(sep.Points([[0, 1], [1, 0]], [0, 1], inputs=["x2", "x1"]), net)
    assert not sep.verify("majority-3", net)
    assert len({net, sep.Network((), sep.Neuron([1, 0], 0.5))}) == 1


def test_rounding_neither_underflows_nor_bends_a_line():
    far = sep.Points([[30], [31]], [0, 1])
    assert sep.solve(sep.lift(far, "gauss(0)")).separable
    assert sep.solve(sep.lift(far, "sigmoid(-10 x1)")).separable
    in_line = sep.Points([[1], [2], [7]], [0, 1, 0])
    assert not sep.solve(sep.lift(in_line, "x1, sqrt(2)*x1")).separable


@pytest.mark.parametrize("text", ["x1 x2 x1*x2", "0,5*x1", "2e1", "x1 + 2e-1", "exp(9999 x1)"])
def test_doubtful_features_are_refused(text):
    with pytest.raises(sep.InputError):
        sep.lift("xor", text)


def test_a_comparison_is_a_step_under_its_own_rule_for_ties():
    assert sep.verify("and", "y = x1 + x2 > 1.5")
    assert sep.verify("and", sep.Network.parse("y = x1 + x2 >= 2", tie="fires"))
    with pytest.raises(sep.InputError, match="fires"):
        sep.Network.parse("y = x1 + x2 >= 2")


def test_outputs_with_different_dont_cares_keep_their_own_rows():
    problems = {"f": "0-01", "g": "01x1"}
    report = sep.explain(problems, network="f = x1 + x2 > 1.5; g = x2 > 0.5", sections="yours")
    assert str(report).count("3 of 3 hold") == 2
    with pytest.raises(sep.InputError, match="same rows"):
        sep.backprop(2, problems)
