"""Bounds on the maximum margin of wide data."""

from dataclasses import replace
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest
from sklearn.svm import SVC

import separability as sep
from separability.analysis import max_margin as module
from separability.arithmetic.arrays import widened
from separability.arithmetic.float32 import quickly_widened
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.signs import sides
from separability.support.budget import Budget


def unit_rows(seed, rows=260, columns=300, kind=np.float32):
    X = np.random.default_rng(seed).normal(size=(rows, columns))
    return sep.Points((X / np.linalg.norm(X, axis=1)[:, None]).astype(kind), np.arange(rows) % 2)


@pytest.fixture(scope="module")
def found():
    return sep.max_margin(unit_rows(0))


def test_wide_bounds_agree_with_a_support_vector_machine(found):
    points = found.problem
    peer = SVC(kernel="linear", C=1e9, tol=1e-8).fit(points.matrix.values, points.fires)
    assert found.margin == pytest.approx(1 / np.linalg.norm(peer.coef_), rel=1e-5)
    assert found.margin < found.at_most < found.margin * (1 + 1e-7)
    assert found.support == sorted(peer.support_) and not found.proved
    assert sep.verify(points, found) and found == sep.max_margin(points)
    assert "none keeps more than" in found._repr_html_()


@pytest.mark.parametrize("seed", range(18))
def test_bounds_enclose_the_exact_optimum(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 12))
    X = [X, X.astype(np.float32), X > 0, np.vstack([X, X]), X + 1000, X * 1e-30][seed % 6]
    heights = X @ rng.normal(size=12)
    points = sep.Points(X, heights > np.median(heights))
    exact = sep.max_margin(points)
    monkeypatch.setattr(module, "_MOST_EXACT_SUPPORT", 1)
    monkeypatch.setattr(module, "_MOST_EXACT_CELLS", 0)
    radius = module._squared_radius(points)
    assert radius >= max(sum(v * v for v in points.point(i)) for i in range(len(X))) + 1
    bounded = sep.max_margin(points)
    assert exact.proved and not bounded.proved and sep.verify(points, bounded)
    assert bounded.squared_margin <= exact.squared_margin <= Fraction(bounded.at_most) ** 2
    assert bounded.at_most < bounded.margin * (1 + 1e-6)


def test_wide_data_with_few_support_vectors_is_solved_exactly():
    X, y = np.random.default_rng(1).integers(-3, 4, size=(200, 160)), np.arange(200) % 2
    X[:, 0] = (2 * y - 1) * np.arange(10, 210)
    found = sep.max_margin(X, y)
    assert found.proved and sep.verify(found.problem, found)
    assert found.at_most == pytest.approx(found.margin, rel=1e-15)


def test_wide_data_that_is_not_separable_is_refused():
    with pytest.raises(sep.InputError, match="not separable"):
        sep.max_margin(unit_rows(2, 500, 155))


def test_a_search_cut_short_keeps_its_bounds(found):
    early = sep.max_margin(found.problem, timeout=Budget(effort=4e7))
    assert early.margin < found.margin < found.at_most < early.at_most < inf
    assert sep.verify(found.problem, early)


def test_forged_bounds_are_refused(found):
    first, more = found.support[0], Fraction(1_000_001, 1_000_000)
    forgeries = [
        *({"at_most": value} for value in (found.margin, 0.0, -1.0, nan)),
        *({"squared_margin": found.squared_margin * by} for by in (more**2, more, 0, -1)),
        *({"shares": found.shares | {first: share}} for share in (Fraction(1), Fraction(-1), 0.5)),
        {"shares": {}},
        {"shares": {first: Fraction(1)}, "support": [first]},
        {"shares": found.shares | {999: Fraction(1)}, "support": [*found.support, 999]},
        {"support": found.support[1:]},
        {"neuron": sep.Neuron([-w for w in found.weights], -found.threshold)},
        {"proved": True},
    ]
    for changes in forgeries:
        assert not sep.verify(found.problem, replace(found, **changes)), list(changes)
    assert not sep.verify("and", replace(sep.max_margin("and"), at_most=0.35))


def test_a_float32_in_doubt_means_what_it_prints_as():
    values = np.array([[0.1], [0.10000001], [0.099999994], [1e-45]], np.float32)
    assert sides(Matrix(values[:3]), [10, -1]).tolist() == [0, 1, -1]
    assert sides(Matrix(values), [10**45, -1]).tolist() == [1, 1, 1, 0]


def test_quick_widening_agrees_with_printing():
    rng = np.random.default_rng(3)
    drawn = rng.integers(1 << 23, 255 << 23, 100_000, dtype=np.uint32).view(np.float32)
    round_ones = np.float32([*2.0 ** np.arange(-100, 100), *10.0 ** np.arange(-30, 30)])
    beside = [np.nextafter(round_ones, np.float32(end)) for end in (0, inf)]
    short = np.float32([np.arange(20_000) / by for by in (1, 1000, 1024)]).ravel()
    values = np.concatenate([drawn, round_ones, *beside, short])[:, None] * np.float32([1, -1])
    assert (quickly_widened(values) == widened(values)).all()


def test_repeated_rows_change_no_bound():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(260, 200)), rng.random(260) < 0.5
    once, twice = sep.max_margin(X, y), sep.max_margin(np.vstack([X, X]), np.append(y, y))
    assert twice.shares.keys() == once.shares.keys() and twice.margin == pytest.approx(
        once.at_most, rel=1e-7
    )
