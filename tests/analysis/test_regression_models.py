import json
import tracemalloc
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from scipy.optimize import linprog

import separability as sep
from separability.arithmetic.sparse_matrix import SparseMatrix
from separability.readers.design import design_of, of_problem

DOSES = Path(__file__).parents[1] / "inputs" / "dose-counts.dat"
VISITS = "age,closed,visits\n30,0,2\n41,0,0\n52,0,5\n47,0,1\n35,1,0\n44,1,0\n"
CLASSES = "x,class\n1,a\n2,a\n4,b\n5,b\n7,c\n8,c\n"


def separated_zeros(X, y):
    """By one linear program for each zero: can its score fall, while no other may rise?"""
    X = np.column_stack([X, np.ones(len(X))])
    cone = {"A_ub": X, "b_ub": 0 * y, "A_eq": X * (y > 0)[:, None], "b_eq": 0 * y}
    return [i for i in np.flatnonzero(y == 0) if linprog(X[i], **cone, bounds=(-1, 1)).fun < -1e-7]


def test_poisson_rows_agree_with_linear_programs():
    rng, kinds = np.random.default_rng(0), set()
    for _ in range(25):
        X, y = rng.integers(-1, 2, (8, 3)), rng.poisson(0.5, 8) * 1.5
        found = sep.separation(X, y, family="poisson")
        assert found.rows == separated_zeros(X, y) and sep.verify(found.problem, found)
        kinds.add(found.kind)
    assert kinds >= {"overlap", "quasi-complete"}


@pytest.mark.parametrize("number", range(1, 19))
def test_published_poisson_sets(data, number):
    frame = pd.read_csv(data / "poisson" / f"{number:02}.csv")
    expected = np.flatnonzero(frame.pop("separated")).tolist()
    frame = frame.astype({name: "category" for name in frame if name.startswith("id")})
    assert sep.separation(frame, "y", family="poisson").rows == expected


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("sign", [1, -1])
def test_poisson_coefficients_diverge_as_the_fit_does(sign):
    X = pd.DataFrame({"one": 1, "x": sign * np.array([0, 0, 0, 1, 2])}, index=list("abcde"))
    y = pd.Series([2, 0, 3, 0, 0], X.index)
    glm = sm.GLM(y, X, sm.families.Poisson(), exposure=[1, 2, 3, 4, 5])
    assert abs(slope := glm.fit().params["x"]) > 10
    for found in (
        sep.separation(X, y, family="poisson"),
        *map(sep.separation, (glm, glm.fit(), sm.Poisson(y, X))),
    ):
        assert found.rows == ["d", "e"] and found.columns == ["x"]
        assert found.coefficients == {"one": "finite", "x": "+inf" if slope > 0 else "-inf"}


@pytest.mark.filterwarnings("ignore")
def test_poisson_models_with_weights_other_links_or_another_family():
    X, y, poisson = [[1, 0], [1, 1], [1, 1]], np.array([1, 0, 4]), sm.families.Poisson
    assert sep.separation(sm.GLM(y, X, poisson())).rows == []
    assert sep.separation(sm.GLM(y, X, poisson(), freq_weights=np.array([1, 1, 0]))).rows == [1]
    with pytest.raises(sep.InputError, match="log link"):
        sep.separation(sm.GLM(y, X, poisson(sm.families.links.Identity())))
    with pytest.raises(sep.InputError, match="not a binomial model"):
        sep.separation(sm.Poisson(y, X), family="binomial")


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        ([0, 1], {"family": "gamma"}, "no family 'gamma'"),
        ([0, -1], {}, "not negative; see row 1"),
        ([np.nan, 1], {}, "finite.*row 0"),
        (["a", "b"], {}, "a number for every row"),
        ([0, 1], {"trials": [2, 2]}, "no trials"),
        ([[0, 3], [1, 2]], {}, "no trials"),
        ([0, 1, 2], {}, "2 rows"),
    ],
)
def test_bad_poisson_models_are_refused(y, options, message):
    with pytest.raises(sep.InputError, match=message):
        sep.separation([[1], [2]], y, **{"family": "poisson"} | options)


def words(result):
    return " ".join(result.output.split())


def test_poisson_on_the_command(run, file):
    asked = ("solve", file(VISITS), "--family", "poisson")
    assert "say which with --label" in words(run(*asked, status=2))
    text = words(run(*asked, "--label", "visits"))
    assert "2 zero counts are predicted perfectly (lines 6 and 7)" in text
    assert "closed goes to -inf" in text and "logistic" not in text
    assert "regresión de Poisson" in words(run(*asked, "--label", "visits", "--lang", "es"))
    found = json.loads(run(*asked, "--label", "visits", "--json").stdout)
    assert (found["family"], found["separation"]["rows"]) == ("poisson", [4, 5])
    assert found["separation"]["estimable"][-1] == "age"
    assert found["separation"]["up_to_rounding"] is False


def test_too_many_columns_for_coefficients_still_give_the_rows(run, file, monkeypatch):
    monkeypatch.setattr("separability.analysis.separation.MOST_COLUMNS", 1)
    asked = ("solve", file(VISITS), "--family", "poisson", "--label", "visits", "--json")
    found = json.loads(run(*asked).stdout)["separation"]
    assert (found["rows"], found["coefficients"], found["estimable"]) == ([4, 5], None, None)


def test_trials_on_the_command(run, file):
    path = file("dose,died,n\n10,0,5\n20,2,5\n30,5,5\n40,1,\n")
    found = json.loads(run("solve", path, "--trials", "n", "--skip-incomplete", "--json").stdout)
    assert (found["name"], found["inputs"], found["left_out"]["rows"]) == ("died", ["dose"], 1)
    assert found["separation"]["rows"] == [0, 2]
    assert found["separation"]["coefficients"] == {"(intercept)": "-inf", "dose": "+inf"}
    assert sep.separation(DOSES, trials="tested").kind == "overlap"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--trials n", "column 'y' on line 3"),
        ("--trials y --label y", "holds the trials"),
        ("--trials n --family poisson", "no trials"),
        ("--family poisson --label x", "column 'x' on line 2"),
        ("--family poisson --max-margin", "--max-margin is for classes"),
        ("--family poisson --certificate c.json", "--certificate is for classes"),
    ],
)
def test_bad_counts_on_the_command(run, file, options, message):
    path = file("x,n,y\n-1,2,0\n2,2,3\n")
    assert message in words(run("solve", path, *options.split(), status=2))


def test_refusals_point_to_the_reading_of_counts(run, file):
    assert "--label died --trials tested" in words(run("solve", DOSES, status=2))
    grouped, events = "x,dead,total\n1.5,0,5\n2.5,3,5\n", "x,count\n1.5,0\n2.5,7\n"
    assert "--label dead --trials total" in words(run("solve", file(grouped), status=2))
    assert "--label count --family poisson" in words(run("solve", file(events), status=2))


def test_several_classes_are_one_multinomial_question(run, file):
    path = file(CLASSES)  # b is not separable from the rest
    lines = run("solve", path, "--separation", "--json").stdout.splitlines()
    (asked,) = [each["separation"] for each in map(json.loads, lines) if "separation" in each]
    found = sep.separation(pd.read_csv(path), "class")
    assert asked["kind"] == found.kind == sep.separation(path).kind == "complete"
    assert asked["coefficients"] == found.coefficients
    for subcommand in ("solve", "explain"):
        text = words(run(subcommand, path, "--separation")).lower()
        assert text.count("for multinomial logistic") == 1 and "for logistic" not in text
    assert "multinomial" not in words(run("solve", path, "--separation", "--positive", "b"))


@pytest.mark.parametrize("options", [[], ["--separation"]])
def test_the_command_says_when_separation_holds_up_to_rounding(run, file, options):
    X, y = np.array([[0, 3], [1, 2], [3, 0], [0, 0], [3, 3]]), [0, 1, 0, 0, 1]
    for scale in (1, 0.1):
        path = file(pd.DataFrame(X * scale, columns=["a", "b"]).assign(y=y).to_csv(index=False))
        assert ("rounding error" in words(run("solve", path, *options))) == (scale != 1)


def panel(rows=1500, levels=200):
    rng = np.random.default_rng(1)
    firms = pd.Categorical.from_codes(
        rng.integers(0, levels, rows), [f"f{k}" for k in range(levels)][::-1]
    )
    return pd.DataFrame({"firm": firms, "age": rng.integers(0, 60, rows)}), rng.random(rows) < 0.7


@pytest.mark.parametrize("kind", ["pandas", "text", "enum", "polars", "fractions"])
def test_a_sparse_factor_is_its_one_hot_coding(kind):
    frame, y = panel()
    if kind == "fractions":
        frame["age"] = [Fraction(age, 3) for age in frame.age]
    levels = sorted(frame.firm.unique())
    expected = [(*(firm == level for level in levels), age) for firm, age in frame.to_numpy()]
    first = next(level for level in frame.firm.cat.categories if level in levels)
    if kind in ("enum", "polars"):
        dtype = pl.Enum(list(frame.firm.cat.categories)) if kind == "enum" else pl.Categorical
        frame = pl.DataFrame(
            {"firm": pl.Series(list(frame.firm), dtype=dtype), "age": list(frame.age)}
        )
    design = design_of(frame.astype({"firm": str}) if kind == "text" else frame, y, True, None)
    points = design.problem
    assert isinstance(points.matrix, SparseMatrix)
    assert points.inputs == (*(f"firm={level}" for level in levels), "age")
    assert [points.point(i) for i in range(0, 1500, 50)] == expected[::50]
    if kind != "fractions":
        assert design.references == (f"firm={first if kind in ('pandas', 'enum') else levels[0]}",)


def test_a_sparse_frame_has_the_answers_of_its_dense_matrix():
    frame, y = panel()
    assert sep.separation(frame, y).rows == sep.separation(pd.get_dummies(frame), y).rows != []
    y = (frame.firm.cat.codes % 2 == 0).to_numpy()
    neuron = sep.solve(frame, y).neuron
    assert (neuron.predict(frame[["age", "firm"]]) == y).all()
    assert (neuron.predict(frame[:3]) == y[:3]).all()
    with pytest.raises(sep.InputError, match="no weight for"):
        neuron.predict(frame.assign(firm="new"))


def test_a_factor_of_very_many_levels_takes_little_memory():
    codes = np.arange(40_000)[::-1]  # more than a 16-bit code holds
    frame = pd.DataFrame({"id": pd.Categorical(codes, categories=codes)})
    tracemalloc.start()
    points = sep.Points(frame, codes % 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**8 and (points.matrix.sparse_entries().indices == codes).all()
    with pytest.raises(sep.InputError, match="100,001 levels"):
        sep.Points(pd.DataFrame({"id": pd.Categorical(range(100_001))}), np.zeros(100_001))


@pytest.mark.parametrize("constant", [True, False])
@pytest.mark.parametrize("intercept", [True, False])
def test_rows_and_problems_have_the_same_intercept(constant, intercept):
    X, y = [[2, 0], [2, 1], [2 if constant else 3, 5]], [0, 1, 1]
    for design in (design_of(X, y, intercept, None), of_problem(sep.Points(X, y), intercept)):
        assert design.has_own_intercept == constant
        assert design.adds_intercept == (intercept and not constant)
        assert len(design.points_for_causes()) == (3 if constant or intercept else 5)
