"""The system of inequalities in SMT-LIB, which z3 and any other such solver can run."""

from pathlib import Path

from separability.arithmetic.numbers import Number, absolute, show
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.model.problems.problem import Problem
from separability.readers.given import Labelling, ProblemLike
from separability.readers.source import read_bytes
from separability.reports.steps import Inequality, check_ties
from separability.solver.result import Result
from separability.solver.verdict import solve
from separability.support.errors import InputError
from separability.support.printing import printable
from separability.support.saving import FileKind

MOST_TERMS = 2**24
BANNER = "; Can one neuron compute this?"
_RELATIONS = {">": ">", "≥": ">=", "<": "<", "≤": "<="}


def smt2(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    convention: Convention = DELTA_HANDOUT,
    intercept: bool = True,
) -> str:
    """Write the system of inequalities as an SMT-LIB script, for z3 or another SMT solver.

    The problem is solved first, so that the script asks for a model if it is separable, and
    otherwise for an unsatisfiable core.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    convention : Convention, default DELTA_HANDOUT
        How the neuron is written. The default has a threshold and strict inequalities.
    intercept : bool, default True
        Whether the neuron has a bias. Without one its threshold is 0, so its hyperplane passes
        through the origin.

    Returns
    -------
    str
        A script in the logic QF_LRA, with a named assertion for each row.

    Raises
    ------
    InputError
        If the problem cannot be read, or the system has more than ``2**24`` terms.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> "(get-unsat-core)" in sep.smt2(X, [0, 1, 1, 0])
    True
    >>> "(assert (! (> (+ w1 w2) t) :named row_11))" in sep.smt2("or")
    True
    """
    check_ties(convention, intercept)
    # Only with no bias does the verdict depend on how the inputs are coded.
    result = solve(problem, y, bipolar=convention.bipolar and not intercept, intercept=intercept)
    return script(result, convention.on(result.problem) if intercept else convention.fed)


def script(result: Result, convention: Convention) -> str:
    """Return a solved problem's script, which asks for a model or else for an unsat core."""
    problem, intercept = result.problem, result.intercept
    if len(problem) * (problem.dimension + 1) > MOST_TERMS:
        raise InputError(f"the system has more than {MOST_TERMS:,} terms, too many to write out")
    names = unknowns(problem, convention, intercept)
    lines = [
        f"{BANNER} {printable(problem.name + str(problem.caveats))}".rstrip(),
        *(
            f"; {w} weighs {printable(name)}"
            for w, name in zip(names, problem.inputs, strict=False)
        ),
        *([] if intercept else ["; The neuron has no bias."]),
        "(set-option :produce-models true)",
        "(set-option :produce-unsat-cores true)",
        "(set-logic QF_LRA)",
        *(f"(declare-const {name} Real)" for name in names),
        *(
            f"(assert (! {assertion} :named {name}))"
            for name, assertion in assertions(problem, convention, intercept).items()
        ),
        "(check-sat)",
        "(get-model)" if result else "(get-unsat-core)",
    ]
    return "\n".join(lines) + "\n"


def unknowns(problem: Problem, convention: Convention, intercept: bool) -> list[str]:
    """Return the variables' names: w1, w2, ..., and then t or b if there is an `intercept`."""
    weights = [f"w{j + 1}" for j in range(problem.dimension)]
    return [*weights, "b" if convention.bias else "t"] if intercept else weights


def assertions(problem: Problem, convention: Convention, intercept: bool) -> dict[str, str]:
    """Return each row's inequality as an SMT-LIB term, by a name made from the row's."""
    names = unknowns(problem, convention, intercept)
    *weights, offset = names if intercept else [*names, "0"]
    adds_bias = intercept and convention.bias
    found = {}
    for row in problem.rows.tolist():
        step = Inequality.of(problem, row, convention)
        pairs = zip(step.coefficients, weights, strict=True)
        terms = [w if c == 1 else f"(* {_number(c)} {w})" for c, w in pairs if c]
        left, right = ([*terms, offset], "0") if adds_bias else (terms or ["0"], offset)
        total = left[0] if len(left) == 1 else f"(+ {' '.join(left)})"
        name = f"{problem.noun}_{problem.row_name(row).strip('()')}"
        name += f"_{row}" * (name in found)  # a PLA's line may give several rows
        found[name] = f"({_RELATIONS[step.relation]} {total} {right})"
    return found


def _number(value: Number) -> str:
    """Write a rational number as an SMT-LIB term, such as `(- (/ 1 2))`."""
    text = show(absolute(value))
    text = f"(/ {text.replace('/', ' ')})" if "/" in text else text
    return f"(- {text})" if value < 0 else text


def _is_script(path: Path) -> bool:
    """Whether an existing file is empty or looks like SMT-LIB, and so may be overwritten."""
    start = read_bytes(path)[:4096]
    return not start.strip() or b"(set-" in start or start.startswith(b";")


SCRIPT = FileKind("an SMT-LIB file", _is_script)
