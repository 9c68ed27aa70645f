"""The fast checker agrees with the plain one, on ties and near-ties above all."""

import ast
import platform
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import oracles
import pytest

import separability as sep
from separability.certificates import as_json
from separability.checker import reference

TIES = ["wrong", "fires", "silent"]
SCALES = {
    np.float64: [1e-320, 1e-300, 1e-20, 1, 1e15, 1e300],
    np.float32: [1e-44, 1e-30, 1, 1e30],
    np.float16: [1e-7, 1, 1e3],
    np.int64: [10, 2**53, 2**62],
    np.uint8: [2, 200],
    np.uint64: [2**63],
    object: [Fraction(1, 3), Fraction(10**20 + 1, 10**20), 10**400],
}


def agree(problem, rows, certificate):
    verdict = reference.holds(rows, as_json("", certificate))
    assert sep.verify(problem, certificate) == verdict, (rows, certificate)
    return verdict


def random_array(rng, kind, rows, columns):
    scale, low = rng.choice(SCALES[kind]), 0 if kind in (np.uint8, np.uint64) else -1

    def draw():
        return rng.randint(-9, 9) if kind is object else rng.uniform(low, 1)

    X = [[rng.choice([0, 1, draw()]) * scale for _ in range(columns)] for _ in range(rows)]
    return np.array(X).astype(kind)


@pytest.mark.parametrize("kind", SCALES)
def test_neurons_on_points(kind):
    rng, accepted = Random(kind.__name__), 0
    for _ in range(500):
        X = random_array(rng, kind, rng.randint(1, 4), rng.choice([1, 2, 3, 40]))
        exact = oracles.fractions(X)
        sizes = rng.choice([[0], [0, 3], [0, 30, 400]])
        weights = [rng.randint(-9, 9) * 10 ** rng.choice(sizes) for _ in X[0]]
        sums = [oracles.dot(weights, x) for x in exact]
        nudge = rng.choice([-1, 0, 1]) * Fraction(1, 10 ** rng.choice([3, 7, 15, 17, 25]))
        threshold = sums[0] * (1 + nudge)
        y = [rng.random() < 0.5] + [total > threshold for total in sums[1:]]
        neuron = sep.Neuron(weights, threshold, rng.choice(TIES))
        rows = dict(enumerate(zip(exact, y, strict=True)))
        accepted += agree(sep.Points(X, y), rows, neuron)
    assert 100 < accepted < 400


def test_floats_are_the_decimals_that_they_print_as():
    rng = Random(2)
    for _ in range(2000):
        digits, size = rng.randint(1, 17), rng.randint(-3, 17)
        X = [[float(f"{rng.randrange(10**digits)}e{size - digits}")] for _ in range(2)]
        matrix = sep.Points(np.array(X), [0, 1]).matrix
        integers, scale = matrix.integers()
        assert [[Fraction(int(v), scale)] for (v,) in integers] == oracles.fractions(X)
        assert [[Fraction(*row)] for row in matrix.integer_rows([0, 1])] == oracles.fractions(X)


def test_neurons_on_tables():
    rng, accepted = Random(0), 0
    for _ in range(3000):
        n, size = rng.randint(0, 4), rng.choice([1, 2, 2**30, 2**62, Fraction(1, 3)])
        weights = [rng.randint(-2, 2) * size for _ in range(n)]
        threshold = rng.randint(-4, 4) * Fraction(size, 2)
        outputs = [
            rng.choice("01x")
            if oracles.dot(weights, x) == threshold or rng.random() < 0.05
            else "01"[oracles.dot(weights, x) > threshold]
            for x in oracles.cube(n)
        ]
        table = "".join(outputs)
        neuron = sep.Neuron(weights, threshold, rng.choice(TIES))
        accepted += agree(sep.TruthTable(table), reference.read(table), neuron)
    assert 1000 < accepted < 2500


def damaged(rng, multipliers, rows):
    times = dict(multipliers)
    for _ in range(rng.randint(0, 2)):
        row = rng.choice([*times, rng.randint(-1, rows)])
        times[row] = times.get(row, 0) + rng.choice([-1, 1])
    return sep.Proof(times)


def test_proofs():
    rng, accepted = Random(1), 0
    for _ in range(1500):
        if rng.random() < 0.5:
            table = "".join(rng.choice("0011x") for _ in range(2 ** rng.randint(2, 4)))
            problem, rows = sep.TruthTable(table), reference.read(table)
        else:
            X, y = oracles.random_points(rng)
            X = [[Fraction(v, rng.choice([1, 2, 3])) for v in x] for x in X]
            problem, rows = sep.Points(X, y), dict(enumerate(zip(X, y, strict=True)))
        guess = {rng.randrange(len(problem) + 1): rng.randint(1, 4) for _ in range(3)}
        proof = sep.solve(problem).proof or sep.Proof(guess)
        accepted += agree(problem, rows, damaged(rng, proof.multipliers, len(problem)))
    assert 150 < accepted < 1000


def test_the_reference_stands_alone(file):
    source = Path(reference.__file__).read_text("utf-8")
    modules = {n.module for n in ast.walk(ast.parse(source)) if isinstance(n, ast.ImportFrom)}
    assert modules <= sys.stdlib_module_names and "separability" not in source
    script, data = file(source, "check.py"), file("0.1,1\n0.2,0\n0.3,1\n")
    sep.solve("xor").save("xor.json")
    sep.solve([0.1, 0.2, 0.3], [1, 0, 1]).save("line.json")
    for problem, path, status in (("0110", "xor", 0), ("0111", "xor", 1), (data, "line", 0)):
        command = [sys.executable, "-I", script, problem, f"{path}.json"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (status, ["verified\n", "rejected\n"][status])


FLUSHING = """
import ctypes, numpy as np, separability as sep
from fractions import Fraction
pairs = [np.array([1e-310, 2e-310]), np.float32([1e-40, 2e-40]), np.array([0, 5e-324])]
pairs += [[1e-310, 2e-310], np.array([-1e-310, -2e-310])]
many = np.full((1, 64), 1e-38, np.float32)
tiny = 1e-310
libm, state = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
libm.fegetenv(state)
state[7] |= 0x8040  # flush to zero, and take subnormal numbers for zero
libm.fesetenv(state)
assert not tiny * 1.5 > 0
for pair in pairs:
    points = sep.Points(pair, [0, 1])
    assert sep.solve(points).separable and not points.matrix.is_binary
    assert not sep.verify(points, sep.Proof({0: 1, 1: 1}))
assert not sep.verify(sep.Points(pairs[1], [0, 0]), sep.Neuron([1], "1.5e-40"))
assert not sep.verify(sep.Points(many, [0]), sep.Neuron([1] * 64, "3e-37"))
assert not sep.verify(sep.Points(pairs[0], [0, 0]), sep.Neuron([1], 0, "silent"))
assert sep.Neuron([tiny], 0).weights == (Fraction(1, 10**310),)
"""


@pytest.mark.skipif(
    (sys.platform, platform.machine(), platform.libc_ver()[0]) != ("linux", "x86_64", "glibc"),
    reason="sets the processor's mode through glibc",
)
def test_a_processor_that_flushes_to_zero():
    subprocess.run([sys.executable, "-c", FLUSHING], check=True)
