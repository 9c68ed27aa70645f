from decimal import Decimal
from fractions import Fraction
from random import Random

import numpy as np
import oracles
import pandas as pd
import pytest
import sympy

import separability as sep
from separability import InputError, Points, TruthTable
from separability.arithmetic.numbers import brief, parse, short_between, show


@pytest.mark.parametrize(
    "table",
    [
        TruthTable([0, 0, 1, 0]),
        TruthTable(np.array([False, False, True, False])),
        TruthTable(np.array([-1, -1, 1, -1])),
        TruthTable(np.array(list("0010"))),
        TruthTable([0.0, 0.0, 1.0, 0.0]),
        TruthTable("00 10"),
        TruthTable.from_int(4, 2),
        TruthTable.from_minterms([2], "a b"),
        TruthTable.from_function(lambda a, b: a and not b),
        TruthTable.from_expression(sympy.Symbol("a") & ~sympy.Symbol("b")),
    ],
)
def test_every_way_to_give_a_table(table):
    assert str(table) == "0010"


def test_dont_cares_and_names():
    table = TruthTable.from_minterms([1], ["p", "q"], dont_cares=[3])
    assert (str(table), table.inputs, len(table)) == ("010x", ("p", "q"), 3)
    assert table == TruthTable([0, 1, 0, None]) == TruthTable("010-")


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("a xor b", lambda a, b: a != b),
        ("A'B + C", lambda a, b, c: (not a and b) or c),
        ("AB + A'C", lambda a, b, c: b if a else c),
        ("x1x2 + x10", lambda a, b, c: (a and b) or c),
        ("x1 ∧ ¬x2", lambda a, b: a and not b),
        ("a & !b -> c", lambda a, b, c: not (a and not b) or c),
        ("a -> b -> c", lambda a, b, c: not a or not b or c),
        ("a NAND b nor c", lambda a, b, c: not (not (a and b) or c)),
        ("a xnor b", lambda a, b: a == b),
        ("(a + b)(a + c)'", lambda a, b, c: (a or b) and not (a or c)),
        ("orange or notes and true", lambda notes, orange: notes or orange),
        ("carry + sum", lambda carry, total: carry or total),
        ("año <-> b", lambda a, b: a == b),
        (
            "[12; 4, 4, 4, 2, 2, 1]",
            lambda a, b, c, d, e, f: 4 * (a + b + c) + 2 * (d + e) + f >= 12,
        ),
        ("[0.5; 0.2, 0.3, 0.4]", lambda a, b, c: a + b + c > 1),
        ("[3; 1,5; 1,5; 1]", lambda a, b, c: a and b),
        ("[3; 2,1,1]", lambda a, b, c: a and (b or c)),
        ("Σm(1,3,5,6,7)", lambda a, b, c: c or (a and b)),
        ("f(a,b,c) = m(1)", lambda a, b, c: not a and not b and c),
        ("F = ΠM(0, 2)", lambda a, b: b),
        ("∑(1) + d(2, 3)", lambda a, b: None if a else b),
        ("f(c, b, a) = c + ab", lambda c, b, a: c or (a and b)),
        ("f(a,b,cin) := ab + cin", lambda a, b, c: (a and b) or c),
        ("g(p,q) = pq", lambda p, q: p and q),
        ("y = a and not b", lambda a, b: a and not b),
        ("a y no b", lambda a, b: a and not b),
        ("NO (x1 O x2) Y x3", lambda a, b, c: not (a or b) and c),
        ("x o y", lambda x, y: x or y),
        ("yes and no", lambda no, yes: no and yes),
        ("A\u0305B + AB\u0305", lambda a, b: a != b),
        ("ĀB\u0304 + C", lambda a, b, c: not (a or b) or c),
        ("x\u03051x₂", lambda a, b: not a and b),
        ("a\u0305+\u0305b\u0305", lambda a, b: not (a or b)),
        ("Tōkyō & b", lambda a, b: a and b),
        ("0xe8", lambda a, b, c: a + b + c > 1),
        ("hex:10", lambda a, b, c: a and not b and not c),
        ("0x110110", lambda a, b, c: [0, None, 1, 1, 0, 1, 1, 0][4 * a + 2 * b + c]),
        ("parity-3", lambda a, b, c: (a + b + c) % 2),
        ("Majority-4", lambda a, b, c, d: a + b + c + d > 2),
        ("NOT", lambda a: not a),
    ],
)
def test_typed_problems(text, function):
    assert sep.solve(text).problem == TruthTable.from_function(function)


def test_random_expressions_agree_with_python():
    rng = Random(1)

    def expression(depth):
        if not depth:
            return rng.choice("abcd")
        start, gate = rng.choice(["", "not "]), rng.choice(["and", "or"])
        return f"({start}{expression(depth - 1)} {gate} {expression(depth - 1)})"

    for text in (expression(3) for _ in range(50)):
        wanted = [bool(eval(text, dict(zip("abcd", x, strict=True)))) for x in oracles.cube(4)]
        assert TruthTable.from_expression(text, "a b c d") == TruthTable(wanted)


def test_long_flat_expressions_work():
    assert str(TruthTable.from_expression(" or ".join(["a and b"] * 10_000))) == "0001"
    assert str(TruthTable.from_expression("not " * 10_001 + "a")) == "10"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("011", "power of two"),
        ("0120", "character 3"),
        ("xorr", "did you mean xor"),
        ("a and", "ends too soon"),
        ("a @ b", "character 3"),
        ("a orr b", "no operator"),
        ("p v q", "no operator"),
        ("a + b + cin", "'cin' may be one input or a product"),
        ("EN + A'B", "'EN' may be one input or a product"),
        ("AB | CD", "'AB' may be one input or a product"),
        ("F = m0 + m3", "minterms or inputs"),
        ("x y z", "Spanish"),
        ("A\u0305B\u0305 + C", "one bar or several"),
        ("0x10", "hex:10 or 0-10"),
        ("0xabc", "leading zeros"),
        ("[3; 1,5 1,5 1]", "'1.5' or '1, 5'"),
        ("a = b", "equivalence"),
        ("f(a,b) = Σm(4)", "no row of 2 inputs"),
        ("m(001, 011)", "decimal"),
        ("f(a,b) = a + c", "'c', not among the inputs"),
        ("AB & A & B", "one input or a product"),
        ("(" * 10_000 + "a" + ")" * 10_000, "limit is 200"),
        ("parity-99999", "limit for a formula"),
        ("[1e9999999; 1]", "exponent"),
        ("__import__('os').getcwd()", "expression"),
        ("data.csv", "Path"),
        ([0, 1, 2, 1], "output 2"),
        ([0, 1, -1, 1], "mix"),
        (np.array([0, 1, np.nan, 1]), "output 2"),
        (sympy.Symbol("a") > 1, "not a Boolean"),
        (6, "not a problem"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_problems(given, words):
    with pytest.raises(InputError, match=words):
        sep.solve(given)


@pytest.mark.parametrize(
    "tenth", [0.1, np.float32(0.1), np.float16(0.1), "0.1", Decimal("0.1"), Fraction(1, 10)]
)
def test_a_number_means_what_it_prints_as(tenth):
    assert Points([[tenth, 2**53 + 1]], [1]).point(0) == (Fraction(1, 10), 2**53 + 1)
    assert Points(np.array([[tenth]]), [1]).point(0) == (Fraction(1, 10),)


def test_floats_convert_exactly():
    rng = np.random.default_rng(0)
    for X in (
        rng.normal(size=(50, 3)) * 10.0 ** rng.integers(-30, 30, (50, 3)),
        rng.normal(size=(50, 3)).round(4),
    ):
        for matrix in (X, X.astype(np.float32)):
            integers, scale = Points(matrix, [0] * 50).matrix.integers()
            assert [
                [Fraction(int(v), scale) for v in row] for row in integers
            ] == oracles.fractions(matrix)


def test_data_frames_keep_names_and_digits():
    frame = pd.DataFrame(
        {"when": [2**60 + 1, 2**60], "size": np.float32([0.1, 0.2]), "ok": [True, False]}
    )
    points = Points(frame, pd.Series(["b", "a"]))
    assert points.inputs == ("when", "size", "ok")
    assert points.point(0) == (2**60 + 1, Fraction(1, 10), 1)


@pytest.mark.parametrize(
    "y",
    [
        [0, 1, 1],
        [-1, 1, 1],
        [False, True, True],
        ["no", "Yes", "Yes"],
        ["F", "V", "V"],
        ["B", "b", "b"],
        [2, 10, 10.0],
        ["9", "10", "10"],
    ],
)
def test_labels(y):
    assert Points([1, 2, 3], y).fires.tolist() == [False, True, True]


@pytest.mark.parametrize(
    ("X", "y", "positive", "words"),
    [
        ([[1], [np.nan]], [0, 1], None, r"X\[1, 0\]"),
        (np.array([[1, np.inf]]), [0], None, r"X\[0, 1\]"),
        ([[1, 2], [3]], [0, 1], None, "row 1"),
        ([[1], [2]], [0], None, "2 rows"),
        ([[1], [2]], [0, None], None, r"y\[1\]"),
        ([[1], [2]], np.array([0, np.nan]), None, r"y\[1\]"),
        ([1, 2, 3], list("abc"), None, "3 classes"),
        ([1, 2, 3], ["no", "Yes", "yes"], None, "3 classes"),
        ([1, 2], [0.25, 0.75], None, "proportions are not classes"),
        ([1, 2], list("ab"), "c", "no row has the label 'c'"),
    ],
)
def test_bad_points(X, y, positive, words):
    with pytest.raises(InputError, match=words):
        Points(X, y, positive)


def test_numbers_to_text_and_back():
    rng = Random(2)
    for _ in range(300):
        value = Fraction(rng.randint(-(10**9), 10**9), rng.choice([1, 3, 8, 1000, 2**70]))
        assert parse(show(value)) == value
        high = value + Fraction(1, rng.randint(1, 10**12))
        assert value < short_between(value, high) < high
    assert [brief(v) for v in (Fraction(1, 3), 10**40, 2**100, Fraction(-1, 7**20))] == [
        "1/3",
        "1e40",
        "1.267…e30",
        "-1.253…e-17",
    ]


def test_predict_is_exact():
    neuron = sep.Neuron([1, 1], 0.3)
    assert neuron.predict([[0.1, 0.2], [0.1, 0.20000000000000004]]).tolist() == [False, True]
    assert sep.Neuron([4], 0).predict(np.array([[2**62]])).tolist() == [True]
    assert neuron.predict([1, 1]).tolist() == [True]


def test_labels_given_to_the_library_are_never_merged():
    y = ["a", "A", "a ", "1", "1.0", 1, "yes", "Y"]
    found = sep.multiclass([[k] for k in range(8)], y)
    assert len(found.one_vs_rest) == 8
    assert Points(range(8), y, positive="A").fires.tolist() == [k == 1 for k in range(8)]
    assert Points([1, 2], [0.1, 0.9], positive=0.1).fires.tolist() == [True, False]


def test_a_nan_written_later_is_an_error(monkeypatch):
    monkeypatch.setattr("separability.model.problems.points.COPIED_CELLS", 0)
    for call in (sep.solve, sep.plot, sep.perceptron, sep.train_mlp, sep.explain, sep.max_margin):
        X = np.array([[0.0, 0.5], [1, 1], [2, 3], [4, 5]])
        points = Points(X, [0, 0, 1, 1])
        X[2, 1] = np.nan
        with pytest.raises(InputError, match="finite number"):
            call(points)
