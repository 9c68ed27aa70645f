"""A statsmodels model, or its fit, as a design."""

from dataclasses import replace
from typing import Any

import numpy as np

from separability.readers.design import Design, design_of
from separability.support.errors import InputError


def is_model(given: Any) -> bool:
    return any(kind.__module__.startswith("statsmodels.") for kind in type(given).__mro__)


def of_model(given: Any) -> Design:
    """Its matrix has its intercept, if it has one."""
    model = getattr(given, "model", given)
    if "MultinomialModel" in _kinds(model):
        y = [model._ynames_map[code] for code in model.endog.tolist()]
        design = design_of(model.exog, y, False, None, model.exog_names)
    elif _is_binomial(model):
        # All that matters of a row is whether it has a success, and whether it has a failure.
        counts = getattr(model, "freq_weights", 1) * getattr(model, "var_weights", 1)
        counts = counts * getattr(model, "n_trials", 1) > 0
        shares = np.asarray(model.endog)
        wins, losses = (counts & (shares > 0)).astype(int), counts & (shares < 1)
        design = design_of(model.exog, wins, False, wins + losses, model.exog_names)
    else:
        raise InputError(
            f"this {type(model).__name__} is not a regression that separation knows; give a Logit, "
            "a Probit, an MNLogit, or a binomial GLM with a link such as theirs"
        )
    return replace(design, labels=getattr(model.data, "row_labels", None))


def _is_binomial(model: Any) -> bool:
    """The links that derive from Logit are those that map the whole line onto (0, 1)."""
    if "GLM" in _kinds(model) and "GEE" not in _kinds(model):
        return "Binomial" in _kinds(model.family) and "Logit" in _kinds(model.family.link)
    return "BinaryModel" in _kinds(model)


def _kinds(thing: Any) -> set[str]:
    return {kind.__name__ for kind in type(thing).__mro__}
