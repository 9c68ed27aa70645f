"""Every public function and class has a docstring in the numpydoc form."""

import inspect

import pytest
from numpydoc.validate import validate

import separability as sep

# A docstring here starts on its first line, and needs no "See Also" or extended summary.
WAIVED = {"GL01", "GL02", "SA01", "ES01", "SS05"}
WAIVED_FOR_MEMBERS = {"EX01"}


def members(name):
    """The public methods that the package itself gives a class."""
    kind = getattr(sep, name)
    ours = [base for base in getattr(kind, "__mro__", ()) if base.__module__.startswith("separ")]
    return sorted(
        key
        for base in ours
        for key in vars(base)
        if not key.startswith("_") and inspect.isroutine(getattr(kind, key, None))
        if callable(getattr(kind, key))
    )


def faults(name, waived):
    errors = validate(f"separability.{name}")["errors"]
    return [f"{name}: {code} {message}" for code, message in errors if code not in waived]


@pytest.mark.parametrize("name", [name for name in sep.__all__ if name != "ProblemLike"])
def test_the_numpydoc_form(name):
    found = faults(name, WAIVED)
    for member in members(name):
        found += faults(f"{name}.{member}", WAIVED | WAIVED_FOR_MEMBERS)
    assert not found
