"""What a user of numpy and scikit-learn would try first."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_moons
from sklearn.linear_model import LinearRegression, LogisticRegression, Perceptron
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC, LinearSVC

import separability as sep

X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
AND, XOR = [0, 0, 0, 1], [0, 1, 1, 0]
WITH_NEURON = [
    "solve",
    "max_margin",
    "minimal_weights",
    "fewest_errors",
    "perceptron",
    "delta_rule",
]
OTHERS = ["hebb", "adaline", "cross_check", "train_mlp", "explain", "inequalities", "separation"]
OTHERS += ["lowest_degree", "smallest_network", "multiclass", "perceptron_layer"]


@pytest.mark.parametrize("name", WITH_NEURON + OTHERS)
def test_every_function_takes_rows_and_labels_and_its_result_shows_itself(name):
    call = getattr(sep, name)
    shown = call(X, AND)._repr_html_()
    assert "<p" in shown or "<table" in shown
    assert len(shown) == len(call((X, AND))._repr_html_())


def test_the_functions_that_return_no_result_take_them_too(here):
    assert sep.smt2(X, AND).count("assert") == 4 and sep.chance(X, XOR) == sep.chance(4, 2)
    assert sep.plot(X, XOR).axes and sep.plot(sep.max_margin(X, AND)).axes
    assert sep.verify(X, AND, sep.Neuron([1, 1], bias=-1.5))
    assert sep.solve(sep.lift(X, XOR, "x1, x2, x1*x2"))
    assert "<iframe" in sep.lab(X, AND)._repr_html_()
    assert "image/gif" in sep.animate(sep.perceptron(X, AND))._repr_html_()


@pytest.mark.parametrize("name", WITH_NEURON)
@pytest.mark.parametrize("y", [AND, [-1, -1, -1, 1], ["no", "no", "no", "yes"], [7, 7, 7, "a"]])
def test_a_result_predicts_the_callers_own_labels(name, y):
    found = getattr(sep, name)(X, y)
    assert found.predict(X).tolist() == y and found.bias == -found.threshold
    assert found.score(X, y) == 1 and found.score(X, y[::-1]) == 0.5
    assert (X @ found.weights + found.bias >= 0).tolist() == [False, False, False, True]


def test_a_verdict_without_a_neuron():
    found = sep.solve(X, XOR)
    assert (found.weights, found.threshold, found.bias) == (None, None, None)
    with pytest.raises(sep.InputError, match="fewest_errors"):
        found.predict(X)


def test_the_method_names_the_technique_that_answered():
    methods = {
        "unateness": sep.solve("xor"),
        "boundary": sep.solve("majority-5"),
        "floating-point": sep.solve(X, XOR),
        "own weights": sep.solve("[20; 1*40]"),
        "z3": sep.solve("xor", engine="z3"),
    }
    assert all(words in found.method for words, found in methods.items())


def test_a_network_from_matrices_agrees_with_numpy():
    rng = np.random.default_rng(0)
    W1, W2, b1, b2 = (rng.normal(size=size) for size in ((3, 5), (5, 1), 5, 1))
    rows = rng.normal(size=(50, 3))
    network = sep.Network.from_layers([W1, W2], [b1, b2], ["relu", "sigmoid"])
    expected = (np.maximum(rows @ W1 + b1, 0) @ W2 + b2)[:, 0] > 0
    assert network.predict(rows).tolist() == expected.tolist() and 0 < expected.sum() < 50


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "model",
    [
        Perceptron(),
        LogisticRegression(),
        LinearSVC(),
        SVC(kernel="linear"),
        MLPClassifier(8, activation="tanh", solver="lbfgs", random_state=0),
    ],
    ids=lambda model: type(model).__name__,
)
@pytest.mark.parametrize("classes", [(0, 1), ("-", "+")])
def test_a_fitted_classifier_is_checked_as_it_predicts(model, classes):
    rows, y = make_moons(40, noise=0.1, random_state=0)
    y = np.array(classes)[y]
    predicted = model.fit(rows, y).predict(rows)
    assert sep.verify(rows, predicted, model)
    assert sep.verify(sep.Points(rows, y), model) == (predicted == y).all()
    assert sep.plot(rows, y, network=model).axes


def test_a_classifier_fitted_on_a_frame_is_read_by_name():
    frame, y = pd.DataFrame(X, columns=["a", "b"]), [0, 0, 1, 0]
    assert sep.verify(frame[["b", "a"]], y, Perceptron(tol=None).fit(frame, y))


@pytest.mark.parametrize(
    ("call", "shown"),
    [
        (lambda: sep.explain("xor", "es"), "lang='es'"),
        (lambda: sep.solve(X), r"solve\(X, y\)"),
        (lambda: sep.solve(X, [0, 1, 2, 2]), r"multiclass\(X, y\)"),
        (lambda: sep.Network([np.eye(2), np.ones(2)], [np.ones(2), 0]), "from_layers"),
        (lambda: sep.Network.from_layers([np.ones((3, 2)), np.ones(3)], [[0, 0], 0]), "2 x 1"),
        (lambda: sep.verify(SVC().fit(X, XOR), X, XOR), r"verify\(X, y, model\)"),
        (lambda: sep.Neuron([1, 1]), "bias=-1.5"),
        (lambda: sep.verify(X, XOR, LinearRegression().fit(X, XOR)), "give a fitted"),
        (lambda: sep.verify(X, XOR, SVC().fit(X, XOR)), "linear SVM"),
    ],
)
def test_a_wrong_call_is_shown_the_right_one(call, shown):
    with pytest.raises(sep.InputError, match=shown):
        call()


def test_the_library_and_the_command_have_the_same_defaults(run):
    assert str(sep.backprop(2, "xor")).strip() in run("train", "xor", "--rule", "backprop").stdout
    assert str(sep.train_mlp("xor")).strip() in run("train", "xor", "--rule", "mlp").stdout
    assert sep.solve("and", bipolar=True).threshold == 1
    assert "threshold: 1\n" in run("solve", "and", "--bipolar", "--certificate", "c.json").stdout
    run("verify", "and", "c.json", "--bipolar")
    run("verify", "and", "c.json", status=1)
