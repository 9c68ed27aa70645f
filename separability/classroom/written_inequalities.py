"""A student's inequality for a row. Any form that says the same is right."""

import re
from fractions import Fraction

from separability.arithmetic.numbers import Number, absolute
from separability.classroom.kinds.answers import Line, Unreadable
from separability.model.names import SUBSCRIPTS
from separability.model.nonlinear.unit import Unit
from separability.model.problems.problem import Problem
from separability.reports.steps import Inequality
from separability.reports.voice import Voice
from separability.support.errors import InputError

_RELATION = re.compile(r"(>=|<=|=>|=<|[<>≥≤])")


def is_rows_inequality(say: Voice, problem: Problem, row: int, line: Line) -> bool:
    """Both are brought to the form terms > 0, and compared up to a positive factor."""
    symbols = [*(f"w{j + 1}" for j in range(problem.dimension)), "t", "b"]
    try:
        left, relation, right = _RELATION.split(_spelt_out(line.cells["inequality"]))
        written = Unit.parse(f"y = ({left}) - ({right})")
    except KeyError, ValueError, InputError:
        raise Unreadable.cell(say, line, "inequality") from None
    if not written.weights.keys() <= set(symbols) or written.vetoes:
        raise Unreadable.cell(say, line, "inequality")
    *weights, t, b = (written.weights.get(symbol, 0) for symbol in symbols)
    true = Inequality.of(problem, row, say.convention)
    given = _normal([*weights, b - t, written.bias], relation)
    return given == _normal([*true.coefficients, 1, 0], true.relation)


def _spelt_out(text: str) -> str:
    """`w2(1)` and `w2.1` are products."""
    text = re.sub(r"(?<=w\d)\.", "*", text.lower().translate(SUBSCRIPTS).replace("_", ""))
    return re.sub(r"(?<=[\dtb)])\s*\(", "*(", text.replace("θ", "t").replace(",", "."))


def _normal(terms: list[Number], relation: str) -> tuple[list[Fraction], bool]:
    factor = (1 if {">", "≥"} & set(relation) else -1) * (max(map(absolute, terms)) or 1)
    return [Fraction(term) / factor for term in terms], relation in ("<", ">")
