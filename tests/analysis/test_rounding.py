"""Rescaling or standardising columns in floating point changes no finding on separation."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import sparse

import separability as sep

X, Y = np.array([[0, 3], [1, 2], [3, 0], [0, 0], [3, 3]]), [0, 1, 0, 0, 1]


def standardised(x):
    return (x - x.mean(axis=0)) / x.std(axis=0)


CHANGES = {
    "tenths": lambda x: x * 0.1,
    "units": lambda x: x * np.pi ** np.arange(-2, x.shape[1] - 2),
    "z-scores": standardised,
    "years": lambda x: standardised((x + 2000) / 7),
    "float32": lambda x: standardised(x).astype(np.float32),
    "15 digits": lambda x: np.vectorize(lambda v: float(f"{v:.15g}"))(standardised(x)),
}


def summary(found):
    slopes = {name: fate for name, fate in found.coefficients.items() if name != "(intercept)"}
    return found.kind, found.rows, slopes


def designs(seed, count):
    """Small integers with ties on a plane, and at times short decimals or a continuous column."""
    rng = np.random.default_rng(seed)
    for k in range(count):
        x = rng.integers(0, 5, (rng.integers(6, 60), rng.integers(2, 4)))
        score = x @ rng.choice([-1, 1, 2], x.shape[1])
        score -= np.sort(score)[len(x) // 2]
        y = np.where((score == 0) | (k % 5 == 0), rng.random(len(x)) < 0.5, score > 0)
        x = [x, (x * 0.25 + 1.1).round(2), np.column_stack([x, rng.normal(size=len(x))])][k % 3]
        if y.any() and not y.all() and x.std(axis=0).min() > 1e-9:
            yield x, y


@pytest.mark.parametrize("change", CHANGES)
def test_rescaling_changes_no_finding(change):
    rounded = []
    for x, y in designs(len(change), 45):
        exact, found = sep.separation(x, y), sep.separation(CHANGES[change](x), y)
        assert summary(found) == summary(exact), (x, y)
        assert sep.verify(found.problem, found) and not exact.up_to_rounding
        rounded.append(found.up_to_rounding)
    assert 5 < sum(rounded) < len(rounded) - 5


def test_scaling_alone_keeps_the_intercept_too():
    found = sep.separation(X * 0.1, Y)
    assert (found.kind, found.up_to_rounding) == ("quasi-complete", True)
    assert found.coefficients == sep.separation(X, Y).coefficients
    scores = (X * 0.1) @ np.array(found.direction, float) + found.intercept
    assert abs(scores[:3]).max() < found.tolerance * abs(scores[3:]).min()
    assert sep.solve(X[:3] * 0.1, Y[:3]).separable  # the verdict is still about the very floats


@pytest.mark.parametrize("seed", range(6))
def test_an_interaction_of_a_continuous_column(seed):
    """The slope is infinite in the reference group alone, which needs x less x times the group."""
    rng = np.random.default_rng(seed)
    x, group = rng.normal(size=40), np.arange(40) % 2
    y = np.where(group, rng.random(40) < 0.5, x > 0)
    design = np.column_stack([x, group, x * group])
    exact, found = sep.separation(design, y), sep.separation(standardised(design), y)
    assert summary(found) == summary(exact) and exact.rows == list(range(0, 40, 2))
    assert sep.verify(found.problem, found)


def test_a_column_computed_from_others_is_aliased():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(50, 3))
    found = sep.separation(np.column_stack([x, x[:, :2].mean(axis=1)]), rng.random(50) < 0.5)
    assert [*found.coefficients.values()] == ["finite", "aliased", "aliased", "finite", "aliased"]
    assert found.estimable == ["x1", "x2", "x3"]


def test_every_form_of_the_data(file, monkeypatch):
    monkeypatch.setattr("separability.analysis.regression.unrounding._MOST_CELLS", 1000)
    lines = [f"{a:.18e},{b:.18e},{y}" for (a, b), y in zip(standardised(X), Y, strict=True)]
    wide = sparse.hstack([sparse.csr_array(X * 0.1), sparse.csr_array((5, 60_000))])
    for found in (
        sep.separation(file("\n".join(lines))),
        sep.separation(wide, Y),
        sep.separation(sm.Logit(Y, sm.add_constant(standardised(X)))),
    ):
        assert found.rows == [3, 4] and sep.verify(found.problem, found)


@pytest.mark.parametrize("last", [Fraction(3, 10) + Fraction(1, 3 * 10**20), 0.30000000001])
def test_fractions_and_short_decimals_stay_exact(last):
    found = sep.separation([[0, last], [0.1, 0.2], [last, 0], [0, 0], [last, last]], Y)
    assert (found.kind, found.up_to_rounding, found.tolerance) == ("overlap", False, 0)


def test_the_evidence_holds_only_within_the_tolerance():
    found = sep.separation(X * 0.1, Y)
    assert sep.verify(X / 10, Y, found)
    for place in np.ndindex(X.shape):
        moved = X * 0.1
        moved[place] += 1e-11
        assert not sep.verify(moved, Y, found)
    assert not sep.verify(X * 0.1, Y, replace(found, direction=(1, 2)))
    assert not sep.verify(X * 0.1, Y, replace(found, proofs=()))


def test_contrasts_change_nothing_and_the_estimable_columns_refit():
    data = sm.datasets.anes96.load_pandas().data
    treatment = smf.logit("vote ~ C(PID) * C(educ)", data)
    found = sep.separation(treatment)
    assert sep.separation(smf.logit("vote ~ C(PID, Poly) * C(educ, Poly)", data)).rows == found.rows
    design = treatment.data.orig_exog.drop(found.rows)[found.estimable]
    assert sm.Logit(data.vote.drop(found.rows), design).fit(disp=0).mle_retvals["converged"]


@pytest.mark.parametrize("seed", range(4))
def test_ties_between_continuous_columns_survive_float32(seed):
    rng = np.random.default_rng(seed)
    before, other = rng.normal(size=(2, 40))
    after = np.where(rng.random(40) < 0.2, other, before)
    x = np.column_stack([before, after])
    y = np.where(after == before, rng.integers(0, 2, 40), after > before)
    found = sep.separation(standardised(x.astype(np.float32)), y)
    assert found.rows == np.flatnonzero(after != before).tolist()
    assert sep.verify(found.problem, found)


def test_a_covariate_that_is_constant_within_units_changes_no_row():
    rng = np.random.default_rng(0)
    unit = np.repeat(np.arange(60), 6)
    x = np.column_stack([np.eye(60)[unit, 1:], rng.normal(size=360)])
    y = rng.random(360) < rng.random(60)[unit]
    found = sep.separation(np.column_stack([x, rng.normal(size=60)[unit]]), y)
    assert found.rows == sep.separation(x, y).rows
    assert list(found.coefficients.values())[-2:] == ["finite", "aliased"]
