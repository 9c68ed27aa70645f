import re
from fractions import Fraction
from itertools import product
from string import Formatter

import numpy as np
import oracles
import pytest
import sympy
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, standard_transformations

import separability as sep
from separability import Convention
from separability.locales import language


def section(text, heading):
    return re.split(r"\n\n[^\n]+\n---", text.split(f"\n{heading}\n")[1])[0]


def cells(text):
    """The rows of every table in a text."""
    rows = [
        re.split(r"\s{3,}", line.strip()) for line in text.splitlines() if line.startswith("  ")
    ]
    return [row for row in rows if len(row) > 1 and not row[0].startswith("--")]


def excess(inequality):
    """The side that is said to be greater, minus the other."""
    left, sign, right = re.split(" ([<>])=? ", inequality)
    a, b = (
        parse_expr(s, transformations=(*standard_transformations, implicit_multiplication))
        for s in (left, right)
    )
    return a - b if sign == ">" else b - a


def check_printed_argument(table, convention):
    text, (X, y) = str(sep.explain(table, convention=convention)), oracles.rows_of(table)
    weights, offset = (
        sympy.symbols("w1:4"),
        -sympy.Symbol("b") if convention.bias else sympy.Symbol("t"),
    )
    X = [[2 * v - 1 for v in x] for x in X] if convention.bipolar else X
    true = {
        f"{r:03b}": (oracles.dot(weights, X[r]) - offset) * (1 if y[r] else -1) for r in range(8)
    }
    if table in oracles.threshold_tables(3):
        rows = cells(section(text, "A neuron that computes it"))
        for name, *numbers in [row for row in rows if row[0] in ("Integer weights", "Scaled")]:
            values = dict(
                zip([*weights, *offset.free_symbols], map(Fraction, numbers), strict=True)
            )
            column = 2 if name != "Scaled" else 3
            printed = {row[0]: excess(row[column]) for row in rows if row[0] in true}
            assert all(
                true[r].subs(values) > 0 and abs(true[r].subs(values) - printed[r]) < 1e-9
                for r in true
            )
        assert max(map(abs, values.values())) <= 1
        return
    rows = cells(proof := section(text, "Why there is no solution"))
    used = [row for row in rows if row[0] in true]
    assert len(used) == 4 and all(excess(inequality) == true[row] for row, inequality in used)
    sums = [excess(row[1]) for row in rows if row[0] == "Sum"]
    assert sums == [sum(true[row] for row, _ in pair) for pair in (used[:2], used[2:])]
    assert sum(sums) == 0 and "0 > 0" in proof and any("=" not in i for _, i in used)


@pytest.mark.parametrize("part", range(4))
def test_the_printed_argument_for_every_table_of_three_inputs(part):
    for table in oracles.tables(3)[part::4]:
        check_printed_argument(table, Convention())


@pytest.mark.parametrize(
    "settings", list(product(["wrong", "fires", "silent"], [False, True], [False, True]))
)
def test_the_printed_argument_in_every_convention(settings):
    for table in ("11000100", "10000010"):
        check_printed_argument(table, Convention(*settings))


def test_the_handouts_inequalities():
    w1, w2, t = sympy.symbols("w1 w2 t")
    system = sep.inequalities("xor")
    assert [r.canonical for r in system] == [
        r.canonical for r in (t > 0, w2 > t, w1 > t, w1 + w2 < t)
    ]
    assert ["01", "1", "0(w1) + 1(w2) > t", "w2 > t"] in cells(str(system))
    assert (
        str(sep.inequalities(sep.Points([[0.1, -2]], [1]), convention=Convention("fires", True))[0])
        == "b + w1/10 - 2*w2 >= 0"
    )


def test_xor_in_words_and_geometry():
    text = " ".join(str(sep.explain("xor")).split())
    for words in (
        "z3 finds the system unsatisfiable",
        "raising x1, turns the output on from 00 to 10",
        "(0.5, 0.5)",
        "hidden layer of 2",
    ):
        assert words in text
    assert text.endswith("Nothing contradicts the solver's verdict.")


def test_large_problems_get_short_reports():
    X = np.random.default_rng(0).normal(size=(20_000, 8))
    for problem in (
        "majority-15",
        "parity-12",
        sep.Points(X, X[:, 0] > X[:, 1]),
        sep.Points(X, X[:, 0] * X[:, 1] > 0),
    ):
        text = str(sep.explain(problem))
        assert len(text.splitlines()) < 220 and "left out" in text


def test_long_multipliers_are_shown_as_rounded_shares(data):
    text = str(sep.explain(data / "sets/ionosphere.csv"))
    assert "Share (rounded)" in text and "logistic" not in text
    assert not re.search(r"\d{20}", text)


@pytest.mark.parametrize(
    "problem",
    [
        "0",
        "1111",
        "xxxx",
        "x1x0",
        sep.Points([], []),
        sep.Points([[], []], [0, 1]),
        sep.Points([[1, 2], [1, 2]], [0, 1]),
        sep.Points([10**400, 0, Fraction(1, 3)], [0, 0, 1]),
    ],
    ids=range(8),
)
def test_degenerate_problems_with_every_question(problem):
    also = [
        "minimal-weights",
        "max-margin",
        "lowest-degree",
        "smallest-network",
        "fewest-errors",
        "separation",
    ]
    page = sep.explain(problem, lang="es", also=also)._repr_html_()
    assert ("Sí: es" in page) == sep.solve(problem).separable


def test_the_catalogues_match():
    def shape(code):
        return {
            (section, key): [
                sorted(f for _, f, _, _ in Formatter().parse(form) if f)
                for form in np.atleast_1d(entry).tolist()
            ]
            for section, entries in language(code).catalogue.items()
            for key, entry in entries.items()
        }

    assert shape("en") == shape("es")


def test_spanish_has_no_english():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(120, 30)).round(3)
    three_classes = sep.Dataset(X[:, :4], np.digitize(X[:, 0] + X[:, 1] ** 2 / 9, [-0.5, 0.5]))
    for problem in ("xor", "11000100", three_classes, sep.Points(X, X[:, 0] > X[:, 1])):
        text = str(sep.explain(problem, lang="es"))
        assert not re.search(r"\b(the|and|of|rows?|is|with)\b", text, re.IGNORECASE)
        assert "desigualdad" in text and "umbral" in text


def test_everything_shows_in_jupyter():
    subjects = (
        sep.TruthTable("01x0"),
        sep.Points([1, 2], [0, 1]),
        sep.solve("xor"),
        sep.solve("or"),
        sep.inequalities("or"),
        sep.perceptron("or"),
        sep.train_mlp("xor"),
        sep.cross_check("or"),
    )
    assert all("<table" in subject._repr_html_() for subject in subjects)
