"""Whatever a caller may give as a problem."""

import os
import re
from typing import Any

from separability.model.points import Points
from separability.model.problem import Problem
from separability.model.table import TruthTable
from separability.readers.typed.forms import typed_table
from separability.support.errors import InputError, listed, quoted

_KINDS = TruthTable | Points
LOOKS_LIKE_A_PATH = re.compile(r"[^\[\]]*\.[A-Za-z]\w{1,6}|[^\[\]]*[/\\].*")


def as_problem(given: Any, y: Any = None) -> Problem:
    """From typed text, a sympy expression, a `Path`, or rows and their labels."""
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
        from separability.readers.files import read_file

        return only(read_file(given).questions(), "read(path)[name]")
    if hasattr(given, "free_symbols"):
        return TruthTable.from_expression(given)
    if hasattr(given, "columns"):
        raise InputError("a data frame needs its labels, as in solve(X, y) or Points(X, y)")
    if isinstance(given, list) or hasattr(given, "__array__"):
        return TruthTable(given)
    raise InputError(
        f"a {type(given).__name__} is not a problem; give a TruthTable, Points(X, y), "
        "a text such as 'xor', or a Path"
    )


def only(problems: dict[str, Problem], how: str) -> Problem:
    if len(problems) > 1:
        raise InputError(
            f"the file has {len(problems)} outputs or classes ({listed(list(problems))}); "
            f"choose one with {how}"
        )
    return next(iter(problems.values()))
