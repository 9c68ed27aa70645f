"""A report's numbers, tested against the problem as that report states it."""

import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import oracles
import pytest
from sympy.parsing.sympy_parser import (
    convert_xor,
    implicit_multiplication,
    parse_expr,
    standard_transformations,
)

import separability as sep
from separability import Convention
from separability.reports.document import Figure

EVERY_CONVENTION = pytest.mark.parametrize(
    "convention",
    [Convention(*c) for c in product(["wrong", "fires", "silent"], [False, True], [False, True])],
    ids=repr,
)
SYNTAX = (*standard_transformations, implicit_multiplication, convert_xor)


def fed(table, convention):
    X, y = oracles.rows_of(table)
    return [[2 * v - 1 if convention.bipolar else v for v in x] for x in X], y


def flat(report):
    return " ".join(str(report).split())


def value(formula, x):
    expression = parse_expr(re.sub(r"(\d)(?=x)", r"\1 ", formula), transformations=SYNTAX)
    return expression.subs({f"x{j + 1}": v for j, v in enumerate(x)})


@EVERY_CONVENTION
@pytest.mark.parametrize("table", ["10000010", "0110", "1x01x110"])
def test_the_polynomial_and_the_shared_point(table, convention):
    text, (X, y) = flat(sep.explain(table, convention=convention)), fed(table, convention)
    polynomial = re.search(r"negative on the others: (.*?) No lower", text)[1]
    assert [value(polynomial, x) > 0 for x in X] == y
    assert all(value(polynomial, x) for x in X)
    shared = [*map(Fraction, re.search(r"share the point \((.*?)\)", text)[1].split(","))]
    for side in (True, False):  # no plane parts it from either class
        hull = [x for x, label in zip(X, y, strict=True) if label == side]
        assert not oracles.separable([*hull, shared], [True] * len(hull) + [False])


@EVERY_CONVENTION
@pytest.mark.parametrize("table", ["0001", "11000100", "0-11"])
def test_the_margin_is_that_of_the_plane_shown(table, convention):
    text = flat(sep.explain(table, convention=convention, also="max-margin"))
    X, _ = fed(table, convention)
    *weights, offset = map(float, re.search(r"- Weights \(rounded\) (.*?) By Nov", text)[1].split())
    offset = offset if convention.bias else -offset
    margin = min(abs(np.array(X) @ weights + offset)) / np.linalg.norm(weights)
    assert float(re.search(r"distance of (\S+)", text)[1]) == pytest.approx(margin, rel=1e-3)


@EVERY_CONVENTION
def test_the_scores_of_several_classes(convention):
    X, y = oracles.cube(2), list("abbc")
    text = str(sep.explain(sep.Dataset(X, y), convention=convention))
    scores = dict(re.findall(r"^  ([abc])  +([-\dx][-+\dx ]*)$", text, re.MULTILINE))
    for x, own in zip(fed("0000", convention)[0], y, strict=True):
        assert all(value(scores[own], x) > value(scores[c], x) for c in "abc" if c != own)


@pytest.mark.parametrize("table", ["0001", "0110"])
def test_bipolar_figures_show_the_inputs_as_fed(table):
    bipolar = Convention(bipolar=True)
    blocks = sep.explain(table, convention=bipolar).document.blocks
    figures = [block.draw() for block in blocks if isinstance(block, Figure)]
    figures += [sep.plot(table, convention=bipolar)]
    figures += [sep.plot(sep.perceptron(table, convention=bipolar))]
    planes = [figure.axes[0] for figure in figures if figure.axes[0].get_xlabel() == "x₁"]
    assert len(planes) >= 3 and all(ax.get_xticks().tolist() == [-1, 1] for ax in planes)


def test_the_fewest_columns_are_blamed():
    regions = Path(__file__).parents[1] / "inputs/regions.csv"
    assert sep.separation(regions).columns == ["region=west"]
    levels = np.repeat(np.arange(7), 2)
    y = [0, 1] * 5 + [0, 0, 1, 1]
    assert sep.separation(levels[:, None] == np.arange(7), y).columns == ["x6", "x7"]
    X = np.random.default_rng(0).normal(size=(30, 6))
    assert sep.separation(X, X[:, 1] + X[:, 4] > 0).columns == ["x2", "x5"]


def test_unasked_work_is_limited_by_effort_and_so_repeats():
    line = Path(__file__).parents[1] / "inputs/line16.csv"
    text = flat(sep.explain(line))
    assert "not proved to be the smallest" in text and text == flat(sep.explain(line))


def test_a_known_verdict_is_never_undecided(monkeypatch):
    monkeypatch.setattr("separability.support.budget._UNASKED", 0)
    for problem in ("xor", "11000100", sep.Points([1, 2, 3], [0, 1, 0])):
        text = flat(sep.explain(problem))
        assert "linearly separable" in text and "undecided" not in text
    text = flat(sep.explain(sep.Dataset([1, 2, 3], list("abc"))))
    assert "Each class against the rest" in text and "--multiclass" in text
