"""The further questions, beside their peers where there are any.

python benchmarks/analyses.py [weights separation margin classes searches]
"""

import numpy as np
import peers
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array, csr_array
from sklearn.datasets import load_digits, load_iris, make_moons
from sklearn.svm import SVC
from timing import CAP, compare, duration, heading, main, row, seconds
from workloads import cube, factor, gaussian, rng, threshold_function, with_flips, with_margin

import separability as sep


def least_sum_by_milp(X, y):
    """Each weight is p - q. It is given the signs, which are easy to find."""
    n, rising = (
        X.shape[1],
        [y[X[:, j] == 1].sum() > y[X[:, j] == 0].sum() for j in range(X.shape[1])],
    )
    a = np.column_stack([X * np.where(rising, 1, -1), -np.ones(len(X))])
    rows = LinearConstraint(a, np.where(y, 1, -np.inf), np.where(y, np.inf, 0))
    bounds = Bounds([0] * n + [-np.inf], np.inf)
    return milp([1] * n + [0], constraints=rows, integrality=[1] * n + [0], bounds=bounds).fun


def weights():
    heading("`minimal_weights`", "separability", "milp", "Times faster", "Target")
    for n, count in ((8, 20), (12, 8)):
        X, tables = cube(n), [threshold_function(n) for _ in range(count)]
        for y in tables:
            assert sep.minimal_weights(y).total == round(least_sum_by_milp(X, y))
        ours = seconds(lambda tables=tables: [sep.minimal_weights(y) for y in tables])
        theirs = seconds(lambda X=X, tables=tables: [least_sum_by_milp(X, y) for y in tables])
        compare(f"{n} inputs", ours / count, theirs / count, 5)


def separation():
    heading("`separation`", "separability", "Konis's program", "Times faster", "Target")
    for rows, target in ((10_000, 2), (100_000, 10)):
        X, y = gaussian(rows, 20)
        rare, noisy = rng.random(rows) < 0.01, with_flips(y, 0.1)
        kinds = {
            "complete": (X, y),
            "quasi-complete": (np.column_stack([X[:, 1:], rare]), noisy | rare),
            "overlap": (X, noisy),
        }
        for kind, (X, y) in kinds.items():
            assert sep.separation(sep.Points(X, y)).kind == kind
            ours = seconds(lambda X=X, y=y: sep.separation(X, y))
            theirs = peers.highs_seconds([(X, y)], [peers.konis])
            compare(f"{rows:,} x 20, {kind}", ours, theirs, target)
    full, y = factor(20_000, 200)
    theirs = peers.highs_seconds([(csr_array(full), y)], [peers.konis])
    for form, X in (("sparse", csr_array(full)), ("in full", full)):
        ours = seconds(lambda X=X: sep.separation(X, y).coefficients)
        compare(f"20,000 rows, 200 levels, {form}, with the coefficients", ours, theirs, 1)


def margin():
    heading("`max_margin`", "separability", "SVC, C = 10^6", "Times faster", "Target")
    for gap in (0.01, 0.1, 0.5):
        X, y = with_margin(10_000, 20, gap)
        ours = seconds(lambda X=X, y=y: sep.max_margin(sep.Points(X, y)))
        theirs = seconds(lambda X=X, y=y: SVC(kernel="linear", C=1e6).fit(X, y))
        compare(f"10,000 x 20, margin {gap}", ours, theirs, 2)


def all_three_by_highs(X, y):
    classes, size, rows = np.unique(y), X.shape[1] + 1, np.column_stack([X, np.ones(len(X))])
    for a in classes:
        peers.dual(X, y == a, presolve="off")
        for b in classes[classes > a]:
            peers.dual(X[(y == a) | (y == b)], y[(y == a) | (y == b)] == a, presolve="off")
    i, rival = np.nonzero(y[:, None] != classes)
    places = np.hstack([c[:, None] * size + np.arange(size) for c in (y[i], rival)])
    duels = coo_array(
        (
            np.hstack([-rows[i], rows[i]]).ravel(),
            (np.arange(len(i)).repeat(2 * size), places.ravel()),
        )
    )
    peers.highs(duels, 0, (-np.inf, np.inf), (-np.inf, -1), time_limit=CAP)


def classes():
    heading("`multiclass`", "separability", "HiGHS", "Times faster", "Target")
    X = rng.normal(size=(3000, 6))
    sets = {
        "digits, 10 classes": load_digits(return_X_y=True),
        "3,000 x 6, 25 classes": (
            X,
            np.unique((X @ rng.normal(size=(6, 25))).argmax(1), return_inverse=True)[1],
        ),
    }
    for name, (X, y) in sets.items():
        ours = seconds(lambda X=X, y=y: sep.multiclass(X, y))
        compare(name, ours, seconds(lambda X=X, y=y: all_three_by_highs(X, y)), 2)


def searches():
    heading("Work with no exact peer", "Time", "Proved")
    X, y = load_iris(return_X_y=True)
    iris, moons = (
        sep.Points(X[50:], y[50:]),
        sep.Points(*make_moons(2000, noise=0.05, random_state=3)),
    )
    works = {
        sep.lowest_degree: {"parity-4": "parity-4", "parity-8": "parity-8", "2,000 moons": moons},
        sep.smallest_network: {"parity-4": "parity-4", "parity-5": "parity-5", "two irises": iris},
        sep.fewest_errors: {"parity-4": "parity-4", "parity-5": "parity-5", "two irises": iris},
        sep.minimal_weights: {"16 inputs": threshold_function(16)},
    }
    for function, problems in works.items():
        for name, problem in problems.items():
            found = []
            taken = seconds(lambda f=function, p=problem, found=found: found.append(f(p)))
            row(
                f"`{function.__name__}`, {name}",
                duration(taken),
                "yes" if found[0].proved else "no",
            )


if __name__ == "__main__":
    main([weights, separation, margin, classes, searches])
