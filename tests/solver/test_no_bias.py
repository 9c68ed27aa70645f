"""A neuron with no bias: its verdict, and both certificates."""

import json
import pickle
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import oracles
import pytest
from scipy.sparse import csr_array, random_array

import separability as sep
from separability import Neuron, Proof
from separability.certificates import as_json
from separability.checker import reference
from separability.checker.fast import is_enclosed

LINE = [[-1], [1], [3]], [1, 0, 1]
STORED = Path(__file__).parents[1] / "stored"


def through_origin(X, y):
    """The oracle's verdict on the mirrored set, in which -x has the other class."""
    return oracles.separable([*X, *([-v for v in x] for x in X)], [*y, *(not c for c in y)])


def is_certified(result, X, y):
    if result:
        return result.threshold == 0 and oracles.separates(result.neuron, X, y)
    times = result.proof.multipliers
    signed = [m if y[row] else -m for row, m in times.items()]
    columns = zip(*oracles.fractions([X[row] for row in times]), strict=True)
    return min(times.values()) > 0 and not any(oracles.dot(signed, c) for c in columns)


def test_no_bias_on_a_line():
    assert not sep.solve(*LINE) and not sep.solve(*LINE, intercept=False)
    lifted = sep.lift(LINE, "x1, x1^2")
    result = sep.solve(lifted, intercept=False)
    assert (result.weights, result.threshold) == ((-2, 1), 0)
    assert sep.verify(lifted, Neuron([-2, 1], 0), intercept=False)


@pytest.mark.parametrize("gate", ["and", "or"])
def test_no_bias_in_the_plane(gate):
    assert sep.solve(gate, bipolar=True)
    result = sep.solve(gate, bipolar=True, intercept=False)
    assert not result and result.proof == Proof({1: 1, 2: 1}, intercept=False)
    assert "not separable through the origin" in repr(result)
    assert sep.verify(result.problem, result, intercept=False)
    assert not sep.verify(result.problem, result)


@pytest.mark.parametrize(("engine", "trials"), [("auto", 300), ("z3", 25)])
def test_verdicts_agree_with_elimination(engine, trials):
    rng, verdicts = random.Random(25), set()
    for _ in range(trials):
        X, y = oracles.random_points(rng, most_rows=5)
        result = sep.solve(X, y, intercept=False, engine=engine)
        assert result.separable == through_origin(X, y) and is_certified(result, X, y)
        assert result or len(result.proof.rows) <= len(X[0]) + 1
        verdicts.add(result.separable)
    assert verdicts == {True, False}


def test_tables_with_dont_cares_keep_their_row_numbers():
    rng = random.Random(3)
    tables = ["x" + "".join(rng.choices("01x", k=7)) for _ in range(60)]
    for table, result in zip(tables, sep.solve_many(tables, intercept=False), strict=True):
        assert result.separable == through_origin(*oracles.rows_of(table))
        assert not result.proof or is_certified(result, oracles.cube(3), [c == "1" for c in table])


def test_many_tables_are_not_solved_in_bulk_with_a_bias():
    assert not any(sep.solve_many([sep.TruthTable("0001")] * 2**14, intercept=False))


def test_the_checker_agrees_with_the_reference():
    rng, accepted = random.Random(4), 0
    for _ in range(600):
        X, y = oracles.random_points(rng, most_rows=3, most_columns=2, size=1)
        rows = dict(enumerate(zip(oracles.fractions(X), y, strict=True)))
        tie = rng.choice(["wrong", "fires", "silent"])
        for guess in (
            Proof({row: rng.randint(1, 2) for row in rows}, intercept=rng.random() < 0.5),
            Neuron([rng.randint(-1, 1) for _ in X[0]], rng.choice([0, 0, 0.5]), tie),
        ):
            for intercept in (True, False):
                found = sep.verify(X, y, guess, intercept=intercept)
                assert found == reference.holds(rows, as_json("", guess), intercept)
                if found and not intercept:
                    accepted += 1
                    assert isinstance(guess, Neuron) == through_origin(X, y)
    assert accepted > 100


@pytest.mark.parametrize(
    "X",
    [
        np.array([[-128, 1], [127, 1], [-128, 2]], np.int8),
        np.array([[255, 1], [1, 255], [200, 200]], np.uint8),
        np.array([[2**64 - 1, 1], [2**64 - 2, 1], [2**64 - 3, 1]], np.uint64),
        np.array([[-(2**63), 1], [1 - 2**63, 1], [5, 0]], np.int64),
        np.float32([[0.1, 0.3], [0.2, 0.6], [0.5, 0.1]]),
        np.array([[5e-324, 0], [1e-323, 0], [0, 1]]),
        np.array([[Fraction(1, 3), 1], [1, 3], [Fraction(1, 10**400), 0]], object),
    ],
)
def test_every_type_of_number_is_negated_exactly(X):
    for y in oracles.cube(3):
        result = sep.solve(X, y, intercept=False)
        assert result.separable == through_origin(oracles.fractions(X), y)
        assert is_certified(result, X, y)


@pytest.mark.parametrize(
    ("problem", "row"), [("or", 0), ("majority-41", 0), (([[1], [2], [0]], [1, 0, 1]), 2)]
)
def test_a_row_at_the_origin_is_a_proof(problem, row):
    assert sep.solve(problem, intercept=False).proof == Proof({row: 1}, intercept=False)


def test_a_long_proof_is_enclosed_on_the_users_rows():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 20)), rng.random(200) < 0.5
    result = pickle.loads(pickle.dumps(sep.solve(X, y, intercept=False)))
    assert is_enclosed(result.problem, result.proof, intercept=False)
    assert not is_enclosed(result.problem, result.proof)
    assert is_certified(result, X, y)
    y[result.proof.rows[3]] ^= True
    assert not sep.verify(X, y, result, intercept=False)


def test_sparse_rows():
    rng = np.random.default_rng(1)
    X = csr_array(random_array((600, 500), density=0.03, rng=rng) * 9, dtype=np.uint8)
    y = X @ rng.normal(size=500) > 0
    assert is_certified(result := sep.solve(X, y, intercept=False), X.toarray(), y) and result
    X, y = X[[*range(600), 7]], [*y, not y[7]]
    assert is_certified(result := sep.solve(X, y, intercept=False), X.toarray(), y) and not result


def test_a_saved_proof_never_shows_ordinary_inseparability(here):
    problem = sep.solve("and", bipolar=True).problem
    sep.solve(problem, intercept=False).save("proof.json")
    assert json.loads(Path("proof.json").read_text())["version"] == 2
    for path in (Path("proof.json"), STORED / "certificate-2.json"):
        assert sep.verify(problem, path, intercept=False) and not sep.verify(problem, path)
    stripped = Path("proof.json").read_text().replace('"intercept": false,', "")
    Path("proof.json").write_text(stripped)
    assert not sep.verify(problem, Path("proof.json"))


def test_an_ordinary_proof_serves_with_no_bias_and_keeps_version_1(here):
    sep.solve("xor").save("proof.json")
    assert json.loads(Path("proof.json").read_text())["version"] == 1
    assert sep.verify("xor", Path("proof.json"), intercept=False)


def test_a_network_of_one_neuron_is_checked_and_the_rest_refused():
    X, y = [[1, 2], [2, 1]], [1, 0]
    assert sep.verify(X, y, "y = step(x2 - x1)", intercept=False)
    assert not sep.verify(X, y, "y = step(x2 - 1.5)", intercept=False)
    for other in (sep.max_margin(X, y), "h = step(x2 - x1); y = step(h - 0.5)"):
        with pytest.raises(sep.InputError, match="intercept=False"):
            sep.verify(X, y, other, intercept=False)


def test_a_result_is_not_recoded():
    with pytest.raises(sep.InputError, match="bipolar=True"):
        sep.solve("majority-3", intercept=False).fed(sep.Convention(bipolar=True))
