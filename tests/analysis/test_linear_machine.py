"""The argmax question at sizes where floats propose, against a linear program and exact sums."""

import json
import pickle
from fractions import Fraction

import numpy as np
import oracles
import pytest
from scipy.optimize import linprog

import separability as sep
from separability.analysis import multiclass
from separability.analysis.linear_machine import search
from separability.analysis.linear_machine.search import linear_machine
from separability.checker.score_evidence import comparisons_are_enclosed
from separability.cli import further
from separability.model.comparison_multipliers import LazyComparisons
from separability.model.proof import LazyMultipliers, Pending
from separability.support.budget import Budget


def clouds(seed, apart=0.55, classes=8, columns=10, each=9):
    rng, y = np.random.default_rng(seed), np.arange(classes * each) % classes
    X = rng.normal(size=(len(y), columns)) + apart * rng.normal(size=(classes, columns))[y]
    return X.round(3), y


def has_scores(X, y):
    unit = np.eye(y.max() + 1)
    rows = [
        np.kron(unit[rival] - unit[own], [*x, 1])
        for x, own in zip(X, y, strict=True)
        for rival in set(y) - {own}
    ]
    found = linprog(np.zeros(len(rows[0])), rows, -np.ones(len(rows)), bounds=(None, None))
    return found.status == 0


def assert_exact(scores, multipliers, X, y):
    rows = np.array([[*x, 1] for x in oracles.fractions(X)], object)
    if scores:
        values = rows @ np.array([[*w, b] for w, b in scores.values()], object).T
        assert ((values >= values[np.arange(len(y)), y][:, None]).sum(axis=1) == 1).all()
        return
    totals = np.zeros((y.max() + 1, rows.shape[1]), object)
    for (row, rival), times in multipliers.items():
        assert times > 0 and int(rival) != y[row]
        totals[y[row]] += times * rows[row]
        totals[int(rival)] -= times * rows[row]
    assert multipliers and not totals.any()


def decided(X, y):
    return search.linear_machine(sep.Dataset(X, y), Budget())


def test_floats_alone_agree_with_a_linear_program(monkeypatch):
    monkeypatch.delattr(search, "_exactly")
    seen = set()
    for seed in range(12):
        X, y = clouds(seed, apart=0.1 * seed, each=12)
        scores, multipliers = decided(X, y)
        assert bool(scores) == has_scores(X, y)
        assert_exact(scores, multipliers, X, y)
        seen.add(bool(scores))
    assert seen == {False, True}


def test_a_proof_keeps_to_one_connected_set_of_classes(monkeypatch):
    monkeypatch.delattr(search, "_exactly")
    X, y = clouds(0, apart=0, classes=9, each=20)
    X[:, 0] += 100 * ((y + 3) // 4)  # the first class alone, and two groups of four
    _, multipliers = decided(X, y)
    assert len({(int(rival) + 3) // 4 for _, rival in multipliers}) == 1
    assert_exact(None, multipliers, X, y)


@pytest.mark.parametrize("apart", [0, 1])
@pytest.mark.parametrize(
    "change",
    [
        lambda X: np.column_stack([X, X[:, 0], np.ones(len(X)), np.zeros(len(X))]),
        lambda X: X * 10.0 ** np.arange(-20, 20, 4),
        lambda X: np.rint(X * 1000).astype(np.int64) + 2**60,
        lambda X: X.astype(np.float32),
        lambda X: np.array(oracles.fractions(X), object) * Fraction(1, 3),
    ],
)
def test_awkward_columns_keep_the_verdict(change, apart):
    X, y = clouds(1, apart, classes=6, each=12)
    scores, multipliers = decided(change(X), y)
    assert bool(scores) == has_scores(X, y)
    assert_exact(scores, multipliers, change(X), y)


@pytest.fixture(scope="module")
def overlapping():
    X, y = clouds(0, apart=0.4, classes=12, each=8)
    found = sep.multiclass(X, y)
    assert all(found.pairs.values()) and not found.argmax
    return X, y, found


def claimed(comparisons, fixed):
    lazy = LazyMultipliers(range(len(fixed)), Pending(lambda: [0] * len(fixed)), fixed)
    return LazyComparisons({each: i for i, each in enumerate(comparisons)}, lazy)


def test_forged_enclosures(overlapping):
    _, y, found = overlapping
    keys, fixed = list(found.argmax.multipliers), list(found.argmax.multipliers.fixed)
    assert sep.LargestScore(None, claimed(keys, fixed)).holds_for(found.data)
    (row, rival), k = keys[0], int(np.argmax(fixed))
    for comparisons, times in [
        ([], []),
        (keys, [0] * len(keys)),
        (keys, [-t for t in fixed]),
        (keys, [float(t) for t in fixed]),
        (keys, [*fixed[:k], 2**52, *fixed[k + 1 :]]),
        ([*keys, (row, str(y[row]))], [*fixed, 1]),
        ([(row - len(y), rival), *keys[1:]], fixed),
        ([(len(y), rival), *keys[1:]], fixed),
        ([(row, "absent"), *keys[1:]], fixed),
    ]:
        assert not sep.LargestScore(None, claimed(comparisons, times)).holds_for(found.data)
    for seed in range(5):
        separable = clouds(seed, apart=2, classes=12, each=8)
        assert has_scores(*separable)
        assert not comparisons_are_enclosed(sep.Dataset(*separable), claimed(keys, fixed))


def csv(X, y):
    lines = [[f"x{j}" for j in range(X.shape[1])] + ["label"]]
    lines += [[*x, f"c{own:02}"] for x, own in zip(X, y, strict=True)]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


def test_showing_a_proof_does_not_work_out_its_multipliers(overlapping, monkeypatch, run, file):
    X, y, _ = overlapping
    as_json = "solve", file(csv(X, y)), "--multiclass", "--json"
    last = json.loads(run(*as_json).stdout.splitlines()[-1])
    times = {(m["row"], m["rival"][1:]): int(m["times"]) for m in last["multipliers"]}
    assert_exact(None, times, X, y)
    monkeypatch.setattr(LazyComparisons, "__getitem__", None)
    monkeypatch.setattr(further, "_MOST_SOLVED_FOR", 0)
    found = sep.multiclass(X, y)
    assert "long multipliers" in repr(found) and sep.verify(found.data, found)
    assert "No linear scores" in run(*as_json[:-1]).stdout
    last = json.loads(run(*as_json).stdout.splitlines()[-1])
    assert last["separable"] is False and len(last["comparisons"]) == len(times)


def test_verdicts_outlive_the_timeout(overlapping, monkeypatch, run, file):
    X, y, whole = overlapping
    monkeypatch.setattr(multiclass, "linear_machine", lambda *_: Budget(0).check())
    with pytest.raises(sep.Undecided, match=r"12 classes and 66 of 66 pairs.*partial") as late:
        sep.multiclass(X, y)
    partial = pickle.loads(pickle.dumps(late.value)).partial
    assert list(partial.one_vs_rest) == list(whole.one_vs_rest)
    assert [r.neuron for r in partial.pairs.values()] == [r.neuron for r in whole.pairs.values()]
    command = "solve", file(csv(X, y)), "--multiclass"
    text = run(*command, status=3).output
    assert text.index("c00 against c01") < text.index("undecided after") and "`" not in text
    lines = list(map(json.loads, run(*command, "--json", status=3).stdout.splitlines()))
    assert sum(line.get("question") == "pair" for line in lines) == 66
    assert lines[-1]["separable"] is None
    assert "66 de 66" in run(*command, "--lang", "es", status=3).stdout


def test_dependent_columns_leave_the_proof_enclosed():
    rng, y = np.random.default_rng(0), np.arange(240) % 12
    X = (rng.normal(size=(240, 12)) + 1.3 * rng.normal(size=(12, 12))[y]).round(3)
    level = rng.integers(0, 2, 240)
    data = sep.Dataset(np.column_stack([X, np.ones(240), level, 1 - level]), rng.permutation(y))
    scores, multipliers = linear_machine(data, Budget())
    assert scores is None and comparisons_are_enclosed(data, multipliers)
    nearly = data.matrix.values.copy()
    nearly[next(iter(multipliers))[0], -1] += 1e-15
    assert not comparisons_are_enclosed(sep.Dataset(nearly, data.labels), multipliers)
