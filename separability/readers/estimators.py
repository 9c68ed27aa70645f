"""A fitted scikit-learn classifier as a network, without importing that library."""

from typing import Any

import numpy as np

from separability.model.nonlinear.network import Network
from separability.model.problems.labels import Labels, word
from separability.model.problems.problem import Problem
from separability.support.errors import InputError, listed

_ACTIVATIONS = {"identity": "linear", "logistic": "sigmoid", "tanh": "tanh", "relu": "relu"}


def is_estimator(given: object) -> bool:
    return hasattr(given, "get_params") and hasattr(given, "fit")


def network_of(model: Any, problem: Problem | None) -> Network:
    """The classifier's own weights, as a network that fires on the problem's positive class."""
    is_linear = hasattr(model, "coef_")
    if not hasattr(model, "classes_") or not (is_linear or hasattr(model, "coefs_")):
        raise InputError(
            f"this {type(model).__name__} has no weights to check; give a fitted Perceptron, "
            "LogisticRegression, linear SVM or MLPClassifier, without a pipeline"
        )
    if len(model.classes_) != 2 or getattr(model, "n_outputs_", 1) != 1:
        raise InputError(
            f"the model has {len(model.classes_)} classes; fit it on two, as in fit(X, y == c)"
        )
    if is_linear:
        weights = [(model.coef_.toarray() if hasattr(model.coef_, "toarray") else model.coef_).T]
        biases, activations = [np.atleast_1d(model.intercept_)], ["step"]
    else:
        weights, biases = list(model.coefs_), list(model.intercepts_)
        activations = [_ACTIVATIONS[model.activation]] * (len(weights) - 1) + ["sigmoid"]
    # scikit-learn gives its second class where the last sum is above 0, and its first on a tie.
    is_reversed = problem is not None and _positive_class(model.classes_, problem) == 0
    if is_reversed:
        weights[-1], biases[-1] = -weights[-1], -biases[-1]
    inputs = getattr(model, "feature_names_in_", None)
    if problem is not None and inputs is not None and set(inputs) != set(problem.inputs):
        inputs = None
    return Network.from_layers(
        weights, biases, activations, inputs=inputs, tie="fires" if is_reversed else "silent"
    )


def _positive_class(classes: Any, problem: Problem) -> int:
    """The place among the model's two classes of the one on which the problem fires."""
    words, wanted = [word(each) for each in classes], word(problem.sides[True])
    if wanted in words:
        return words.index(wanted)
    if (labels := Labels.of(classes)).is_yes_no:
        return int(np.argmax(labels.codes == labels.default_positive()))
    raise InputError(
        f"the model's classes are {listed(labels.names)}, and the problem fires on "
        f"{listed(problem.sides[1:])}; fit the model on the problem's labels"
    )
