"""Data frames, in pandas and polars alike."""

from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

import separability as sep

LIBRARIES = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame], ids=["pandas", "polars"])


@pytest.mark.parametrize(
    "X",
    [
        pd.DataFrame({"g": pd.Categorical([1, 1, 2, 2, 3, 3], categories=[1, 2, 3, 4])}),
        pd.Series([1, 1, 2, 2, 3, 3], dtype="category", name="g"),
        pl.DataFrame({"g": list("112233")}, schema={"g": pl.Categorical}),
        pl.DataFrame({"g": list("112233")}, schema={"g": pl.Enum(list("321"))}),
    ],
    ids=range(4),
)
def test_a_categorical_column_is_coded_as_categories(X):
    found = sep.separation(X, [0, 1, 1, 1, 0, 1])
    assert (found.kind, found.rows, found.columns) == ("quasi-complete", [2, 3], ["g=2"])


@LIBRARIES
def test_a_frame_is_coded_as_its_file_is(frame, file):
    data = {"w": [0.1, 2.0, 3.5, 1.0], "c": ["u", "v", "u", "w"], "ok": ["no", "yes", "No", "no"]}
    data |= {"kind": list("abba")}
    from_file = sep.read(file(pd.DataFrame(data).to_csv(index=False)))["b"]
    points = sep.solve(frame(data), "kind").problem
    assert points.inputs == from_file.inputs == ("w", "c=u", "c=v", "c=w", "ok")
    assert [(points.point(i), points.label(i)) for i in range(4)] == [
        (from_file.point(i), from_file.label(i)) for i in range(4)
    ]


@LIBRARIES
def test_predict_goes_by_column_names(frame):
    X, y = {"a": [0, 0, 5, 5, 5], "b": [0, 5, 0, 5, 0], "c": list("uuuuv")}, [0, 0, 1, 0, 0]
    points = sep.Points(frame(X), y)
    shuffled = frame({"extra": [9, 9], "c": ["u", "u"], "b": [5, 0], "a": [0, 5]})
    for model in (
        sep.solve(points).neuron,
        sep.minimal_weights(points).neuron,
        sep.max_margin(points).neuron,
        sep.fewest_errors(points).neuron,
        sep.smallest_network(points).network,
        sep.perceptron(points).neuron,
        sep.train_mlp(points),
    ):
        assert model.predict(shuffled).tolist() == [False, True]
        with pytest.raises(sep.InputError, match="no column for 'b'"):
            model.predict(frame({"a": [1], "z": [1], "c": ["u"]}))
        with pytest.raises(sep.InputError, match="no weight for 'c=new'"):
            model.predict(frame({"a": [1], "b": [1], "c": ["new"]}))


@LIBRARIES
def test_inputs_without_names_go_by_place(frame):
    neuron = sep.solve([[0, 1], [1, 0]], [0, 1]).neuron
    assert neuron.predict(frame({"p": [1], "q": [0]})).tolist() == [True]
    assert neuron.predict(frame({"x2": [1], "x1": [0]})).tolist() == [False]


def test_integers_wider_than_numpys():
    wide = pl.Series("a", [2**100, 2**100 + 1], pl.Int128)
    assert sep.solve(wide.to_frame(), wide).problem.point(1) == (2**100 + 1,)


@LIBRARIES
@pytest.mark.parametrize(
    ("column", "words"),
    [
        ([date(2027, 1, k) for k in (1, 2, 3, 4)], "dates|not a number"),
        (["1 kg", "2 kg", "1 kg", "5 kg"], "not a number"),
        (["Al", "Bo", "Cy", "Di"], "different texts"),
        (["u", "?", "v", "u"], "missing value"),
        (["u", None, "v", "u"], "row 1 of X"),
        ([1.5, np.nan, 2.0, 3.0], r"X\[1, 0\]"),
    ],
)
def test_columns_that_are_neither_numbers_nor_categories(frame, column, words):
    with pytest.raises(sep.InputError, match=words):
        sep.solve(frame({"a": column}), [0, 1, 0, 1])


def test_a_bare_categorical_and_a_label_that_is_no_column():
    assert sep.separation(pd.Categorical([1, 1, 2, 2, 3, 3]), [0, 1, 1, 1, 0, 1]).rows == [2, 3]
    with pytest.raises(sep.InputError, match="no column 'ab'"):
        sep.solve(pd.DataFrame({"w": [1, 2]}), "ab")
