"""`solve`, from an array to a checked answer, beside HiGHS.

python benchmarks/verdicts.py [tables bulk points shapes sparse large memory]
"""

import tracemalloc
import warnings

import numpy as np
import peers
from sklearn import datasets
from sklearn.svm import LinearSVC
from timing import CAP, compare, duration, heading, main, row, seconds, seconds_once
from workloads import (
    bag_of_words,
    by_a_plane,
    cube,
    gaussian,
    rng,
    threshold_function,
    with_flips,
    with_margin,
)

import separability as sep

COLUMNS = ("Work", "separability", "HiGHS", "Times faster", "Target")


def on_points(name, X, y, target, peer=lambda X, y: peers.highs_seconds([(X, y)])):
    results = []
    ours = seconds(lambda: results.append(sep.solve(X, y).separable))
    compare(name + (", separable" if results[0] else ", not separable"), ours, peer(X, y), target)


def both_ways(name, X, y, target):
    on_points(name, X, y, target)
    on_points(name, X, with_flips(y), target)


def tables():
    heading(*COLUMNS)
    for n in (4, 6, 8, 12, 16):
        X, functions = cube(n), [threshold_function(n) for _ in range(40 if n < 12 else 3)]
        spoilt = [y for y in map(with_flips, functions) if not sep.solve(y)]
        for kind, outputs in (("separable", functions), ("not separable", spoilt)):
            ours = seconds(lambda ys=outputs: [sep.solve(sep.TruthTable(y)) for y in ys])
            theirs = peers.highs_seconds([(X, y) for y in outputs])
            compare(f"{n} inputs, {kind}", ours / len(outputs), theirs, 2)


def bulk():
    heading("Work", "`solve_tables`", "A loop over `solve`", *COLUMNS[3:])
    weights = rng.normal(size=(10**6, 6)).astype(np.float32)
    middles = weights.sum(axis=1) / 2 + rng.normal(size=len(weights))
    fires = weights @ cube(6).T > middles[:, None]
    for name, words, n, target in (
        (
            "A million threshold functions of 6 inputs",
            np.packbits(fires, bitorder="little").view("<u8"),
            6,
            100,
        ),
        ("All tables of 4 inputs", np.arange(2**16), 4, 100),
        (
            "A million random tables of 6 inputs",
            rng.integers(2**64, size=10**6, dtype="u8"),
            6,
            400,
        ),
    ):
        some = rng.choice(words, 3000).tolist()
        loop = seconds(lambda s=some, n=n: [sep.solve(sep.TruthTable.from_int(v, n)) for v in s])
        ours = seconds(lambda words=words, n=n: sep.solve_tables(words, n))
        compare(name, ours, loop * len(words) / len(some), target, capped=False)


def points():
    heading(*COLUMNS)
    for name, classes, target in (
        ("iris", (0, 1), 1),
        ("breast_cancer", (1,), 3),
        ("digits", (3, 8), 3),
    ):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        for label in classes:
            on_points(f"{name} class {label}", X, y == label, target)
    both_ways("300 x 8", *gaussian(300, 8), 1)
    for rows, columns in ((10_000, 20), (100_000, 20), (10_000, 100)):
        both_ways(f"{rows:,} x {columns}", *gaussian(rows, columns), 2)


def shapes():
    heading(*COLUMNS)
    both_ways("2,000 rows of 64 bits", *by_a_plane(rng.integers(2, size=(2000, 64))), 2)
    bits = (rng.random((5000, 150)) < 0.03).astype(np.uint8)
    both_ways("5,000 x 150 sparse bits", *by_a_plane(bits), 2)
    on_points("5,000 x 30, margin 1e-9", *with_margin(5000, 30, 1e-9, crowd=300), 2)
    both_ways("5,000 x 30, heavy tails", *by_a_plane(rng.standard_cauchy((5000, 30))), 2)
    X, y = gaussian(5000, 30)
    both_ways("5,000 x 31, one column a mean", np.column_stack([X, X.mean(axis=1)]), y, 2)
    for rows, columns in ((100, 5000), (180, 100), (260, 100)):
        X = rng.normal(size=(rows, columns))
        on_points(f"{rows} x {columns:,}, random labels", X, rng.random(rows) < 0.5, 2)


def perfect_fit_or_highs(X, y):
    """LinearSVC counts only if it is right on every row."""
    model = LinearSVC(C=1e3)
    with warnings.catch_warnings(action="ignore"):
        taken = seconds(lambda: model.fit(X, y))
    return min(taken if model.score(X, y) == 1 else CAP, peers.highs_seconds([(X, y)]))


def sparse():
    heading(*COLUMNS[:2], "HiGHS or LinearSVC", *COLUMNS[3:])
    X, y = bag_of_words(11_314, 130_107)
    on_points("11,314 x 130,107 words", X, y, 5, perfect_fit_or_highs)
    X, y = X.tolil(), y.copy()
    X[0], X[1], X[2], y[:3] = 2 * X[3], 2 * X[4], X[3] + X[4], (True, True, False)
    on_points("The same with a row between two", X.tocsr(), y, 5, perfect_fit_or_highs)


def large():
    heading(*COLUMNS)
    X = rng.normal(size=(2000, 768)).astype(np.float32)
    on_points("2,000 x 768 float32, random labels", X, rng.random(2000) < 0.5, 15)


def memory():
    heading("Work", "Time", "Extra memory", "The input")
    X, y = gaussian(10**6, 20)
    words, topics = bag_of_words(11_314, 130_107)
    table = threshold_function(24)
    for name, work, size in (
        ("A table of 24 inputs", lambda: sep.solve(sep.TruthTable(table)), table.nbytes),
        ("1,000,000 x 20", lambda: sep.solve(X, y), X.nbytes),
        ("11,314 x 130,107 words", lambda: sep.solve(words, topics), 12 * words.nnz),
    ):
        taken = seconds(work)
        tracemalloc.start()
        seconds_once(work)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        row(name, duration(taken), f"{peak / 1e6:.0f} MB", f"{size / 1e6:.0f} MB")


if __name__ == "__main__":
    main([tables, bulk, points, shapes, sparse, large, memory])
