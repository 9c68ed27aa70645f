"""The enclosure accepts no false proof, and no true one that its error bound does not cover."""

import platform
import subprocess
import sys
from fractions import Fraction

import numpy as np
import oracles
import pytest

import separability as sep
from separability.checker.enclosure import rows_cancel
from separability.model.proof import LazyMultipliers, Pending


def accepts(X, y, fixed):
    """The multipliers behind the proof are all 0, so only the enclosure can accept it."""
    multipliers = LazyMultipliers(range(len(y)), Pending(lambda: [0] * len(y)), fixed)
    return sep.verify(sep.Points(X, y), sep.Proof(multipliers))


def bound_holds(X, y, fixed, inverse):
    """The four steps in docs/proofs.md, in Fractions, for rows of float64 far from underflow."""
    exact = np.vectorize(Fraction, otypes=[object])
    M = exact(np.vstack([np.transpose(X), np.ones(len(X))]) * np.where(y, 1, -1))
    R, m, unknown = exact(inverse), np.array(fixed, object), np.equal(fixed, 0)
    m[unknown] = -R @ (M @ m)
    E = Fraction(len(X) + 5, 2**52) * abs(M)
    z = abs(R) @ (abs(M @ m) + E @ abs(m))
    identity = np.eye(len(R), dtype=int)
    c = (abs(identity - R @ M[:, unknown]) + abs(R) @ E[:, unknown]).sum(axis=1)
    return max(c) <= Fraction(1, 2) and all(m[unknown] > z + 2 * c * max(z))


def test_a_negative_multiplier_cannot_be_fixed():
    """Taken -1, 2 and 1 times, these rows do cancel."""
    X, y = [[1], [2], [3]], [True, True, False]
    assert oracles.separable(X, y)
    assert not accepts(X, y, [-1, 0, 0])


def test_a_singular_system_is_refused(monkeypatch):
    """The point is just off the corners' line, and a pseudoinverse leaves almost no residual."""
    monkeypatch.setattr(np.linalg, "inv", np.linalg.pinv)
    X, y = [[2, 2.000001], [1, 1], [2, 2], [3, 3]], [True, False, False, False]
    assert oracles.separable(X, y)
    assert not accepts(X, y, [1, 0, 0, 0])


def test_any_approximate_inverse_will_do(monkeypatch):
    """A poor inverse makes every term of the bound matter, as rounding alone seldom does."""
    rng, invert, accepted, false = np.random.default_rng(0), np.linalg.inv, 0, 0
    for _ in range(600):
        d = rng.integers(1, 3)
        corners = rng.normal(size=(d + 1, d))
        shares = rng.dirichlet(np.ones(d + 1)) * rng.choice([1, 1, 1, -0.1], d + 1)
        X, y = np.vstack([shares @ corners / shares.sum(), corners]), np.arange(d + 2) == 0
        noise = rng.normal(size=(d + 1, d + 1)) * 10 ** -rng.uniform(0.5, 2, (d + 1, 1))
        inverse = (np.eye(d + 1) + noise) @ invert(-np.vstack([corners.T, np.ones(d + 1)]))
        monkeypatch.setattr(np.linalg, "inv", lambda _, inverse=inverse: inverse)
        fixed = [int(rng.choice([1, 1000]))] + [0] * (d + 1)
        claimed, separable = accepts(X, y, fixed), oracles.separable(X, y)
        assert not claimed or (not separable and bound_holds(X, y, fixed, inverse))
        accepted, false = accepted + claimed, false + separable
    assert accepted > 50 and false > 50


@pytest.mark.parametrize("defect", [0.45, 0.55])
def test_the_defect_is_at_most_a_half(monkeypatch, defect):
    """The inverse errs only across the solution, so the residual is next to nothing."""
    X, y = [[0], [-1], [1]], [True, False, False]
    error = defect / 2 * np.array([[1, -1], [0, 0]])
    inverse = (np.eye(2) + error) @ np.linalg.inv([[1, -1], [-1, -1]])
    monkeypatch.setattr(np.linalg, "inv", lambda _: inverse)
    assert accepts(X, y, [1, 0, 0]) == (defect < 0.5)


@pytest.mark.parametrize("fixed", [1, 2**20])
def test_the_bound_allows_for_the_rounding_of_every_entry(fixed):
    """The gap is a few units in the last place. Its inverse is exact, so only rounding is in doubt.

    Each of these proofs is true. The bound has room to spare, so no false one is near enough.
    """
    start, y, verdicts = 2**52, [True, False, False], set()
    for gap in (32, 64, 128, 256, 512):
        inverse = np.array([[1, -start - gap], [-1, start]]) / gap
        for offset in range(1, gap, 3):
            X = [[start + offset], [start], [start + gap]]
            verdicts.add(claimed := accepts(X, y, [fixed, 0, 0]))
            assert not claimed or bound_holds(X, y, [fixed, 0, 0], inverse)
    assert verdicts == {False, True}


def test_no_column_is_left_out():
    """But for any one column, the first point is the centre of the others."""
    corners = np.array([[0, 0], [3, 0], [0, 3]])
    X, y = np.vstack([[1, 1], corners]), [True, False, False, False]
    assert accepts(X, y, [1, 0, 0, 0])
    for column in range(3):
        for entry in (1, -1, 5e-324):
            lifted = np.insert(X.astype(float), column, [entry, 0, 0, 0], axis=1)
            assert oracles.separable(lifted, y) and not accepts(lifted, y, [1, 0, 0, 0])


@pytest.mark.parametrize(
    ("rows", "fixed"),
    [
        ([0, 1, -1], [1, 0, 0]),
        ([0, 1, 3], [1, 0, 0]),
        ([0, 1, 2.0], [1, 0, 0]),
        ([0, 1, 2], [1.0, 0, 0]),
        ([0, 1, 2], [2**53 + 1, 0, 0]),  # which a float would round
        ([0, 1, 2], [1, 0]),
        ([0, 1, 2], [1, 1, 0]),
        ([1, 2], [0, 0]),
    ],
)
def test_malformed_rows_and_multipliers_are_refused(rows, fixed):
    points = sep.Points([2, 1, 3], [True, False, False])
    assert rows_cancel(points, [0, 1, 2], [1, 0, 0])
    assert not rows_cancel(points, rows, fixed)


FLUSHING = """
import ctypes, numpy as np, separability as sep
from separability.checker.enclosure import rows_cancel
X = np.float32([[5e-38, 1.3e-38], [0, 1e-38], [1e-37, 2e-38], [5e-38, 1e-37]])
points = sep.Points(X, [1, 0, 0, 0])
assert sep.verify(points, sep.Neuron([1, -10], "-9e-38"))
libm, state = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
libm.fegetenv(state)
state[7] |= 0x8040  # flush to zero, and take subnormal numbers for zero
libm.fesetenv(state)
print(rows_cancel(points, range(4), [1, 0, 0, 0]))
"""


@pytest.mark.skipif(
    (sys.platform, platform.machine(), platform.libc_ver()[0]) != ("linux", "x86_64", "glibc"),
    reason="sets the processor's mode through glibc",
)
def test_a_subnormal_float32_keeps_its_value_on_a_processor_that_flushes_to_zero():
    assert subprocess.check_output([sys.executable, "-c", FLUSHING], text=True) == "False\n"
