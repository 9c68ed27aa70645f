"""What callers pass from numpy and pandas keeps its meaning, or is refused."""

import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import separability as sep
from separability import Neuron, Points, Proof, TruthTable

TENTHS, ENDS = [0.1, 0.2, 0.3], [1, 0, 1]


def test_fractions_of_numpy_integers_do_not_wrap():
    big = Fraction(np.int64(2**62), np.int64(3))
    assert Neuron([big], 0).total([12]) == 2**64
    assert Neuron([Fraction(1, 4)], big).predict([[2**62]]).tolist() == [False]


@pytest.mark.parametrize("first", ["float32", "Float32", "float16"])
@pytest.mark.parametrize("second", ["Float32", "float64", "Float64", "int64", "Int8", "object"])
def test_each_column_of_a_frame_means_what_it_prints_as(first, second):
    frame = pd.DataFrame({"a": TENTHS, "b": [1, 2, 3]}).astype({"a": first, "b": second})
    points = Points(frame, ENDS)
    assert points.point(2) == (Fraction(3, 10), 3)
    assert not sep.solve(points)


def test_mixed_frames_keep_every_digit():
    frame = pd.DataFrame({"a": np.float32([0.1]), "b": [2**24 + 1], "c": [True]})
    assert Points(frame, [1]).point(0) == (Fraction(1, 10), 2**24 + 1, 1)
    frame = pd.DataFrame({"a": np.uint64([2**61 + 1]), "b": [-1]})
    assert Points(frame, [1]).point(0) == (2**61 + 1, -1)


def test_print_options_move_no_verdict():
    close = np.float32([[1], [1.0000001]])
    with np.printoptions(legacy="1.13"):
        assert sep.solve(Points(close, [0, 1]))
        assert sep.solve(Points([[close[0, 0]], [close[1, 0]]], [0, 1]))
        assert Neuron(np.array([1 + 2e-16]), 0).weights[0] > 1


def test_numpy_integers_count_as_integers():
    two = np.int64(2)
    assert sep.verify("xor", Proof(dict(zip(np.arange(4), np.ones(4, int), strict=True))))
    assert sep.count(two, jobs=np.int8(1)) == 14
    assert sep.perceptron("xor", max_steps=two).corrections == 2
    assert sep.train_mlp("or", hidden=np.array([3, 2])).hidden == (3, 2)
    assert sep.lowest_degree("xor").value(np.uint8([1, 1])) < 0


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Points([{0: 5, 1: 6}, {0: 7, 1: 8}], [0, 1]), "row 0 of X"),
        (lambda: Points([{5, 6}, {7, 8}], [0, 1]), "row 0 of X"),
        (lambda: Points({0: [1], 1: [2]}, [0, 1]), "X must be"),
        (lambda: Points([1, 2], {0: "a", 1: "a"}), "y must be"),
        (lambda: Points([1, 2], [0, 1], inputs=3), "names"),
        (lambda: Points(np.array([1, 2], "timedelta64[D]"), [0, 1]), "duration"),
        (lambda: Points(pd.DataFrame({"a": [1, None]}, dtype="Int8"), [0, 1]), "row 1 of X"),
        (lambda: TruthTable({0: 1, 1: 1}), "outputs must be"),
        (lambda: TruthTable.from_minterms(3, 2), "as a list"),
        (lambda: TruthTable.from_function(max), "inputs="),
        (lambda: Neuron("12", 1), "weights must be"),
        (lambda: Neuron([1], 1, tie="fire"), "tie is"),
        (lambda: Proof([1, 2]), "dict"),
        (lambda: sep.perceptron("or", weights=0), "weights must be"),
        (lambda: sep.perceptron("or", order=5), "order must be"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(sep.InputError, match=words):
        call()


def test_any_real_number_is_a_timeout():
    with pytest.raises(sep.Undecided, match="after 0 s"):
        sep.solve("or", timeout=Fraction(0))


def test_answers_survive_pickling(file):
    long = sep.read(file("a,kind,y\n0.10000000000000000001,p,0\n0.1,q,1\n7,p,0\n"))["1"]
    for problem in (long, Points([Fraction(1, 3), 1], [0, 1]), TruthTable("0111")):
        result = pickle.loads(pickle.dumps(sep.solve(problem)))
        assert result.problem.point(0) == problem.point(0)
        for trace in (sep.delta_rule(problem), sep.perceptron(problem)):
            assert pickle.loads(pickle.dumps(trace)).steps == trace.steps
