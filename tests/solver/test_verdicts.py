import _thread
import signal
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import joblib
import numpy as np
import oracles
import pytest
from hard_cases import cases

import separability as sep
from separability.checker.fast import objection
from separability.solver.point_proposals import pivot
from separability.support.budget import Budget

ENGINES = ["auto", "z3"]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_handouts(engine):
    for name in ("or", "handout-plane", "handout-delta"):
        assert sep.solve(name, engine=engine).separable
    assert sep.solve("xor", engine=engine).proof.multipliers == {0: 1, 1: 1, 2: 1, 3: 1}
    assert sep.solve("handout-curved", engine=engine).proof.rows == [0b000, 0b010, 0b100, 0b110]
    assert sep.solve("or", engine=engine).neuron == sep.Neuron([1, 1], Fraction(1, 2))
    assert sep.verify("or", sep.Neuron([0.7, 0.7], 0.5))
    assert sep.verify("11000100", sep.Neuron([-0.6, -1.5, 0.6], -0.5))


@pytest.mark.parametrize(("n", "count"), [(0, 2), (1, 4), (2, 14), (3, 104), (4, 1882)])
def test_every_table(n, count):
    tables = oracles.tables(n)
    results = dict(zip(tables, sep.solve_many(tables), strict=True))
    assert {table for table in tables if results[table]} == set(oracles.threshold_tables(n))
    assert sum(map(bool, results.values())) == count
    assert all(len(r.proof.rows) == 4 for r in results.values() if not r)


def test_both_engines_on_tables_with_dont_cares():
    rng = Random(0)
    for n in [2, 3, 4] * 40:
        table = "".join(rng.choice("01" + "x" * (n - 1)) for _ in range(2**n))
        fits = any(
            all(a in ("x", b) for a, b in zip(table, full, strict=True))
            for full in oracles.threshold_tables(n)
        )
        given = sep.TruthTable(table)
        assert sep.solve(given).separable == sep.solve(given, engine="z3").separable == fits


@pytest.mark.parametrize("n", [5, 7, 9, 12, 14, 15])
def test_larger_tables(n):
    rng, X = np.random.default_rng(n), np.array(oracles.cube(n))
    for weights in (rng.normal(size=n), rng.integers(-2, 3, n), rng.integers(-40, 40, n)):
        y = X @ weights > np.median(X @ weights) + rng.uniform()
        neuron = sep.solve(y).neuron
        assert ((X @ np.array(neuron.weights) > float(neuron.threshold)) == y).all()
        y[rng.integers(2**n, size=3)] ^= True
        if proof := sep.solve(y).proof:
            assert oracles.cancels(proof.multipliers, X, y)
        assert sep.solve(y).separable == sep.solve(sep.Points(X, y)).separable


def test_a_large_partial_table():
    rng, X = np.random.default_rng(1), np.array(oracles.cube(16))
    y, cared = X @ rng.normal(size=16) > 0, rng.random(2**16) < 0.6
    neuron = sep.solve("".join(np.where(cared, y.astype(int).astype(str), "x"))).neuron
    assert (neuron.predict(X[cared]) == y[cared]).all()


@pytest.mark.parametrize("engine", ENGINES)
def test_random_points(engine):
    rng = Random(3)
    for _ in range(400 if engine == "auto" else 80):
        X, y = oracles.random_points(rng)
        X = [[v / 10 for v in row] for row in X] if rng.random() < 0.5 else X
        result = sep.solve(sep.Points(X, y), engine=engine)
        assert result.separable == oracles.separable(X, y)
        assert oracles.certified(result, X, y)


def test_exact_pivoting_alone():
    rng = Random(4)
    for _ in range(300):
        X, y = oracles.random_points(rng)
        points = sep.Points(X, y)
        answer = pivot(points, points.rows[:1], Budget())
        assert objection(points, answer) is None
        assert isinstance(answer, sep.Neuron) == oracles.separable(X, y)


@pytest.mark.parametrize("seed", [0, 1, 2027])
def test_hard_cases(seed):
    for case in cases(seed):
        result = sep.solve(sep.Points(case.points, case.labels))
        assert result.separable == case.separable, case.name
        if case.points.size < 5000 or not case.separable:
            assert oracles.certified(result, case.points, case.labels), case.name


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("problem", "separable"),
    [
        ("0", True),
        ("1111", True),
        ("xxxx", True),
        (sep.Points([], []), True),
        (sep.Points([[1, 2]], ["only"]), True),
        (sep.Points([[], []], [0, 1]), False),
        (sep.Points([[1, 2], [1, 2]], [0, 1]), False),
    ],
)
def test_degenerate_problems(problem, separable, engine):
    assert sep.solve(problem, engine=engine).separable == separable


def test_covers_count():
    X = [[k, k * k] for k in range(10)]
    found = sum(sep.solve(sep.Points(X, y)).separable for y in product((0, 1), repeat=10))
    assert found == 2 * sum(comb(9, k) for k in range(3)) == 92


def test_users_cases(user_cases):
    for name in ("is-it-separable-2d", "not-weighted-trade"):
        given, answers = user_cases[name]
        for key, case in given.items():
            result = sep.solve(
                case["table"] if "table" in case else sep.Points(case["X"], case["y"])
            )
            assert result.separable == answers[key]["separable"]
    assert len(result.proof.rows) > 4
    table = user_cases["dont-care-read-as-zero"][0]["table"]
    assert sep.solve(table) and not sep.solve(table.replace("X", "0"))


def test_memory_stays_below_the_array():
    X = np.random.default_rng(0).normal(size=(200_000, 20))
    y = X[:, 0] > X[:, 1]
    sep.solve(sep.Points(X[:99], y[:99]))
    tracemalloc.start()
    assert sep.solve(sep.Points(X, y))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes


def too_hard_for_z3():
    rng = np.random.default_rng(0)
    return sep.Points(rng.normal(size=(200, 60)), rng.random(200) < 0.5)


def test_out_of_time_is_undecided():
    with pytest.raises(sep.Undecided):
        sep.solve("xor", timeout=0)
    with pytest.raises(sep.Undecided):
        sep.solve(too_hard_for_z3(), engine="z3", timeout=0.3)


def test_ctrl_c_stops_z3(request):
    # A shell's background job starts with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        sep.solve(too_hard_for_z3(), engine="z3")


def test_a_long_call_runs_apart_and_can_be_stopped():
    assert Budget().call(pow, 2, 100, work=10**10) == 2**100
    with pytest.raises(sep.Undecided):
        Budget(0.2).call(time.sleep, 3600, work=10**10)


def test_threads():
    jobs = list(product(oracles.tables(3)[::3], ENGINES))
    with ThreadPoolExecutor(8) as pool:
        verdicts = list(pool.map(lambda job: sep.solve(job[0], engine=job[1]).separable, jobs))
    assert verdicts == [table in oracles.threshold_tables(3) for table, _ in jobs]


BATCH = ["and", "011", "xor", sep.Points([Fraction(1, 3), 1], [0, 1])]


def check_batch(results):
    assert isinstance(results.pop(1), sep.InputError)
    assert [result.separable for result in results] == [True, False, True]


@pytest.mark.parametrize("jobs", [1, 2])
def test_batches_keep_order_and_errors(jobs):
    check_batch(sep.solve_many(BATCH, jobs))


def test_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster),
        joblib.parallel_config("dask"),
    ):
        check_batch(sep.solve_many(BATCH, jobs=-1))
        assert sep.count(5, jobs=-1) == 94572
