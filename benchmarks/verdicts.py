"""`solve`, from a numpy array to a checked answer, beside linprog and plain z3.

python benchmarks/verdicts.py [tables boundary batch points shapes large memory]
"""

import tracemalloc

import numpy as np
import peers
from sklearn import datasets
from timing import compare, duration, heading, main, row, seconds, seconds_once, times
from workloads import by_a_plane, cube, gaussian, rng, threshold_function, with_flips, with_margin

import separability as sep
from separability.solver.tables import order

COLUMNS = ("Work", "separability", "linprog", "Times faster", "Target", "At its defaults")


def against(name, ours, theirs, target, *more):
    best, default = theirs
    compare(name, ours, best, target, times(ours, default) if default else "not run", *more)


def plain_z3(X, y):
    taken = peers.z3_seconds(X, y)
    return duration(taken) if taken else "over 10 s" if X.size <= 300_000 else "not run"


def solve_tables(outputs):
    return seconds(lambda: [sep.solve(sep.TruthTable(y)) for y in outputs]) / len(outputs)


def on_points(name, X, y, target, with_z3=False):
    results = []
    ours = seconds(lambda: results.append(sep.solve(sep.Points(X, y)).separable))
    name += ", separable" if results[0] else ", not separable"
    more = [plain_z3(X, y)] if with_z3 else []
    against(name, ours, peers.linprog_seconds([(X, y)]), target, *more)


def both_ways(name, X, y, target, with_z3=False):
    on_points(name, X, y, target, with_z3)
    on_points(name, X, with_flips(y), target, with_z3)


def tables():
    heading(*COLUMNS, "Plain z3")
    for n, target in ((4, 10), (5, 10), (6, 10), (7, 10), (8, 10), (12, 50), (16, 200)):
        X, functions = cube(n), [threshold_function(n) for _ in range(40 if n < 12 else 3)]
        spoilt = [y for y in map(with_flips, functions) if not sep.solve(y)]
        for kind, outputs in (("separable", functions), ("not separable", spoilt)):
            theirs = peers.linprog_seconds([(X, y) for y in outputs])
            name = f"{n} inputs, {kind}"
            against(name, solve_tables(outputs), theirs, target, plain_z3(X, outputs[0]))


def boundary():
    heading("Full table", "separability", "HiGHS on the boundary rows", *COLUMNS[3:])
    for n in (8, 10, 12, 16, 20, 24):
        outputs = [threshold_function(n) for _ in range(20 if n < 16 else 3)]
        edges = [order.boundary(sep.TruthTable(y)) for y in outputs]  # not charged to HiGHS
        theirs = peers.linprog_seconds([(edge.counts, edge.fires) for edge in edges])
        against(f"{n} inputs", solve_tables(outputs), theirs, 3)


def batch():
    heading(*COLUMNS)
    X, outputs = cube(4), cube(16).astype(bool)
    ours = seconds(lambda: sep.solve_many(outputs))
    theirs = peers.linprog_seconds([(X, y) for y in rng.choice(outputs, 1000)])
    best, default = (each * len(outputs) for each in theirs)
    ratios = (f"{best / ours:.0f}", 50, f"{default / ours:.0f}")
    row("All 65,536 tables of 4 inputs", duration(ours), duration(best), *ratios)


def points():
    heading(*COLUMNS, "Plain z3")
    for name, classes in (("iris", (0, 1)), ("breast_cancer", (1,)), ("digits", (3, 8))):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        for label in classes:
            on_points(f"{name} class {label}", X, y == label, 2, with_z3=True)
    for rows, columns, target in ((10_000, 20, 15), (100_000, 20, 100), (10_000, 100, 5)):
        both_ways(f"{rows:,} x {columns}", *gaussian(rows, columns), target, with_z3=True)


def shapes():
    heading(*COLUMNS)
    for n, share in ((6, 0.5), (10, 0.7), (14, 0.9)):
        cared, y = rng.random(2**n) > share, threshold_function(n)
        for labels in (y, y ^ (cared & (rng.random(2**n) < 0.1))):
            text = "".join(np.where(cared, labels.astype(int).astype(str), "x"))
            name = f"{n} inputs, {share:.0%} don't-cares, {'' if sep.solve(text) else 'not '}"
            theirs = peers.linprog_seconds([(cube(n)[cared], labels[cared])])
            against(name + "separable", seconds(lambda t=text: sep.solve(t)), theirs, 2)
    both_ways("20 x 2", *gaussian(20, 2), 1)
    both_ways("300 x 8", *gaussian(300, 8), 2)
    both_ways("500,000 x 2", *gaussian(500_000, 2), 2)
    both_ways("2,000 rows of 64 bits", *by_a_plane(rng.integers(2, size=(2000, 64))), 2)
    sparse = (rng.random((5000, 150)) < 0.03).astype(np.uint8)
    both_ways("5,000 x 150 sparse bits", *by_a_plane(sparse), 2)
    both_ways("30,000 x 12 integers", *by_a_plane(rng.integers(1000, size=(30_000, 12))), 2)
    X, y = gaussian(8000, 40)
    both_ways("8,000 x 40 float32", X.astype(np.float32), y, 2)
    on_points("5,000 x 10, margin 1e-6", *with_margin(5000, 10, 1e-6, crowd=100), 2)
    on_points("5,000 x 30, margin 1e-9", *with_margin(5000, 30, 1e-9, crowd=300), 2)
    both_ways("5,000 x 30, heavy tails", *by_a_plane(rng.standard_cauchy((5000, 30))), 2)
    X, y = gaussian(5000, 30)
    both_ways("5,000 x 31, one column a mean", np.column_stack([X, X.mean(axis=1)]), y, 2)
    for rows, columns in ((100, 5000), (180, 100), (260, 100)):
        X = rng.normal(size=(rows, columns))
        on_points(f"{rows} x {columns:,}, random labels", X, rng.random(rows) < 0.5, 2)


def large():
    heading(*COLUMNS)
    both_ways("20,000 x 300", *gaussian(20_000, 300), 2)
    pixels = rng.integers(256, size=(60_000, 784), dtype=np.uint8)
    pixels *= rng.integers(5, size=pixels.shape, dtype=np.uint8) == 0
    both_ways("60,000 x 784 bytes", *by_a_plane(pixels), 2)


def memory():
    heading("Work", "Time", "Extra memory", "The input")
    works = {"24 inputs": (lambda y: sep.solve(sep.TruthTable(y)), threshold_function(24))}
    for rows in (250_000, 500_000, 1_000_000):
        X, y = gaussian(rows, 20)
        works[f"{rows:,} x 20"] = (lambda X, y=y: sep.solve(sep.Points(X, y)), X)
    for name, (work, data) in works.items():
        tracemalloc.start()
        seconds_once(lambda work=work, data=data: work(data))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        taken = seconds(lambda work=work, data=data: work(data))
        row(name, duration(taken), f"{peak / 1e6:.0f} MB", f"{data.nbytes / 1e6:.0f} MB")


if __name__ == "__main__":
    main([tables, boundary, batch, points, shapes, large, memory])
