import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import oracles
import pytest

import separability as sep
from separability import Neuron, Points, Proof

LINE = Points([["0.1"], ["0.2"], ["0.3"]], [1, 0, 1])
STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    ("problem", "forgery"),
    [
        ("and", Neuron([1, 1], 1)),
        ("and", Neuron([1, 1], 2)),
        ("and", Neuron([1, 1], 1, tie="fires")),
        ("and", Neuron([1, 1], 2, tie="silent")),
        ("and", Neuron([0, 0], 0)),
        ("and", Neuron([-1, -1], -1.5)),
        ("and", Neuron([1], 0.5)),
        ("and", Neuron([1, 1, 0], 1.5)),
        ("xor", Neuron([2**63, 2**63], 1)),
        ("xor", Proof({})),
        ("xor", Proof({0: 0, 1: 0, 2: 0, 3: 0})),
        ("xor", Proof({0: 1, 1: 1})),
        ("xor", Proof({1: 1, 2: 1, 3: 1})),
        ("xor", Proof({0: 1, 1: 2, 2: 1, 3: 2})),
        ("xor", Proof({0: 1.0, 1: 1.0, 2: 1.0, 3: 1.0})),
        ("xor", Proof({0: 1, 1: 1, 2: 1, -1: 1})),
        ("xor", Proof({0: 1, 1: 1, 2: 1, 7: 1})),
        ("xor", Proof({10**30: 1})),
        ("or", Proof({0: 1, 1: 1, 2: 1, 3: -1})),
        ("011x", Proof({0: 1, 1: 1, 2: 1, 3: 1})),
        ("010x", Proof({0: 1, 1: 2, 2: 1})),  # 2 x 01 = 10 only with a carry
        (LINE, Proof({0: 1, 1: 1})),
        (LINE, Proof({0: 10**30, 1: 2 * 10**30 + 1, 2: 10**30 + 1})),
        (LINE, Proof({0: 1, 1: 2, -1: 1})),
        (Points([[0.1, 0.2], [0, 0]], [1, 0]), Neuron([1, 1], Fraction(3, 10))),
        (Points(np.array([[2**62], [0]]), [0, 1]), Neuron([4], -1)),
        (Points(np.float32([[0.1], [0]]), [1, 0]), Neuron([1], "0.1000000001")),
        (Points(np.array([[1e308, 1e308, -1e308, -1e308]]), [1]), Neuron([1] * 4, 0)),
    ],
)
def test_forgeries_are_rejected(problem, forgery):
    assert not sep.verify(problem, forgery)


def test_the_checker_agrees_with_fractions_on_near_ties():
    rng = Random(0)
    for _ in range(300):
        scale = 10.0 ** rng.choice([-320, -20, 0, 15, 300])
        X = [[rng.uniform(-1, 1) * scale for _ in range(3)] for _ in range(4)]
        weights = [rng.randint(-9, 9) * 10 ** rng.choice([0, 30, 400]) for _ in range(3)]
        sums = [oracles.dot(weights, x) for x in oracles.fractions(X)]
        threshold = sums[0] * (1 + rng.choice([-1, 0, 1]) * Fraction(1, 10**25))
        assert Neuron(weights, threshold).predict(X).tolist() == [s > threshold for s in sums]


def test_long_certificates_survive_their_file(here):
    big = 10**5000
    for points in (Points([0, 1, big], [1, 0, 1]), Points([big, big + 1], [0, 1])):
        result = sep.solve(points)
        result.save("c.json")
        assert list(sep.load_certificates("c.json").values()) == [result.certificate]
        assert sep.verify(points, "c.json")
        assert len(repr(result)) > 5000


def test_version_1_opens():
    saved = sep.load_certificates(STORED / "certificate-1.json")
    assert saved == {"and": Neuron([1, 1], 1.5), "xor": Proof({0: 1, 1: 1, 2: 1, 3: 1})}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 2', "upgrade"),
        ('"3/2"', "1.5", "string"),
        ('"3/2"', '"1e9999999"', "exponent"),
        ('"3": "1"', '"3": "1", "3": "1"', "repeated"),
        ('"3": "1"', '"3": "1", "03": "1"', "twice"),
        ("{", "[" * 100_000, "not a separability-certificate"),
    ],
    ids=lambda text: text[:12],
)
def test_damaged_files(file, old, new, words):
    with pytest.raises(sep.InputError, match=words):
        sep.load_certificates(file((STORED / "certificate-1.json").read_text().replace(old, new)))


def test_verifying_loads_no_solver():
    code = f"""import sys, separability as sep
assert sep.verify("xor", {str(STORED / "certificate-1.json")!r})
print(__import__("json").dumps(list(sys.modules)))"""
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert not [m for m in loaded if m.startswith(("separability.solver", "z3", "scipy", "flint"))]
