import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import separability as sep
from separability import Network, Neuron, Points, Proof

LINE = Points([["0.1"], ["0.2"], ["0.3"]], [1, 0, 1])
STORED = Path(__file__).parents[1] / "stored"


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
        ("010x", Proof({0: 3, 1: 4, 2: 1})),
        ("01xx", Neuron([1], 0.5)),
        ("xor", Network((Neuron([1, 1], 0.5), Neuron([1, 1], 1.5)), Neuron([-1, 1], -0.5))),
        ("xor", Network((Neuron([1, 1], 0, "fires"), Neuron([1, 1], 1.5)), Neuron([1, -1], 0.5))),
        ("xor", Network((Neuron([1, 1], 1, "silent"), Neuron([1, 1], 1.5)), Neuron([1, -1], 0.5))),
        ("xor", Network((Neuron([1, 1], 0.5), Neuron([1, 1], 1.5)), Neuron([1, -1], 1, "silent"))),
        (LINE, Proof({0: 1, 1: 1})),
        (LINE, Proof({0: 10**30, 1: 2 * 10**30 + 1, 2: 10**30 + 1})),
        (LINE, Proof({0: 1, 1: 2, -1: 1})),
        (Points([[0.1, 0.2], [0, 0]], [1, 0]), Neuron([1, 1], Fraction(3, 10))),
        (Points(np.array([[2**62], [0]]), [0, 1]), Neuron([4], -1)),
        (Points(np.float32([[0.1], [0]]), [1, 0]), Neuron([1], "0.1000000001")),
        # Many small errors add up: 2**-53 is lost each time that it is added to 1.
        (
            Points(np.array([[1.0] * 256 + [2.0**-53] * 2**16]), [0]),
            Neuron([1] * (256 + 2**16), "256.000000000007"),
        ),
        # A subnormal float is far from what it prints as.
        (Points(np.float32([[1e-45]]), [1]), Neuron([1], "1.2e-45")),
        (Points(np.float16([[6e-8]]), [0]), Neuron([1], "5.99e-8")),
        # The row that ties is in a later block.
        (Points(np.r_[np.full(2**17, 2.0), 1.0], [1] * (2**17 + 1)), Neuron([1], 1)),
        (Points(np.r_[np.full(2**17, 2.0), 0.1], [1] * 2**17 + [0]), Neuron([1], 0.1)),
        (Points([[1], [2]], [0, 1]), Proof({0: 2, 1: 1})),
        (Points([[1, 0], [1, 1]], [0, 1]), Proof({0: 1, 1: 1})),
        (Points([[Fraction(1, 2)], [Fraction(1, 3)]], [0, 1]), Proof({0: 1, 1: 1})),
        ("xor", Proof({False: 1, True: 1, 2: 1, 3: 1})),
        ("xor", Network((Neuron([1, 1], 0.5), Neuron([1, 1], 1.5)), Neuron([1, 1], 0.5))),
        ("xor", Network((Neuron([1], 0.5), Neuron([1], 1.5)), Neuron([1, -1], 0.5))),
        ("xor", Network((Neuron([1, 1], 0.5), Neuron([1, 1], 1)), Neuron([1, -1], 0.5))),
        ("xor", Network((), Neuron([1, 1], 0.5))),
        (Points(np.array([[1e308, 1e308, -1e308, -1e308]]), [1]), Neuron([1] * 4, 0)),
    ],
)
def test_forgeries_are_rejected(problem, forgery):
    assert not sep.verify(problem, forgery)


def test_true_networks_are_verified():
    assert sep.verify("or", Network((), Neuron([1, 1], 0.5)))
    hidden = Neuron([1, 1], 1, "fires"), Neuron([1, 1], 2, "fires")
    assert sep.verify("xor", Network(hidden, Neuron([1, -1], 0.5)))


def test_long_certificates_survive_their_file(here):
    big = 10**5000
    for points in (Points([0, 1, big], [1, 0, 1]), Points([big, big + 1], [0, 1])):
        result = sep.solve(points)
        result.save("c.json")
        assert list(sep.load_certificates("c.json").values()) == [result.certificate]
        assert sep.verify(points, "c.json")
        assert len(repr(result)) < 500


def test_version_1_opens():
    saved = sep.load_certificates(STORED / "certificate-1.json")
    assert saved == {"and": Neuron([1, 1], 1.5), "xor": Proof({0: 1, 1: 1, 2: 1, 3: 1})}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 3', "upgrade"),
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
