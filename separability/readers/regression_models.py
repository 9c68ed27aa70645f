"""The regression that a statsmodels model or fit describes, read without importing that library."""

import re
from typing import Any

import numpy as np

from separability.model.problems.labels import Labels
from separability.readers.responses import Counts, Family, counts_of
from separability.support.errors import InputError


def is_model(given: Any) -> bool:
    """Whether it is an object of statsmodels, found without importing that library."""
    return any(kind.__module__.startswith("statsmodels.") for kind in type(given).__mro__)


def model_of(given: Any) -> Any:
    """The model itself, or that of a fit by plain maximum likelihood."""
    model = getattr(given, "model", given)
    if _is_restricted(given, model):
        raise InputError(
            "this fit is penalised or constrained, so separation does not make its coefficients "
            "infinite; to ask about the plain model, give its matrix and its response"
        )
    return model


def response_of(model: Any, family: Family | None) -> Any:
    """A model's classes or its `Counts`. A `family` that was asked for must be the model's own."""
    is_poisson = _is_poisson(model)
    if family and is_poisson != (family == "poisson"):
        raise InputError(f"this {type(model).__name__} is not a {family} model; leave out family")
    if "MultinomialModel" in _class_names(model):
        classes = tuple(str(name) for _, name in sorted(model._ynames_map.items()))
        return Labels(classes, model.endog) if len(classes) > 2 else model.endog
    if not (is_poisson or _is_binomial(model)):
        raise InputError(
            f"this {type(model).__name__} is not a regression that separation knows; give a Logit, "
            "a Probit, an MNLogit, a binomial GLM with a link such as theirs, a Poisson, "
            "or a Poisson GLM with the log link"
        )
    y = np.asarray(model.endog)
    weights = getattr(model, "freq_weights", 1) * getattr(model, "var_weights", 1)
    is_used = np.broadcast_to(weights * getattr(model, "n_trials", 1) > 0, len(y))
    if not is_used.any():
        raise InputError("no row has a trial, or a weight above 0")
    if is_poisson:
        return Counts("poisson", is_used & counts_of(y, None).has_success, is_used)
    if not ((y >= 0) & (y <= 1)).all():
        raise InputError("a binomial model's response lies from 0 to 1; recode it as 0 and 1")
    return Counts("binomial", is_used & (y > 0), is_used & (y < 1))


def _is_restricted(fit: Any, model: Any) -> bool:
    """Whether a penalty, a prior or constraints keep the fit from the plain maximum likelihood."""
    kinds = " ".join(_class_names(fit) | _class_names(model))
    marked = any(getattr(fit, mark, None) for mark in ("regularized", "constraints"))
    return marked or bool(re.search("Regularized|Penalized|L1|Bayes", kinds))


def _is_binomial(model: Any) -> bool:
    """Whether the model is a binary or binomial regression in which separation can occur.

    The links that derive from Logit are those that map the whole line onto (0, 1).
    """
    return "BinaryModel" in _class_names(model) or _is_glm(model, "Binomial", "Logit")


def _is_poisson(model: Any) -> bool:
    return "Poisson" in _class_names(model) or _is_glm(model, "Poisson", "Log")


def _is_glm(model: Any, family: str, link: str) -> bool:
    """Whether it is a generalised linear model whose family and link derive from these classes."""
    if "GLM" not in _class_names(model) or "GEE" in _class_names(model):
        return False
    return family in _class_names(model.family) and link in _class_names(model.family.link)


def _class_names(thing: Any) -> set[str]:
    """The names of an object's class and of all its base classes."""
    return {kind.__name__ for kind in type(thing).__mro__}
