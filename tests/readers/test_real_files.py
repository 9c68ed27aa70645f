import json

import numpy as np

import separability as sep


def test_every_verdict(data):
    answers = json.loads((data / "answers.json").read_text())
    del answers["_notes"], answers["sets/tic-tac-toe.data"]
    for name, verdicts in answers.items():
        problems = sep.read(data / name)
        for key, separable in verdicts.items():
            pair = key.split(" vs ")
            result = sep.solve(
                sep.read_dataset(data / name).pair(*pair) if pair[1:] else problems[key]
            )
            assert result.separable == separable, (name, key)
            if isinstance(result.problem, sep.TruthTable) and not separable:
                assert len(result.proof.rows) == 4


def test_tic_tac_toe_in_both_codings(data):
    path = data / "sets/tic-tac-toe.data"
    points = sep.read(path)["positive"]
    assert (len(points), points.dimension, points.fires.sum()) == (958, 27, 626)
    assert not sep.solve(points)
    cells = np.loadtxt(path, str, delimiter=",")
    assert not sep.solve(sep.Points((cells[:, :9] == "x") * 1 - (cells[:, :9] == "o"), cells[:, 9]))


def test_truth_files_have_the_contests_bit_order(data):
    assert sep.solve(sep.read(data / "truth/ex16.truth")["0"]).neuron == sep.Neuron([1] * 5, 4.5)


def test_a_file_and_its_array_agree(data):
    path = data / "sets/banknote_authentication.csv"
    array, points = np.loadtxt(path, delimiter=","), sep.read(path)["1"]
    assert sep.verify(sep.Points(array[:, :-1], array[:, -1]), sep.solve(points))
