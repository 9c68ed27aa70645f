"""`inequalities`: a problem's system of inequalities, as sympy relations that print as a table."""

from typing import Any

lazy import sympy

from separability.model.convention import DELTA_HANDOUT, Convention
from separability.model.problems.problem import Problem
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.reports.steps import Inequality, check_ties
from separability.support.errors import InputError
from separability.support.showing import Displayable, report_of

MOST_TERMS = 2**21  # sympy keeps an object for each


class System(list[Any], Displayable):
    """A list of sympy relations, which prints as the handouts write it."""

    problem: Problem
    convention: Convention
    intercept: bool

    def __str__(self) -> str:
        return str(report_of(self))


def inequalities(
    problem: ProblemLike,
    y: Labelling | None = None,
    *,
    convention: Convention = DELTA_HANDOUT,
    intercept: bool = True,
) -> System:
    """Write the system of inequalities that a neuron must satisfy, as sympy relations.

    A row x gives ``w.x > t`` if the neuron should fire on it, and otherwise ``w.x < t``.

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
    list of sympy relations
        One for each row that is not a don't-care, in w1, w2, ... and the threshold t or the bias b.
        The list prints as a table.

    Raises
    ------
    InputError
        If the problem cannot be read, or the system has more than ``2**21`` terms.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> sep.inequalities(X, [0, 1, 1, 0])
    [0 < t, w2 > t, w1 > t, w1 + w2 < t]
    """
    check_ties(convention, intercept)
    problem = as_problem(problem, y)
    if len(problem) * (problem.dimension + 1) > MOST_TERMS:
        raise InputError(
            f"the system would have more than {MOST_TERMS:,} terms, too many for sympy; "
            "solve and explain work without writing it out"
        )
    system = System()
    system.problem, system.convention, system.intercept = problem, convention.on(problem), intercept
    weights = [sympy.Symbol(f"w{j + 1}") for j in range(problem.dimension)]
    offset = sympy.Symbol("b" if convention.bias else "t") if intercept else 0
    relations = {">": sympy.Gt, "≥": sympy.Ge, "<": sympy.Lt, "≤": sympy.Le}
    for row in problem.rows.tolist():
        step = Inequality.of(problem, row, system.convention)
        pairs = zip(step.coefficients, weights, strict=True)
        terms = [
            w if c == 1 else sympy.Rational(c.numerator, c.denominator) * w for c, w in pairs if c
        ]
        both = (sympy.Add(*terms, offset), 0) if convention.bias else (sympy.Add(*terms), offset)
        system.append(relations[step.relation](*both, evaluate=False))
    return system
