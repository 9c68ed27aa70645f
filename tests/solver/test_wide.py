"""Functions that stay symbolic, against their tables; and many small tables at once."""

import json
import pickle
import random
from itertools import product

import numpy as np
import oracles
import pytest

import separability as sep
from separability.model.boolean import decision_diagram
from separability.model.boolean.formula import Formula
from separability.model.names import numbered
from separability.model.problems.symbolic import Symbolic
from separability.solver.wide import proposals

NICE = "[255; 29*4, 27*2, 14, 13, 12*5, 10*3, 7*5, 4*5, 3]"
FEDERAL = """(P and [218; H: 1*435] and ([51; S: 1*100] or ([50; S: 1*100] and VP)))
    or ([290; H: 1*435] and [67; S: 1*100])"""


def random_formula(rng, n, depth):
    if not depth or rng.random() < 0.1:
        weights = {j: rng.choice([-2, 0, 1, 1, 2, 3, 7]) for j in range(n)}
        vote = Formula.vote(weights, rng.randint(-1, sum(map(abs, weights.values())) // 2 + 1))
        return vote if rng.random() < 0.7 else Formula("input", place=rng.randrange(n))
    a, b = (random_formula(rng, n, depth - 1) for _ in range(2))
    return rng.choice([a & b, a & b, a | b, a | ~b, a ^ b])


def plainly(formula, x):
    parts = [plainly(part, x) for part in formula.parts]
    if formula.kind in ("input", "vote"):
        return sum(w * x[j] for j, w in formula.votes) >= (
            formula.quota if formula.kind == "vote" else 1
        )
    return {"not": not any(parts), "and": all(parts), "or": any(parts), "xor": sum(parts) % 2 == 1}[
        formula.kind
    ]


def random_pair(rng, most):
    """A function, perhaps with don't-cares, and its table worked out row by row."""
    n = rng.randint(2, most)
    on, free = random_formula(rng, n, rng.randint(0, 3)), random_formula(rng, n, 1)
    if rng.random() < 0.6:
        function, free = Symbolic(numbered(n), on), Formula("or")
    else:
        function = Symbolic(numbered(n), on & ~free, ~on & ~free)
    rows = product((0, 1), repeat=n)
    return function, sep.TruthTable(
        [None if plainly(free, x) else int(plainly(on, x)) for x in rows]
    )


@pytest.fixture
def by_diagram(monkeypatch):
    monkeypatch.setattr(proposals, "NARROW", -1)
    monkeypatch.setattr("separability.analysis.minimal_weights.NARROW", -1)


def test_diagrams_and_tables_agree(by_diagram):
    rng, verdicts = random.Random(0), []
    for _ in range(150):
        function, table = random_pair(rng, 12 if rng.random() < 0.15 else 7)
        result = sep.solve(function)
        assert function.table == table and sep.verify(table, result)
        verdicts.append(result.separable)
    assert 30 < sum(verdicts) < 130


def test_the_diagram_judges_any_neuron_as_the_table_does():
    rng, verdicts = random.Random(1), set()
    for _ in range(120):
        function, table = random_pair(rng, 5)
        right = sep.solve(table).neuron or sep.Neuron([1] * table.dimension, 0.5)
        for tie in ("wrong", "fires", "silent"):
            weights = [w + rng.choice([0, 0, 0, 0, 1, -1]) for w in right.weights]
            neuron = sep.Neuron(weights, right.threshold + rng.choice([0, 0.5, -0.5]), tie)
            verdicts.add(verdict := sep.verify(table, neuron))
            assert sep.verify(function, neuron) == verdict
    assert verdicts == {False, True}


@pytest.mark.parametrize("objective", ["sum", "max"])
def test_minimal_weights_against_every_small_neuron(by_diagram, objective):
    rng, size = random.Random(2), {"sum": np.sum, "max": np.max}[objective]
    for _ in range(60):
        function, table = random_pair(rng, 4)
        if sep.solve(table) and table.on and table.off:
            X, y = (np.array(each) for each in oracles.rows_of(str(table)))
            W = np.array(list(product(range(-4, 5), repeat=table.dimension)))
            sums, y = W @ X.T, y.astype(bool)
            least = size(abs(W[sums[:, y].min(axis=1) > sums[:, ~y].max(axis=1)]), axis=1).min()
            for problem in (function, table):
                found = sep.minimal_weights(problem, objective=objective)
                assert found.proved and size(np.abs(found.neuron.weights)) == least


def test_equals_get_equal_weights_unless_that_costs():
    found = sep.minimal_weights("[12; 7,6,6,4,4,4,3,2]")
    assert found.total == 36 and found.unequal == (("x7", "x8"),)
    found = sep.minimal_weights("[3; 2, 1, 1, 1]", objective="max")
    assert found.neuron.weights == (2, 1, 1, 1) and not found.unequal


@pytest.mark.parametrize(
    "rule, total",
    [("[39; 7*5, 1*10]", 45), (NICE, 345), (f"{NICE} and [14; 1*27]", None), (FEDERAL, None)],
)
def test_real_voting_rules(run, rule, total):
    run("solve", rule, "--certificate", "c.json")
    run("verify", rule, "c.json")
    result, report = sep.solve(rule), " ".join(str(sep.explain(rule)).split())
    assert "network" not in report.lower()
    if total:
        assert sep.minimal_weights(rule).total == total and "reach the quota of" in report
    else:
        assert len(result.proof.rows) == 4 and "The first coalition hands" in report
    assert pickle.loads(pickle.dumps(result)).certificate == result.certificate


def test_members_by_name_by_count_and_in_a_file(file):
    named = sep.solve("[12; France: 4, West Germany = 4, Italy 4, Benelux: 2*2, Luxembourg: 1]")
    assert named.problem.inputs[1::2] == ("West Germany", "Benelux1", "Luxembourg")
    assert named.problem == sep.solve("[12; 4*3, 2 * 2, 1]").problem
    assert sep.solve("[50.1%; 1*4]").problem == sep.solve("[3; 1 1 1 1]").problem
    for text in (
        "winning coalitions:\nA, B\nA, C\n",
        "# veto\n{A, B}\n{C, A}\n",
        "Winning\nA B\nA C",
        "{A,B}, {A,C}",
        "{A, B} # the big two\n{A, C}",
    ):
        assert sep.minimal_weights(file(text, "rule.txt")).neuron.weights == (2, 1, 1)


@pytest.mark.parametrize(
    "rule",
    [
        "[2; 1*3] and [2; 1*4]",
        "[2; A: 1, 1]",
        "[2; A: 1, A: 1]",
        "[2; 1*99999]",
        "[1; Al: 1] and al",
        "[1,000; 600, 500, 400]",
        "[3; A: 2 B: 1 C: 1]",
        "[3; A 2 B 1 C 1]",
        "[2/3; 1*30]",
        "[2; S: 1*3] and S",
        "[1; A: 1, B: 1] and [1; a: 1, b: 1]",
        "[3; 2,1,1] [2; 1,1,1]",
    ],
)
def test_doubtful_rules_are_refused(rule):
    with pytest.raises(sep.InputError):
        sep.solve(rule)


def test_a_comment_does_not_make_coalitions(file):
    assert sep.solve(file("# winning\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n")).problem.positives == 1


def test_a_single_vote_is_its_own_neuron_and_no_other_is_taken_on_trust():
    assert sep.solve("[2000; 1*2000, 2*1000]").neuron.weights[1999:2001] == (1, 2)
    for quota in (-4, 0, 57, 58, 59, 60, 500):
        neuron = sep.solve(f"[{quota}; 3*30, -6*2]").neuron
        assert neuron.weights[0] == 1 and sep.verify(f"[{quota}; 3*30, -6*2] and [0; 1*32]", neuron)
    assert sep.verify("[20; 1*40]", sep.Neuron([1] * 40, 19.5))
    assert not sep.verify("[20; 1*40]", sep.Neuron([1] * 40, 20.5))
    assert not sep.verify("[20; 1*40]", sep.Neuron([1] * 39 + [3], 19.5))
    assert not sep.verify("[20; 1*40] and [1; 1, 0*39]", sep.Neuron([1] * 40, 19.5))


def test_espressos_wide_examples(data):
    for name, verdicts in json.loads((data / "wide/answers.json").read_text()).items():
        results = sep.solve_many(sep.read(data / "wide" / name))
        assert "".join(str(int(result.separable)) for result in results) == verdicts


@pytest.mark.parametrize("kind", ["f", "fd", "fr", "fdr", "r"])
def test_a_wide_pla_is_its_narrow_one_with_idle_inputs(file, kind):
    rng = random.Random(kind)
    for _ in range(15):
        cubes = [("".join(rng.choices("01--", k=5)), rng.choice("110-")) for _ in range(4)]
        outcomes = []
        for idle in (0, 35):
            lines = [f".i {5 + idle}", ".o 1", f".type {kind}"]
            text = "\n".join(lines + [f"{'-' * idle}{cube} {out}" for cube, out in cubes])
            try:
                (problem,) = sep.read(file(text, "f.pla")).values()
                outcomes.append(
                    ([problem.label(row) for row in range(32)], bool(sep.solve(problem)))
                )
            except sep.InputError as error:
                outcomes.append("both 1 and 0" in str(error))
        assert outcomes[0] == outcomes[1]


def test_a_diagram_past_the_limit_is_undecided_unless_four_rows_clash(monkeypatch):
    monkeypatch.setattr(decision_diagram, "_CAPACITIES", (64,))
    assert len(sep.solve("parity-100").proof.rows) == 4
    with pytest.raises(sep.Undecided, match="decision diagram"):
        sep.solve("[50; 1*99] and [1; 1*99]")
    assert sep.solve("[11; 1*21] and [1; 1*21]")


def test_questions_that_list_the_rows_refuse_at_once(run):
    for problem in ("parity-24", "parity-40"):
        assert "rows listed" in run("solve", problem, "--lowest-degree", status=2).output
    run("verify", "majority-41", "--weights", *["1"] * 41, "--threshold", "20.5")
    run("verify", "majority-41", "--weights", *["1"] * 41, "--threshold", "20", status=1)


@pytest.mark.parametrize("n, count", list(enumerate([2, 4, 14, 104, 1882])))
def test_every_small_table_in_bulk(n, count):
    found = sep.solve_tables(np.arange(2**2**n), n)
    assert found.separable.sum() == count and not found.weights[~found.separable].any()
    assert all(sep.verify(found[k].problem, found[k]) for k in range(0, len(found), 1 + n**3))


@pytest.mark.parametrize("lowest", [False, True])
def test_six_inputs_in_bulk_in_either_order(lowest):
    rng = np.random.default_rng(3)
    X = np.array(list(product((0, 1), repeat=6)))[:, :: -1 if lowest else 1]
    fires = rng.integers(-6, 7, (600, 6)) @ X.T > rng.integers(-5, 6, (600, 1))
    fires[:300] &= fires[300:]
    words = [sum(1 << int(row) for row in np.flatnonzero(each)) for each in fires]
    found = sep.solve_tables(words, 6, first_input_lowest=lowest)
    alone = [sep.solve(sep.TruthTable.from_int(word, 6, lowest)).separable for word in words]
    assert found.separable.tolist() == alone and 300 < sum(alone) < 600
    assert ((found.weights @ X.T > found.thresholds[:, None]) == fires)[alone].all()
    assert all(sep.verify(found[k].problem, found[k]) for k in range(0, 600, 7))


@pytest.mark.parametrize("tables, n", [([16], 2), ([-1], 6), ([1.0], 2), ([[1]], 2), ([1], 7)])
def test_bad_tables_in_bulk(tables, n):
    with pytest.raises(sep.InputError):
        sep.solve_tables(tables, n)


def test_a_file_of_many_tables_in_hexadecimal(run, file):
    output = run(
        "solve", file("".join(f"0x{k:04x}\n" for k in range(0, 2**16, 3))), "--json"
    ).stdout
    verdicts = [json.loads(line)["separable"] for line in output.splitlines()]
    assert verdicts == sep.solve_tables(np.arange(0, 2**16, 3), 4).separable.tolist()
