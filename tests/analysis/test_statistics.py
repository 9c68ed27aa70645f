from random import Random

import numpy as np
import oracles
import pytest
from scipy.optimize import linprog

import separability as sep


def predicted_by_linprog(X, y):
    """On small integers, floats are safe: give as many rows as possible a margin of 1."""
    a, n = np.column_stack([X, np.ones(len(X))]) * np.where(y, 1, -1)[:, None], len(X)
    bounds = [(None, None)] * a.shape[1] + [(0, 1)] * n
    best = linprog(
        [0] * a.shape[1] + [-1] * n, np.hstack([-a, np.eye(n)]), np.zeros(n), bounds=bounds
    )
    return np.flatnonzero(best.x[-n:] > 0.5).tolist()


def test_separation_against_a_linear_program():
    rng, kinds = Random(0), set()
    for _ in range(200):
        X, y = oracles.random_points(rng, 12, 4, size=1)
        found = sep.separation(points := sep.Points(X, y))
        kinds.add(found.kind)
        assert found.rows == predicted_by_linprog(X, y)
        signs = np.sign(np.array(X) @ found.direction + found.intercept) * np.where(y, 1, -1)
        assert signs.tolist() == [i in found.rows for i in range(len(X))]
        used = [points.inputs.index(name) for name in found.columns]
        assert predicted_by_linprog(np.array(X)[:, used], y) == found.rows
        for j in used:
            assert (
                predicted_by_linprog(np.array(X)[:, [k for k in used if k != j]], y) != found.rows
            )
    assert kinds == {"complete", "quasi-complete", "overlap"}


def test_rare_rows_are_found_in_a_large_set():
    rng = np.random.default_rng(0)
    X, y = (
        np.column_stack([rng.normal(size=(20_000, 3)), np.zeros((20_000, 2))]),
        rng.random(20_000) < 0.5,
    )
    X[[7, 901], 3], y[[7, 901]] = 1, True
    X[[11, 903], 4], y[[11, 903]] = 1, (True, False)
    found = sep.separation(sep.Points(X, y))
    assert (found.kind, found.rows, found.columns) == ("quasi-complete", [7, 901], ["x4"])


@pytest.mark.parametrize(
    ("name", "rows", "columns"),
    [
        ("Endometrial.dat", 13, ["NV"]),
        ("ionosphere.csv", 38, ["x1"]),
        ("tic-tac-toe.data", 880, None),
        ("banknote_authentication.csv", 0, []),
    ],
)
def test_real_sets(data, name, rows, columns):
    found = sep.separation(data / "sets" / name)
    assert (found.kind, len(found.rows)) == ("quasi-complete" if rows else "overlap", rows)
    assert columns is None or found.columns == columns


def test_users_cases(user_cases):
    given, answers = user_cases["quasi-separation-missed"]
    for key, case in given.items():
        found = sep.separation(sep.Points(**case))
        assert (found.kind, found.rows) == (
            answers[key]["status"],
            answers[key]["perfectly_predicted_rows"],
        )
    given, answer = user_cases["multiclass"]
    found = sep.multiclass(**given)
    assert {name: r.separable for name, r in found.one_vs_rest.items()} == answer["one_vs_rest"]
    assert all(found.pairs.values()) and found.argmax.separable


def test_pairs_can_be_separable_when_scores_are_not():
    rng, seen = Random(1), set()
    pinwheel, y = [[1, 0], [40, 0], [9, 2], [-10, 36], [4, 7], [-15, -27]], list("aabbcc")
    for X in [pinwheel, *([[rng.randint(-9, 9) for _ in "xy"] for _ in y] for _ in range(100))]:
        found = sep.multiclass(X, y)
        seen.add(
            (all(found.one_vs_rest.values()), found.argmax.separable, all(found.pairs.values()))
        )
        if scores := found.argmax.scores:
            for x, own in zip(X, y, strict=True):
                values = {name: oracles.dot(w, x) + b for name, (w, b) in scores.items()}
                assert all(values[own] > value for name, value in values.items() if name != own)
        else:
            totals = {name: np.zeros(3, dtype=object) for name in "abc"}
            for (row, rival), times in found.argmax.multipliers.items():
                assert times > 0 and rival != y[row]
                totals[y[row]] += times * np.array([*X[row], 1], dtype=object)
                totals[rival] -= times * np.array([*X[row], 1], dtype=object)
            assert not np.any(list(totals.values()))
    assert (False, False, True) in seen and (False, True, True) in seen
