"""The fate of each coefficient, against linear programs, and in the forms that models come in."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog
from scipy.sparse import csr_array

import separability as sep


def fates_by_lp(X, y):
    """How far each coefficient can go either way, with no row on its wrong side."""
    a, fates = X * np.where(y, 1, -1)[:, None], []
    for unit in np.eye(X.shape[1]):
        up, down = (
            -linprog(-s * unit, -a, np.zeros(len(a)), bounds=(-1, 1)).fun > 1e-7 for s in (1, -1)
        )
        aliased = np.linalg.matrix_rank(np.vstack([X, unit])) > np.linalg.matrix_rank(X)
        fates.append("aliased" if aliased else ["finite", "+inf", "-inf", "either"][up + 2 * down])
    return fates


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


@pytest.mark.parametrize("intercept", [True, False])
def test_random_designs(intercept):
    rng, seen = np.random.default_rng(int(intercept)), set()
    for k in range(150):
        shape = rng.integers(3, 16), rng.integers(1, 5)
        X = rng.integers(-2, 3, shape) * (rng.random(shape) < rng.choice([0.15, 0.5, 1]))
        y = rng.random(len(X)) < 0.5
        if y.all() or not y.any() or ((X[0] == X) & (X != 0)).all(axis=0).any():
            continue
        found = sep.separation(csr_array(X) if k % 2 else X, y, intercept=intercept)
        assert list(found.coefficients.values()) == fates_by_lp(with_ones(X) if intercept else X, y)
        assert sep.verify(sep.Points(X, y), found)
        seen |= set(found.coefficients.values())
    assert len(seen) == 5


@pytest.mark.parametrize("seed", range(4))
def test_rare_levels_of_a_factor(seed):
    rng = np.random.default_rng(seed)
    level, y = rng.zipf(1.5, 600) % 40, rng.random(600) < 0.15
    X = np.column_stack([rng.integers(18, 90, 600), level[:, None] == np.arange(40)])
    X = np.delete(X, 2 if seed else [], axis=1)
    found = sep.separation(X, y)
    assert list(found.coefficients.values()) == fates_by_lp(with_ones(X), y)
    assert found.rows == [k for k in range(600) if len(set(y[level == level[k]])) == 1]
    assert all(min(proof.multipliers.values()) > 0 for proof in found.proofs)
    assert sep.verify(sep.Points(X, y), found)


@pytest.mark.parametrize("options", [[], ["--separation"]])
def test_the_command_leads_with_the_finding(run, file, options):
    text = run("solve", file("rare,y\n0,0\n0,1\n0,0\n1,1\n"), *options).output
    assert text.index("+inf") < text.index("proof:")


def test_endometrial(data):
    found = sep.separation(data / "sets" / "Endometrial.dat")
    assert found.coefficients == {
        "(intercept)": "finite",
        "NV": "+inf",
        "PI": "finite",
        "EH": "finite",
    }


@pytest.fixture
def patients():
    columns = {
        "dose": [1, 2, 3, 1, 2, 3, 2, 3],
        "ward": list("aaabbbcc"),
        "cured": [0, 1, 0, 1, 0, 1, 1, 1],
    }
    return pd.DataFrame(columns, index=list("stuvwxyz"))


def test_a_frame_keeps_its_labels_and_its_first_level_is_the_reference(patients):
    found = sep.separation(patients, "cured")
    assert found.rows == ["y", "z"]
    assert found.coefficients == {
        "(intercept)": "finite",
        "dose": "finite",
        "ward=a": "aliased",
        "ward=b": "finite",
        "ward=c": "+inf",
    }


@pytest.mark.parametrize("library", ["patsy", "formulaic", "statsmodels.formula.api"])
def test_formulas(patients, library):
    tool, formula = pytest.importorskip(library), "cured ~ dose + ward"
    if library == "patsy":
        found = sep.separation(*reversed(tool.dmatrices(formula, patients)))
    elif library == "formulaic":
        found = sep.separation(*reversed(list(tool.model_matrix(formula, patients))))
    else:
        found = sep.separation(tool.logit(formula, patients))
    assert {k: v for k, v in found.coefficients.items() if v != "finite"} == {"ward[T.c]": "+inf"}
    assert len(found.coefficients) == 4 and found.rows == (
        [6, 7] if library == "patsy" else ["y", "z"]
    )


def test_grouped_counts():
    found = sep.separation([[1], [2], [3]], [0, 2, 5], trials=[5, 5, 5])
    assert (found.kind, found.rows) == ("quasi-complete", [0, 2])
    assert found.coefficients == {"(intercept)": "-inf", "x1": "+inf"}
    assert sep.separation([[1], [2], [3]], [0, 2, 4], trials=[5, 5, 5]).kind == "overlap"
    with pytest.raises(sep.InputError, match="row 2"):
        sep.separation([[1], [2], [3]], [0, 2, 6], trials=[5, 5, 5])


def test_several_classes():
    found = sep.separation([[0], [1], [0], [1], [5], [6]], list("aabbcc"))
    assert found.kind == "quasi-complete"
    assert found.coefficients == {
        "b: x1": "finite",
        "b: (intercept)": "finite",
        "c: x1": "+inf",
        "c: (intercept)": "-inf",
    }
    assert sep.separation([[0], [1]] * 3, list("aabbcc")).kind == "overlap"


def test_only_binomial_models_are_taken():
    sm = pytest.importorskip("statsmodels.api")
    X, y, binomial = with_ones(np.arange(6.0)), np.array([0, 0, 0, 1, 1, 1]), sm.families.Binomial
    for model in (sm.OLS(y, X), sm.NegativeBinomial(y, X), sm.GLM(y, X), sm.OLS(y, X).fit()):
        with pytest.raises(sep.InputError, match="binomial GLM"):
            sep.separation(model)
    for model in (
        sm.Probit(y, X),
        sm.MNLogit(y, X),
        sm.GLM(y, X, binomial(sm.families.links.CLogLog())),
    ):
        assert sep.separation(model).kind == "complete"
    shares = sm.GLM([0, 0, 0.5, 1, 0, 1], X, binomial(), var_weights=np.array([4, 4, 4, 4, 0, 4]))
    assert sep.separation(shares).rows == [0, 1, 3, 5]
    counts = sm.GLM([[0, 4], [0, 4], [2, 2], [4, 0], [3, 0], [4, 0]], X, binomial())
    assert sep.separation(counts).rows == [0, 1, 3, 4, 5]


def test_a_formula_without_an_intercept_gets_none():
    patsy, columns = pytest.importorskip("patsy"), {"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}
    assert sep.separation(*reversed(patsy.dmatrices("y ~ 0 + x", columns))).kind == "overlap"


def test_an_index_in_another_order_is_refused(patients):
    for ask in (sep.separation, sep.solve):
        with pytest.raises(sep.InputError, match="different orders"):
            ask(patients[["dose"]], patients.cured.sort_values())


def test_a_categorical_keeps_its_order(patients):
    y = pd.Categorical(["low", "low", "high", "high"], ["none", "low", "high"])
    assert sep.separation([[1], [2], [3], [4]], y).coefficients["x1"] == "+inf"
    patients["ward"] = pd.Categorical(patients.ward, list("cab"))
    fates = sep.separation(patients, "cured").coefficients
    assert [fates[f"ward={level}"] for level in "abc"] == ["-inf", "-inf", "aliased"]


def test_a_factor_has_a_reference_in_every_kind_of_model(patients):
    assert sep.separation(patients.assign(one=1), "cured").coefficients["ward=c"] == "+inf"
    assert sep.separation(patients, "cured", intercept=False).coefficients["ward=a"] == "finite"
    fates = sep.separation(patients[["ward"]], list("pqrpqrpq")).coefficients
    assert [fates[f"r: ward={level}"] for level in "abc"] == ["aliased", "finite", "-inf"]
    assert fates["q: ward=c"] == "finite"


def test_one_class_needs_no_column():
    assert sep.separation([[1, 1, 2], [1, 1, 3]], [1, 1]).columns == []
