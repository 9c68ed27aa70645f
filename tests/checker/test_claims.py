"""`verify` on the answers to further questions: true ones pass, and each forgery fails."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np
import oracles
import pytest

import separability as sep
from separability import Neuron, Points, Proof
from separability.analysis.multiclass import LargestScore
from separability.checker.degree_evidence import rules_out

HALF = Fraction(1, 2)


def test_true_answers_are_verified():
    rng = Random(0)
    for _ in range(150):
        X, y = oracles.random_points(rng, most_rows=8, size=2)
        X = [[Fraction(v, rng.choice([1, 2])) for v in x] for x in X]
        points, data = Points(X, y), sep.Dataset(X, [rng.choice("abc") for _ in X])
        assert sep.verify(points, sep.separation(points))
        assert sep.verify(points, sep.lowest_degree(points))
        assert sep.verify(data, sep.multiclass(data))
        assert not sep.solve(points) or sep.verify(points, sep.max_margin(points))


LINE = Points([0, 2, 3], [0, 1, 1])


@pytest.mark.parametrize(
    ("problem", "changes"),
    [
        (LINE, {"squared_margin": Fraction(4)}),
        (LINE, {"squared_margin": Fraction(4), "proved": False}),
        (LINE, {"squared_margin": None}),
        (LINE, {"support": [0]}),
        (LINE, {"support": []}),
        (LINE, {"support": [7]}),
        (LINE, {"shares": {}}),
        (LINE, {"shares": {0: 1, 1: 1, 9: 1}}),
        (LINE, {"shares": {0: 1.0, 1: 1.0}}),
        (LINE, {"shares": {0: 1}}),
        (
            LINE,
            {
                "neuron": Neuron([1], 0.5),
                "squared_margin": Fraction(9, 4),
                "support": [1],
                "proved": False,
            },
        ),
        (LINE, {"squared_margin": 1.0, "proved": False}),
        (LINE, {"support": [0.0, 1]}),
        (LINE, {"neuron": Neuron([1, 0], 1)}),
        (LINE, {"neuron": Neuron([-1], -1)}),
        (
            LINE,
            {
                "neuron": Neuron([1], 1.5),
                "squared_margin": Fraction(9, 4),
                "support": [0, 2],
                "proved": False,
            },
        ),
        (
            LINE,
            {
                "neuron": Neuron([1], 2),
                "squared_margin": Fraction(0),
                "support": [1],
                "proved": False,
            },
        ),
        (LINE, {"neuron": Neuron([1], 1.5), "squared_margin": HALF**2, "support": [1]}),
        (
            LINE,
            {
                "neuron": Neuron([1], 1.5),
                "squared_margin": HALF**2,
                "support": [1],
                "shares": {0: 1, 1: 2, 2: -1},
            },
        ),
        (
            LINE,
            {
                "neuron": Neuron([1], 1.5),
                "squared_margin": HALF**2,
                "support": [1],
                "shares": {0: HALF, 1: HALF},
            },
        ),
        (Points([0, 1], [1, 1]), {"neuron": Neuron([1], 0.5)}),
    ],
)
def test_forged_margins(problem, changes):
    assert not sep.verify(problem, replace(sep.max_margin(problem), **changes))


RINGS = Points([-1.5, 0, 1.5, 0.5], [1, 0, 1, 0])
TWINS = Points([1, 1, 2, 1], [0, 1, 1, 0])


@pytest.mark.parametrize(
    ("problem", "changes"),
    [
        ("xor", {"degree": 1, "proof": Proof({0: 1, 1: 1})}),
        ("xor", {"degree": 3}),
        ("xor", {"degree": 2.0}),
        (TWINS, {"proof": Proof({0.0: 1, 1: 1})}),
        ("xor", {"degree": None}),
        ("xor", {"degree": None, "proof": None}),
        ("xor", {"proof": None}),
        ("xor", {"proof": Proof({0: 1, 1: 1})}),
        ("xor", {"proof": Proof({0: 1})}),
        ("xor", {"proof": Proof({0: 0})}),
        ("xor", {"terms": {(0,): 1, (1,): 1, (0, 1): -2}}),
        ("xor", {"terms": {(0,): 1, (1,): 1, (0, 1): -2, (): -1}}),
        ("xor", {"terms": {(0,): 2, (-1,): 2, (0, 1): -4, (): -1}}),
        ("xor", {"terms": {(0,): 2, (1,): 2, (0, 1): -4, (): -1.0}}),
        ("xor", {"terms": {(0,): 2**62, (1,): 2**62, (0, 1): 2**62, (): -1}}),
        (Points([1, 2, 2**32], [1, 0, 1]), {"terms": {(0, 0): -1, (): 2}, "proved": False}),
        (RINGS, {"terms": {(0, 0): 1, (): -4}}),
        (TWINS, {"proof": Proof({0: 1, 2: 1})}),
        (TWINS, {"proof": Proof({0: 1, 3: 1})}),
    ],
)
def test_forged_degrees(problem, changes):
    assert not sep.verify(problem, replace(sep.lowest_degree(problem), **changes))


QUASI = Points([[0, 0], [0, 0], [1, 0], [0, 1]], [0, 1, 1, 1])
NOTHING = {"kind": "overlap", "rows": [], "direction": (0, 0), "intercept": 0}
TIE = Proof({0: 1, 1: 1})


@pytest.mark.parametrize(
    "changes",
    [
        {"kind": "complete"},
        {"rows": [2]},
        {"direction": (0.5, 0.5)},
        {"direction": tuple(np.array([1, 1]))},
        {"proofs": (Proof({0.0: 1, 1: 1}),)},
        {"direction": (1,)},
        {"direction": (1, -1), "rows": [2]},
        {"direction": (1, 0), "rows": [2]},
        {"direction": (0, 1), "rows": [3]},
        {"proofs": ()},
        {"proofs": (Proof({0: 1, 1: 2}),)},
        {"proofs": (Proof({0: 1, -1: 1, 1: 1}),)},
        NOTHING,
        NOTHING | {"proofs": (TIE, Proof({2: 1, 3: 1}))},
        NOTHING | {"proofs": (TIE, Proof({2: 0, 3: 0}))},
    ],
)
def test_forged_separations(changes):
    assert not sep.verify(QUASI, replace(sep.separation(QUASI), **changes))


def test_a_proof_may_not_borrow_the_place_of_a_dont_care():
    found = sep.separation("0x1x1x0x")
    assert found.kind == "overlap" and sep.verify("0x1x1x0x", found)
    assert not sep.verify("0x1x1x0x", replace(found, proofs=(Proof({0: 1, 1: 1, 4: 1, 6: 1}),)))


ABC = sep.Dataset([1, 2, 3], list("abc"))


@pytest.mark.parametrize(
    "forgery",
    [
        LargestScore(),
        LargestScore(dict.fromkeys("abc", ((0,), 0))),
        LargestScore({"a": ((0,), 0), "b": ((2,), -3)}),
        LargestScore({"a": ((0,), 0), "b": ((2,), -3), "c": ((4,), -9)}),
        LargestScore({"a": ((0,), 0), "b": ((2,), -3), "c": ((4,), -8.0)}),
        LargestScore(None, {(0, "a"): 1}),
        LargestScore(None, {(0, "b"): 0}),
        LargestScore(None, {(0, "b"): 1, (1, "a"): 1}),
        LargestScore(None, {(0, "b"): 1, (3, "a"): 1}),
        LargestScore(None, {(0, "b"): -1, (1, "a"): 2, (1, "c"): 1, (2, "b"): 1}),
    ],
)
def test_forged_scores(forgery):
    assert not forgery.holds_for(ABC)
    assert not sep.verify(ABC, replace(sep.multiclass(ABC), argmax=forgery))


def test_forged_verdicts_on_classes(file):
    found = sep.multiclass(ABC)
    wrong = found.one_vs_rest["a"]
    assert sep.verify(file("x,y\n1,a\n2,b\n3,c\n"), found)
    assert not sep.verify(ABC, replace(found, one_vs_rest=found.one_vs_rest | {"b": wrong}))
    assert not sep.verify(ABC, replace(found, pairs=found.pairs | {("b", "c"): wrong}))
    assert not sep.verify(ABC, replace(found, pairs={}))
    assert not sep.verify(ABC, replace(found, one_vs_rest={}))


def test_multipliers_in_floats_prove_nothing():
    data = sep.Dataset([2**53, 2**53 + 1], list("ab"))
    assert not LargestScore(None, {(0, "b"): 1.0, (1, "a"): 1.0}).holds_for(data)


def test_a_plane_with_a_row_on_its_wrong_side_predicts_nothing():
    points = Points([-1, 1, 2], [1, 0, 1])
    unfair = {"kind": "quasi-complete", "rows": [2], "direction": (1,), "intercept": 0}
    assert not sep.verify(points, replace(sep.separation(points), **unfair))


def test_answers_that_are_not_proved_best_are_checked_as_far_as_they_go():
    assert sep.verify(
        "and", replace(sep.max_margin("and"), proved=False, shares={}, at_most=float("inf"))
    )
    assert sep.verify("xor", replace(sep.lowest_degree("xor"), proved=False, proof=None))


def test_a_proof_rules_out_a_degree_just_when_every_power_cancels():
    rng, line, accepted = Random(1), Points(range(5), [0, 1, 0, 1, 0]), 0
    for _ in range(1000):
        times = {row: rng.randint(1, 3) for row in rng.sample(range(5), rng.randint(2, 4))}
        degree = rng.randint(0, 2)
        sums = [sum((-1) ** x * t * x**k for x, t in times.items()) for k in range(degree + 1)]
        assert rules_out(line, Proof(times), degree) == (not any(sums))
        accepted += not any(sums)
    assert accepted > 20
