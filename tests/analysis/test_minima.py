from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from math import prod
from random import Random

import numpy as np
import oracles
import pytest
import sympy
from sklearn.datasets import load_iris
from sklearn.svm import SVC

import separability as sep
from separability.analysis.counting import regular_functions
from separability.analysis.critical_rows import essential_rows


def two_irises():
    X, y = load_iris(return_X_y=True)
    return sep.Points(X[50:], y[50:])


def test_minimal_weights_of_every_table_of_four_inputs():
    for table, least in oracles.threshold_tables(4).items():
        found = sep.minimal_weights(table)
        assert (found.total, found.proved) == (least, True)


def test_minimal_weights_of_points():
    rng = Random(0)
    for _ in range(60):
        X, y = oracles.random_points(rng, 6, 2)
        if len(set(y)) == 2 and oracles.separable(X, y):
            found = sep.minimal_weights(sep.Points([[v / 10 for v in x] for x in X], y))
            works = [
                sum(map(abs, w))
                for w in product(range(-12, 13), repeat=len(X[0]))
                if all(
                    oracles.dot(w, a) > oracles.dot(w, b)
                    for a, p in zip(X, y, strict=True)
                    if p
                    for b, q in zip(X, y, strict=True)
                    if not q
                )
            ]
            assert (found.total, found.proved) == (min(works), True)


@pytest.mark.parametrize(
    ("body", "weights", "quota"),
    [
        ("[12; 4, 4, 4, 2, 2, 1]", (2, 2, 2, 1, 1, 0), 6),
        (
            sep.TruthTable.from_function(lambda *v: all(v[:5]) and sum(v) >= 9, 15),
            (7,) * 5 + (1,) * 10,
            39,
        ),
        ("[56; 23, 15, 13, 11, 9, 8, 3, 2, 2]", (23, 15, 13, 11, 9, 8, 3, 2, 2), 56),
        ("11000100", (-1, -2, 1), 0),
    ],
)
def test_published_weights(body, weights, quota):
    assert sep.minimal_weights(body).neuron == sep.Neuron(weights, quota - 0.5)


def test_published_largest_weights():
    def largest(n):
        tables = (sep.TruthTable.of(n, on) for on in regular_functions(n))
        return max(max(sep.minimal_weights(t).neuron.weights) for t in tables if sep.solve(t))

    assert [largest(n) for n in range(1, 7)] == [1, 1, 2, 3, 5, 9]


def test_published_counts():
    found = [sep.census(n) for n in range(8)]
    assert [c.threshold_functions for c in found] == [
        2,
        4,
        14,
        104,
        1882,
        94572,
        15028134,
        8378070864,
    ]
    assert [c.classes for c in found] == [2, 3, 5, 10, 27, 119, 1113, 29375]
    assert [c.self_dual_classes for c in found] == [1, 1, 2, 3, 7, 21, 135, 2470]
    assert [sum(1 for _ in regular_functions(n)) for n in range(8)] == [
        2,
        3,
        5,
        10,
        27,
        119,
        1173,
        44315,
    ]
    with pytest.raises(sep.InputError, match="stops at 8"):
        sep.count(9)


def test_the_users_counts(user_cases):
    given, answer = user_cases["count-threshold-functions"]
    assert list(map(sep.count, given["n"])) == answer["separable"]
    every = [
        sum(all(sep.minimal_weights(t).neuron.weights) for t in oracles.threshold_tables(n))
        for n in given["n"]
    ]
    assert every == answer["depending_on_every_input"]


def squared_distance(point, a, b):
    step, reach = (
        [q - p for p, q in zip(a, b, strict=True)],
        [q - p for p, q in zip(a, point, strict=True)],
    )
    along = min(1, max(0, Fraction(oracles.dot(step, reach), oracles.dot(step, step) or 1)))
    return sum((r - along * s) ** 2 for r, s in zip(reach, step, strict=True))


def test_max_margin_in_the_plane():
    rng = Random(1)
    for _ in range(200):
        X, y = oracles.random_points(rng, 7, 2)
        if len(set(y)) == 2 and oracles.separable(X, y):
            sides = [[x for x, label in zip(X, y, strict=True) if label == side] for side in (0, 1)]
            gap = min(
                squared_distance(p, a, b)
                for k in (0, 1)
                for p in sides[k]
                for a, b in product(sides[1 - k], repeat=2)
            )
            found = sep.max_margin(points := sep.Points(X, y))
            assert (found.squared_margin, found.proved) == (gap / 4, True)
            assert sep.perceptron(points).corrections <= found.novikoff_bound


def test_max_margin_agrees_with_a_support_vector_machine():
    X = np.random.default_rng(0).normal(size=(4000, 6))
    X = X[abs(X.sum(axis=1)) > 0.3]
    found, machine = (
        sep.max_margin(sep.Points(X, X.sum(axis=1) > 0)),
        SVC(kernel="linear", C=1e8, tol=1e-7).fit(X, X.sum(axis=1) > 0),
    )
    assert found.margin == pytest.approx(1 / np.linalg.norm(machine.coef_), rel=1e-4)
    assert found.support == sorted(machine.support_)


@pytest.mark.parametrize("question", [sep.minimal_weights, sep.max_margin])
def test_no_neuron_to_improve(question):
    with pytest.raises(sep.InputError, match="not separable"):
        question("xor")


def lifted(X, degree):
    monomials = [
        m for k in range(degree + 1) for m in combinations_with_replacement(range(len(X[0])), k)
    ]
    return [[prod(x[j] for j in m) for m in monomials] for x in oracles.fractions(X)]


def test_lowest_degree_is_proved_both_ways():
    rng = Random(2)
    problems = [oracles.rows_of(table) for table in oracles.tables(3)[::3]]
    problems += [
        ([[v / 2 for v in x] for x in X], y)
        for X, y in (oracles.random_points(rng, 9, 2) for _ in range(40))
    ]
    for X, y in problems:
        found = sep.lowest_degree(sep.Points(X, y))
        if found.degree is None:
            assert X[found.proof.rows[0]] == X[found.proof.rows[1]]
            continue
        polynomial = sympy.Poly(found.polynomial, *sympy.symbols(f"x1:{len(X[0]) + 1}"))
        assert polynomial.total_degree() == found.degree
        assert [sympy.sign(polynomial(*x)) for x in oracles.fractions(X)] == [
            2 * label - 1 for label in y
        ]
        assert found.degree == 0 or oracles.cancels(
            found.proof.multipliers, lifted(X, found.degree - 1), y
        )


def test_published_degrees():
    assert [sep.lowest_degree(f"parity-{n}").degree for n in range(1, 7)] == [1, 2, 3, 4, 5, 6]
    assert sep.lowest_degree("10000010").degree == 2


def test_smallest_network_of_every_table_of_three_inputs():
    units = oracles.threshold_tables(3)
    two = {
        "".join(gate[2 * int(p) + int(q)] for p, q in zip(a, b, strict=True))
        for a, b in combinations(units, 2)
        for gate in ("0001", "0111")
    }
    for table in oracles.tables(3):
        found = sep.smallest_network(table)
        assert (found.hidden_units, found.proved) == (
            0 if table in units else 2 if table in two else 3,
            True,
        )
        assert found.network.predict(oracles.cube(3)).tolist() == [c == "1" for c in table]


def test_published_networks(user_cases):
    found = [sep.smallest_network(f"parity-{n}", timeout=None) for n in range(2, 6)]
    assert [(f.hidden_units, f.proved) for f in found] == [(n, True) for n in range(2, 6)]
    given, answers = user_cases["xor-mlp-stuck"]
    for key, table in given.items():
        hidden = tuple(sep.Neuron(w, t, "silent") for w, t in answers[key]["hidden"])
        assert sep.verify(table, sep.Network(hidden, sep.Neuron(*answers[key]["output"], "silent")))
        assert sep.smallest_network(table).hidden_units == len(hidden)


def test_fewest_errors_against_every_threshold_table():
    rng = Random(3)
    for table in rng.sample(oracles.tables(4), 40):
        found = sep.fewest_errors(table)
        least = min(
            sum(map(str.__ne__, table, other, strict=True)) for other in oracles.threshold_tables(4)
        )
        assert (len(found.rows), found.proved) == (least, True)
        rest = "".join("x" if row in found.rows else c for row, c in enumerate(table))
        assert oracles.separates(found.neuron, *oracles.rows_of(rest))


def test_published_errors():
    assert [
        len(sep.fewest_errors(p).rows) for p in ("xor", "parity-3", "parity-4", two_irises())
    ] == [1, 2, 5, 1]


def test_out_of_time_gives_the_best_so_far():
    table = "".join(Random(4).choices("01", k=128))
    body, y = "[56; 23, 15, 13, 11, 9, 8, 3, 2, 2]", [c == "1" for c in table]
    for question in (sep.minimal_weights, sep.max_margin):
        found = question(body, timeout=0)
        assert not found.proved and sep.verify(body, found.neuron)
    network, errors, degree = (
        q(table, timeout=0) for q in (sep.smallest_network, sep.fewest_errors, sep.lowest_degree)
    )
    assert not (network.proved or errors.proved or degree.proved)
    assert network.network.predict(oracles.cube(7)).tolist() == y
    assert np.flatnonzero(errors.neuron.predict(oracles.cube(7)) != y).tolist() == errors.rows
    assert [degree.value(x) > 0 for x in oracles.cube(7)] == y


def test_essential_rows_are_the_neighbouring_threshold_tables():
    known = oracles.threshold_tables(3)
    for table in known:
        flips = [r for r in range(8) if table[:r] + "10"[int(table[r])] + table[r + 1 :] in known]
        assert essential_rows(sep.TruthTable(table)) == flips


def test_out_of_time_a_plane_still_has_degree_one():
    points = sep.Points([[0.1 + 0.2, 1], [1 / 3, 2], [2, 0.7]], [0, 0, 1])
    found = sep.lowest_degree(points, timeout=0)
    assert (found.degree, found.proved, found.proof.rows) == (1, True, [0, 2])
    assert [found.value(points.point(row)) > 0 for row in range(3)] == [False, False, True]
