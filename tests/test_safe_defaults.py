"""Calls that once gave a wrong result, ended the interpreter or outlasted their timeout."""

import subprocess
import sys
import tracemalloc
from contextlib import suppress
from random import Random

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from scipy import sparse

import separability as sep
from separability.model.problems import points
from separability.support import budget

Y = [0, 0, 1, 1]


@pytest.mark.parametrize(
    "columns",
    [
        {1: [0, 0, 1, 1], "1": [0.5] * 4},
        {"c": pd.Categorical(list("aabb")), "c=a": [0.5] * 4},
        {"c=a": [0.5] * 4, "c": list("aabb")},
    ],
)
def test_columns_whose_names_collide_are_refused(columns):
    with pytest.raises(sep.InputError, match="two inputs are named"):
        sep.solve(pd.DataFrame(columns), Y)


def test_a_column_named_like_the_intercept():
    with pytest.raises(sep.InputError, match="rename"):
        _ = sep.separation(pd.DataFrame({"(intercept)": [1, 2, 3, 4]}), Y).coefficients
    found = sep.separation(pd.DataFrame({"(intercept)": 1, "x": [1, 2, 3, 4]}), Y)
    assert found.coefficients == {"(intercept)": "-inf", "x": "+inf"}


@pytest.mark.parametrize(
    ("call", "read"),
    [
        (sep.separation, lambda found: (found.coefficients, found.columns)),
        (sep.perceptron, lambda run: run._repr_html_()),
        (sep.solve, lambda result: str(sep.explain(result))),
        (sep.explain, lambda report: report._repr_html_()),
    ],
)
def test_nothing_late_depends_on_the_callers_later_changes(call, read, monkeypatch):
    if call is not sep.solve:
        monkeypatch.setattr(points, "COPIED_CELLS", 0)
    X = np.array([[1.0, 0], [2, 1], [3, 0], [4, 1]])
    untouched, answer = call(sep.Points(X.copy(), Y)), call(sep.Points(X, Y))
    X[:, 0] = [4, 1, 3, 2]
    assert read(answer) == read(untouched)


def test_a_declared_order_of_classes_is_kept():
    x, words, order = (
        [1, 2, 1, 2, 3, 4],
        ["mid", "mid", "low", "low", "high", "high"],
        ["low", "mid", "high"],
    )
    expected = {"mid: x": "finite", "high: x": "+inf"}
    frame = pd.DataFrame({"x": x})
    answers = [
        sep.separation(sm.MNLogit(pd.Series(pd.Categorical(words, order)), sm.add_constant(frame))),
        sep.separation(frame, pd.Categorical(words, order)),
        sep.separation(pl.DataFrame({"x": x}), pl.Series(words, dtype=pl.Enum(order))),
    ]
    assert all(expected.items() <= found.coefficients.items() for found in answers)


def test_a_polars_enum_declares_the_reference_level():
    frame = pl.DataFrame({"g": pl.Series(list("zzaa"), dtype=pl.Enum(["z", "a"]))})
    found = sep.separation(frame, [0, 1, 1, 1]).coefficients
    assert found == {"(intercept)": "finite", "g=a": "+inf", "g=z": "aliased"}


@pytest.mark.filterwarnings("ignore")
def test_models_that_separation_does_not_describe_are_refused():
    X, y = sm.add_constant(np.arange(6.0)), np.array([0, 0, 0, 1, 1, 1])
    glm = sm.GLM(y, X, sm.families.Binomial())
    with pytest.raises(sep.InputError, match="from 0 to 1"):
        sep.separation(sm.GLM(y + 1, X, sm.families.Binomial()))
    for fit in (
        sm.Logit(y, X).fit_regularized(alpha=0.5, disp=0),
        glm.fit_regularized(alpha=0.1),
        glm.fit_constrained("x1 = 1"),
    ):
        with pytest.raises(sep.InputError, match="penalised or constrained"):
            sep.separation(fit)
    assert sep.separation(sm.Logit(y, X)).kind == "complete"


def test_one_hot_classes_are_not_counts():
    X = [[1], [2], [3], [4]]
    for y in (pd.get_dummies(Y), pd.get_dummies(Y, dtype=int), np.eye(2)[Y]):
        with pytest.raises(sep.InputError, match="one-hot"):
            sep.separation(X, y)
    three = list("abbc")
    assert sep.separation(X, pd.get_dummies(three)).direction == sep.separation(X, three).direction


def test_measurements_and_too_many_classes_are_refused():
    X = np.arange(100)
    for y in (np.sqrt(X), X**2, np.round(X / 40, 1) + 1):
        with pytest.raises(sep.InputError, match="measurements"):
            sep.separation(X, y)
    with pytest.raises(sep.InputError, match="1,001 different"):
        sep.multiclass(np.arange(2002), np.arange(2002) // 2)
    assert len(sep.Dataset(X[:26], X[:26]).classes) == 26


def test_numpy_integers_count_inputs():
    assert sep.solve_tables([2**63, 2**64 - 2], np.int64(6)).separable.all()


def test_sparse_evidence_is_checked_without_filling_it_in():
    words = sparse.csr_array(([2, 2, 1, 1], ([0, 1, 2, 2], [5, 99_999, 5, 99_999])))
    found = sep.separation(words, [1, 1, 0])
    assert found.kind == "overlap" and sep.verify(found.problem, found)


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_a_wide_expression_fits_in_a_gigabyte():
    script = """import resource; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
import separability as sep
assert sep.solve(" | ".join(f"a{i}" for i in range(1000)))"""
    subprocess.run([sys.executable, "-c", script], check=True, env={"OPENBLAS_NUM_THREADS": "1"})


def test_a_tiny_chance_prints():
    share = sep.chance("majority-15")
    assert repr(share) == "<Fraction, about 5.80751e-9809>" and f"{share}" == "5.80751e-9809"
    assert 58 < share * 10**9810 < 59 and repr(sep.chance("xor")) == "Fraction(7, 8)"


def large_inputs():
    rng = np.random.default_rng(0)
    table = sep.TruthTable.from_int(Random(0).getrandbits(2**20), 20)
    X = rng.normal(size=(3000, 300))
    wide = sep.Points(X, X[:, 0] > 0)
    classes = sep.Dataset(X[:, :10], rng.integers(0, 40, 3000))
    return [
        *((call, table) for call in (sep.lowest_degree, sep.smallest_network, sep.fewest_errors)),
        *((call, wide) for call in (sep.solve, sep.max_margin, sep.minimal_weights, sep.explain)),
        *((call, classes) for call in (sep.separation, sep.multiclass, sep.explain)),
    ]


def test_with_no_time_left_every_search_stops_before_its_work(monkeypatch):
    monkeypatch.setattr(budget, "OVERTIME", 0)
    for call, given in large_inputs():
        with suppress(sep.Undecided):  # so that what it imports is not counted
            call("xor" if call is not sep.multiclass else given, timeout=0)
        tracemalloc.start()
        with pytest.raises(sep.Undecided):
            call(given, timeout=0)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 120e6, call


def test_work_without_a_budget_of_its_own_ends_with_the_call(monkeypatch):
    """That is the checker's passes, deferred multipliers, decision diagrams and Cover's sum."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 30))
    result = sep.solve(X, rng.integers(0, 2, 3000))
    monkeypatch.setattr(budget, "OVERTIME", 0)
    for work in (
        lambda: dict(result.proof.multipliers),
        lambda: sep.verify(result.problem, sep.Neuron([1] * 30, 0)),
        lambda: sep.verify("[20; 1*40]", sep.Neuron([1] * 40, 20.5)),
        lambda: sep.chance(100, 10),
    ):
        with budget.Budget(0), pytest.raises(sep.Undecided):
            work()
        work()
