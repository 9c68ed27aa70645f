"""Conversion of whatever a caller passes into a problem or a network."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from separability.model.convention import Tie
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import Symbolic
from separability.model.problems.table import TruthTable
from separability.readers.typed.forms import from_expression, typed_table
from separability.support import limits
from separability.support.errors import InputError, listed, quoted
lazy from separability.model.nonlinear.features import lifted
lazy from separability.readers.files import read_file
lazy from separability.readers.source import decode, read_bytes

_KINDS = TruthTable | Points | Symbolic
LOOKS_LIKE_A_PATH = re.compile(r"[^\[\]]*\.[A-Za-z]\w{1,6}|(?!\{)[^\[\]]*[/\\].*")


def as_problem(given: Any, y: Any = None) -> Problem:
    """Make a problem of typed text, a sympy expression, a `Path`, outputs, or rows and labels."""
    if y is not None:
        if isinstance(given, _KINDS | str | os.PathLike):
            raise InputError("the second argument is for labels; give engine= and timeout= by name")
        return Points(given, y)
    if isinstance(given, _KINDS):
        return given
    if isinstance(given, str):
        if ("." in given or "/" in given) and LOOKS_LIKE_A_PATH.fullmatch(given):
            raise InputError(f"{quoted(given)} looks like a file; give it as a Path, or use read()")
        return typed_table(given)
    if isinstance(given, os.PathLike):
        return only_problem(as_problems(given), "read(path)[name]")
    if hasattr(given, "free_symbols"):
        return from_expression(given)
    if hasattr(given, "columns"):
        raise InputError("a data frame needs its labels, as in solve(X, y) or Points(X, y)")
    if isinstance(given, list) or hasattr(given, "__array__"):
        return TruthTable(given)
    raise InputError(
        f"a {type(given).__name__} is not a problem; give a TruthTable, Points(X, y), "
        "a text such as 'xor', or a Path"
    )


def as_problems(given: Any) -> dict[str, Problem]:
    """Make named problems of a file or a dict. Anything else gives one problem."""
    if isinstance(given, os.PathLike):
        return read_file(given).questions()
    if isinstance(given, Mapping) and given:
        return {str(name): as_problem(each) for name, each in given.items()}
    problem = as_problem(given)
    return {problem.name: problem}


def as_network(given: Any, tie: Tie = "wrong") -> Network:
    """Make a network of a neuron, a text or a `Path`. Text is read under the `tie` rule."""
    if isinstance(given, os.PathLike):
        given = decode(read_bytes(Path(given)))
    if isinstance(given, Neuron):
        return Network((), given)
    return given if isinstance(given, Network) else Network.parse(given, tie)


def lift(
    problem: Any, features: str | Iterable[str], digits: int = limits.FEATURE_DIGITS
) -> Points:
    """The problem in new features, such as "x1, x2, x1*x2". They are parsed, never run.

    Sums, products, quotients, powers, `abs` and `relu` stay exact. A value of `gauss`, `exp`,
    `log`, `sqrt`, `sin`, `cos`, `tanh` or `sigmoid` is rounded to so many `digits`.

    >>> lift("xor", "x1, x2, x1*x2").point(3)
    (1, 1, 1)
    """
    return lifted(as_problem(problem), features, digits)


def only_problem(problems: dict[str, Problem], how: str) -> Problem:
    """The only problem of a file. If it has several, the error says `how` to choose one."""
    if len(problems) > 1:
        raise InputError(
            f"the file has {len(problems)} outputs or classes ({listed(list(problems))}); "
            f"choose one with {how}"
        )
    return next(iter(problems.values()))
