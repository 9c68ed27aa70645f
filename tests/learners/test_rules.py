import tracemalloc
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import oracles
import pytest

import separability as sep
from separability import Convention

HANDOUT = """00 0.1 0.1 0.2 -0.5 0
01 0.5 0.3 0.2 -0.2 -0.3
11 0.3 0.2 0 -0.4 -0.1
10 0.1 0.1 -0.1 -0.4 0
01 0.4 0.25 -0.1 -0.15 -0.25
10 0.15 0.125 -0.225 -0.15 -0.125
01 0.025 0.0625 -0.225 -0.0875 -0.1875"""


def test_the_handouts_seven_steps():
    wanted = [
        (int(row, 2), *map(Fraction, rest)) for row, *rest in map(str.split, HANDOUT.splitlines())
    ]
    trace = sep.delta_rule(
        "1100", weights=[0.2, -0.5], threshold=0.1, order=[step[0] for step in wanted]
    )
    assert [(s.row, s.error, s.correction, *s.weights, s.threshold) for s in trace.steps] == wanted
    assert trace.converged
    assert sep.delta_rule("1100", weights=[0.2, -0.5], threshold=0.1).neuron == sep.Neuron(
        [-0.1875, -0.075], -0.0875
    )


def by_hand(X, y, values, tie, amount, steps):
    """The weights and then the threshold after each correction, in the rows' own order."""
    history = []
    while len(history) < steps:
        before = len(history)
        for x, fires in zip(oracles.fractions(X), y, strict=True):
            lead = oracles.dot(values[:-1], x) - values[-1]
            if not (lead > 0 if fires else lead < 0) and (
                lead or tie != ("fires" if fires else "silent")
            ):
                d = amount(abs(lead)) * (1 if fires else -1)
                values = [v + d * c for v, c in zip(values, [*x, -1], strict=True)]
                history.append(tuple(values))
        if len(history) == before:
            break
    return history[:steps]


@pytest.mark.parametrize(
    ("tie", "bipolar"), list(product(["wrong", "fires", "silent"], [False, True]))
)
def test_traces_against_plain_loops(tie, bipolar):
    rng, tenth = Random(tie), Fraction(1, 10)
    settings = {"order": "table", "convention": Convention(tie, bipolar=bipolar), "max_steps": 25}
    for n in (2, 3, 3, 7):
        table = "".join(rng.choices("01", k=2**n))
        X, y = oracles.rows_of(table)
        X = [[2 * v - 1 for v in x] for x in X] if bipolar else X
        *w, t = start = [rng.randint(-5, 5) * tenth for _ in range(n + 1)]
        for trace, amount in (
            (
                sep.delta_rule(table, weights=w, threshold=t, damped=False, **settings),
                lambda error: (error + tenth) / 2,
            ),
            (sep.perceptron(table, weights=w, bias=-t, rate=0.1, **settings), lambda _: tenth),
        ):
            wanted = by_hand(X, y, start, tie, amount, trace.corrections)
            assert [(*s.weights, s.threshold) for s in trace.steps] == wanted
            assert trace.converged == sep.verify(table, trace.neuron) or trace.corrections == 25


def test_floats_skip_no_wrong_row():
    rng = np.random.default_rng(0)
    X = rng.integers(-9, 10, (300, 3)) / 10
    y = X.sum(axis=1) > 0.05
    trace = sep.perceptron(sep.Points(X, y), rate=0.1, order="table")
    wanted = by_hand(X, y, [0] * 4, "fires", lambda _: Fraction(1, 10), 10**6)
    assert [(*s.weights, s.threshold) for s in trace.steps] == wanted


@pytest.mark.parametrize("name", ["perceptron-never-converges", "hand-trace"])
def test_users_traces(user_cases, name):
    given, answer = user_cases[name]
    answer, rate = answer.get("perceptron", answer), "1/10" if name == "hand-trace" else 1
    trace = sep.perceptron(
        given["table"], rate=rate, order="table", convention=Convention("silent", True)
    )
    assert trace.converged == answer["converged"]
    assert [[*p.weights, p.bias] for p in trace.passes] == oracles.fractions(
        answer["w_then_bias_after_each_epoch"]
    )
    assert trace.cycle == (None if trace.converged else (3, 4))


def test_both_rules_converge_on_every_separable_table_of_four_inputs():
    for table, rule in product(oracles.threshold_tables(4), (sep.delta_rule, sep.perceptron)):
        trace = rule(table)
        assert trace.converged and sep.verify(table, trace.neuron)


def test_the_default_delta_rule_does_not_diverge():
    rng, X = np.random.default_rng(0), np.array(oracles.cube(8))
    assert not sep.delta_rule(
        sep.Points([[1] * 12, [0] + [1] * 11], [1, 0]), damped=False
    ).converged
    assert sep.delta_rule(sep.Points([[1] * 12, [0] + [1] * 11], [1, 0])).converged
    for _ in range(5):
        assert sep.delta_rule(X @ rng.normal(size=8) > 0).converged
        P = rng.normal(size=(40, 3)) * 10
        trace = sep.delta_rule(points := sep.Points(P, P.sum(axis=1) > 1))
        assert trace.damped and sep.verify(points, trace.neuron)


@pytest.mark.parametrize("rule", [sep.delta_rule, sep.perceptron])
def test_a_rule_stops_by_itself_and_says_why(rule):
    trace = rule("xor", order="random")
    assert trace.ending == "not separable" and sep.verify("xor", trace.proof)
    assert rule("majority-7", max_steps=2).ending == "out of steps"
    assert rule("and", weights=[-1, -1], order=[0]).ending == "rows left out"
    with pytest.raises(sep.InputError, match="row 4"):
        rule("and", order=[0, 4])


def test_the_gaussian_experiment():
    outcomes = set()
    for seed in range(60):
        rng = np.random.default_rng(seed)
        X = np.vstack([rng.normal(mean, 0.4**0.5, (50, 2)) for mean in ((1, -1), (3, 2))])
        points = sep.Points(X, [-1] * 50 + [1] * 50)
        trace = sep.perceptron(points, weights=[-1, 1], bias=0, seed=seed)
        outcomes.add(trace.ending)
        assert trace.converged == sep.solve(points).separable
    assert outcomes == {"converged", "not separable"}


def test_memory_does_not_grow_with_the_passes():
    X = np.random.default_rng(1).normal(size=(500, 2))
    points, peaks = (
        sep.Points(
            np.vstack([X, [[3, 1 + 1e-9], [3, 1 - 1e-9]]]), [*(X[:, 1] > X[:, 0] / 3), True, False]
        ),
        [],
    )
    for steps in (500, 500, 4000):
        tracemalloc.start()
        assert sep.perceptron(points, max_steps=steps).corrections == steps
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.3 * peaks[1]


def test_a_layer_for_three_classes():
    X, y = [[0, 5], [1, 6], [5, 0], [6, 1], [-5, -5], [-6, -4]], list("aabbcc")
    layer = sep.perceptron_layer(X, y)
    assert layer.converged and layer.predict(X).tolist() == y
