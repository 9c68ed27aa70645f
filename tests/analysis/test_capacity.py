"""Data with a shape, features by degree or kernel, and `compare`."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

import separability as sep
from separability.analysis.max_margin import _optimum
from separability.checker.degree_evidence import separates
from separability.model.nonlinear.feature_maps import expansion
from separability.readers.typed.shapes import SHAPES
from separability.support.budget import Budget

SIGNS, XOR = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 1, 1, 0]


def is_separable_by_lp(points, degree):
    x = PolynomialFeatures(degree).fit_transform(points.matrix.values)
    rows = x * np.where(points.fires, -1, 1)[:, None]
    return linprog(np.zeros(x.shape[1]), rows, -np.ones(len(x)), bounds=(None, None)).success


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sample_repeats_and_has_short_decimals(shape):
    points = sep.sample(shape, 60, seed=3)
    x = points.matrix.values
    assert (x.shape, points.positives) == ((60, 2), 30)
    assert all((100 * value).denominator == 1 for row in range(60) for value in points.point(row))
    assert (sep.solve(f"{shape}-60-3").problem.matrix.values == x).all()
    assert (sep.sample(shape, 60).matrix.values != x).any()


@pytest.mark.parametrize(("shape", "degree"), [("blobs", 1), ("circles", 2), ("moons", 3)])
def test_a_shape_without_noise_has_its_known_degree(shape, degree):
    assert sep.lowest_degree(sep.sample(shape, noise=0)).degree == degree


def test_the_checkerboard_is_coloured_by_its_squares():
    points = sep.sample("checkerboard", 300)
    assert (np.floor(points.matrix.values).sum(axis=1) % 2 == points.fires).all()


def test_a_degree_gives_every_monomial():
    x = np.random.default_rng(0).integers(-5, 6, (9, 3))
    lifted = sep.lift(x, np.arange(9) % 2, degree=3)
    expected = PolynomialFeatures(3, include_bias=False).fit_transform(x)
    assert (lifted.matrix.values == expected).all()
    assert sep.lift("xor", degree=5).inputs == ("x1", "x2", "x1*x2")


def test_kernels_give_the_gram_matrix():
    points = sep.sample("moons", 20)
    x, elsewhere = points.matrix.values, np.array([[0.3, 2.0]])
    for lifted, kernel in (
        (sep.lift(points, kernel="rbf", gamma=0.7), lambda a: rbf_kernel(a, x, gamma=0.7)),
        (sep.lift(points, kernel="poly", degree=3), lambda a: polynomial_kernel(a, x, 3, 1)),
    ):
        assert lifted.matrix.values == pytest.approx(kernel(x))
        assert lifted.in_floats(elsewhere) == pytest.approx(kernel(elsewhere))


def test_the_default_gamma_follows_the_scale_of_the_data():
    points = sep.sample("circles", 30)
    scaled = sep.Points(np.rint(points.matrix.values * 1000), points.fires)
    assert sep.lift(scaled, kernel="rbf").gamma * 10**6 == sep.lift(points, kernel="rbf").gamma


def test_haykins_xor_with_a_kernel():
    lifted = sep.lift(SIGNS, XOR, kernel="poly")
    assert (lifted.matrix.values == 8 * np.eye(4) + 1).all()
    found = sep.max_margin(lifted)
    assert (found.squared_margin, found.proved, found.support) == (2, True, [0, 1, 2, 3])
    report = " ".join(str(sep.explain(lifted, also=["max-margin"])).split())
    assert "Gram matrix" in report
    assert "-x1x2 = 0" in report
    assert sep.verify(lifted, found)
    assert not sep.verify(lifted, replace(found, squared_margin=Fraction(16), at_most=4.0))
    assert not sep.verify(lifted, replace(found, shares={0: Fraction(1), 1: Fraction(1)}))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("asked", [{"kernel": "rbf", "gamma": 2}, {"kernel": "poly", "degree": 3}])
def test_a_kernel_margin_is_that_of_a_support_vector_machine(asked, seed):
    lifted = sep.lift(sep.sample("circles", 30, noise=0.05, seed=seed), **asked)
    gram = lifted.matrix.values
    svm = SVC(kernel="precomputed", C=1e9, tol=1e-8).fit(gram, lifted.fires)
    weights = svm.dual_coef_[0]
    margin = (weights @ gram[np.ix_(svm.support_, svm.support_)] @ weights) ** -0.5
    found = sep.max_margin(lifted)
    assert [found.margin, found.at_most] == pytest.approx([margin, margin], rel=1e-3)
    assert found.proved == (asked["kernel"] == "poly")
    assert sep.verify(lifted, found)


@pytest.mark.parametrize("seed", range(5))
def test_compare_counts_errors_and_decides_each_degree(seed):
    points = sep.sample("moons", 60, noise=0.3, seed=seed)
    found = sep.compare(points, degrees=[1, 2, 3, 5], seed=seed)
    assert (len(found.train), len(found.test), found.test.positives) == (42, 18, 9)
    for fit in found.fits:
        assert (
            fit.separable == is_separable_by_lp(found.train, fit.degree) == (not fit.train_errors)
        )
        for part, errors in ((found.train, fit.train_errors), (found.test, fit.test_errors)):
            assert ((fit.model.scores(part.matrix.values) > 0) != part.fires).sum() == errors
    assert sep.verify(points, found)


def test_the_default_comparison_shows_underfitting_and_overfitting():
    line, cubic, ninth = (found := sep.compare("moons")).fits
    assert [fit.name for fit in found.fits] == ["degree 1", "degree 3", "degree 9"]
    assert (line.separable, ninth.train_errors) == (False, 0)
    assert cubic.test_errors < min(line.test_errors, ninth.test_errors)
    assert "Separable does not mean learned" in str(found)


def test_a_forged_comparison_is_rejected():
    line, cubic, _ = (found := sep.compare("moons")).fits
    for forged in (
        replace(line, test_errors=0),
        replace(line, separable=True),
        replace(cubic, degree=1),
        replace(cubic, separable=False, proof=line.proof),
    ):
        assert not sep.verify("moons", replace(found, fits=[forged]))


def test_units_and_offsets_change_no_verdict():
    points = sep.sample("circles", 60)
    x, labels = np.rint(points.matrix.values * 100), np.where(points.fires, "in", "out")
    found = sep.compare(x * [1, 1e6] + [2000, 0], labels, degrees=[1, 2, 9], test=0)
    assert [fit.separable for fit in found.fits] == [
        fit.separable for fit in sep.compare(points, degrees=[1, 2, 9], test=0).fits
    ]
    assert (found.fits[-1].predict(x * [1, 1e6] + [2000, 0]) == labels).all()


def test_a_network_is_ruled_out_only_by_a_proof():
    one, two = sep.compare("xor", hidden=[1, (2, 2)]).fits
    assert (one.name, one.separable, one.proof.rows) == ("2-1-1", False, [0, 1, 2, 3])
    assert (two.name, two.separable, two.parameters) == ("2-2-2-1", True, 15)
    assert sep.compare("spirals-40", hidden=[2], test=0).fits[0].separable is None
    assert sep.compare([[0], [0], [1]], [0, 1, 1], hidden=[2]).fits[0].separable is False


def test_the_lowest_degree_of_noisy_data_is_not_presented_as_a_success():
    noisy, clean = (
        " ".join(str(sep.explain(sep.sample(*given), also=["lowest-degree"])).split())
        for given in (("moons", 200), ("circles", 40))
    )
    assert "a fit of their noise" in noisy
    assert "one neuron is enough" not in noisy
    assert "a fit of their noise" not in clean
    assert "separability compare" in noisy


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sep.sample("moon"), "the shapes are moons"),
        (lambda: sep.sample("moons", 1), "from 2 up"),
        (lambda: sep.sample("moons", noise=float("nan")), "the noise"),
        (lambda: sep.solve("moons-999999999"), "at most"),
        (lambda: sep.lift("xor"), "degree=3"),
        (lambda: sep.lift("xor", "x1", degree=2), "either"),
        (lambda: sep.lift("xor", gamma=1), "belongs to a kernel"),
        (lambda: sep.lift("xor", kernel="rbf", gamma=0), "above 0"),
        (lambda: sep.lift("moons-3000", kernel="rbf"), "2,000 rows"),
        (lambda: sep.compare("moons", degrees=3), "must be a list"),
        (lambda: sep.compare("moons", degrees=[100]), "limit"),
        (lambda: sep.compare("moons", test=30), "such as 0.3"),
        (lambda: sep.compare([[0], [10**400], [1]], [0, 1, 1]), "scale the inputs"),
        (lambda: sep.compare("0000"), "only one class"),
        (lambda: sep.compare(np.eye(30), np.arange(30) % 2, degrees=[9]), "10,000 features"),
        (lambda: sep.compare(sep.lift("xor", kernel="rbf")), "held out"),
        (lambda: sep.plot(sep.solve("or", intercept=False), kind="margin"), "has a bias"),
    ],
)
def test_a_wrong_call_says_what_to_do(call, message):
    with pytest.raises(sep.InputError, match=message):
        call()


def test_the_command_compares_and_writes_the_figure_or_the_report(run, tmp_path):
    for name, start in (("a.png", b"\x89PNG"), ("a.html", b"<!")):
        found = run(
            "compare", "xor", "--degrees", "1", "2", "--hidden", "2-2", "-o", tmp_path / name
        )
        assert "network 2-2-2-1" in found.output
        assert (tmp_path / name).read_bytes().startswith(start)
    assert "--degrees 1,3" in run("compare", "moons", "--degree", "3", status=2).output
    assert "whole numbers" in run("compare", "moons", "--hidden", "two", status=2).output


def test_each_of_several_classes_keeps_its_kernel(run, file):
    path = file("x,y,kind\n0,0,a\n1,0,a\n3,3,b\n4,3,b\n0,5,c\n1,6,c\n")
    report = run("explain", path, "--kernel", "poly", "--sections", "max-margin").output
    for name in "abc":
        margin = sep.max_margin(sep.lift(sep.read(path)[name], kernel="poly")).margin
        assert f"distance of {margin:.4g} " in " ".join(report.split())


def test_rounding_never_makes_the_rbf_kernel_say_not_separable():
    assert sep.solve(sep.lift([[0], [1], [2], [3], [10**6]], [0, 1, 0, 1, 0], kernel="rbf"))
    assert not sep.solve(sep.lift([[0], [0], [1]], [0, 1, 0], kernel="rbf"))
    with pytest.raises(sep.Undecided, match="larger gamma"):
        sep.solve(sep.lift("xor", kernel="rbf", gamma=1e-9))
    with pytest.raises(sep.Undecided, match="larger gamma"):
        sep.max_margin(sep.lift("spirals", kernel="rbf", gamma=0.0001))


def test_wolfes_method_stops_when_a_rounded_gram_matrix_makes_it_cycle():
    lifted = sep.lift("spirals-20", kernel="rbf", gamma=0.1, digits=3)
    with pytest.raises(sep.Undecided, match="larger gamma"):
        _optimum(lifted, None, Budget())  # with no start from floats, every step is exact


def test_a_kernel_has_the_capacity_of_its_feature_space():
    lifted = sep.lift("circles-40", kernel="poly")
    assert sep.chance(lifted) == sep.chance(sep.lift("circles-40", degree=2))
    assert "random labellings" not in str(sep.explain(lifted, sections="verdict"))


def test_errors_are_those_of_the_predictions():
    (line,) = sep.compare(SIGNS, XOR, degrees=[1]).fits
    assert line.train_errors == (line.predict(SIGNS) != XOR).sum() == 2


def test_a_constant_column_has_no_say():
    x, y = np.column_stack([np.arange(30), np.full(30, 0.1)]), np.arange(30) >= 15
    for fit in sep.compare(x, y, degrees=[1], hidden=[2]).fits:
        assert fit.predict([[0, 0.1001], [29, 0.0999]]).tolist() == [False, True]


def test_wide_data_get_lower_degrees_by_default():
    x = np.random.default_rng(0).normal(size=(30, 20))
    assert [fit.degree for fit in sep.compare(x, x[:, 0] > 0).fits] == [1, 2]


def test_a_result_cannot_falsely_claim_to_have_no_bias():
    assert not sep.verify("and", replace(sep.solve("and"), intercept=False))


def test_weights_that_rest_on_the_rounding_are_not_offered():
    with pytest.raises(sep.Undecided, match="larger gamma"):
        sep.solve(sep.lift("spirals-40", kernel="rbf", gamma=0.001))


def test_a_polynomial_kernel_is_expanded_exactly():
    points = sep.sample("circles", 30, noise=0.05)
    x = np.rint(points.matrix.values * [10, 300] + [2000, 5000]).astype(int)
    lifted = sep.lift(x, points.fires, kernel="poly", degree=3)
    assert separates(lifted.original, expansion(lifted, 3, sep.solve(lifted).neuron), 3)


@pytest.mark.parametrize("name", ["moons-500-1", "moons-1000"])
def test_classes_that_nearly_touch_need_no_exact_pivoting(name, monkeypatch):
    monkeypatch.delattr("separability.solver.point_proposals.pivot")
    found = sep.compare(name, degrees=[9])
    assert found.fits[0].separable is False
    assert sep.verify(name, found)
