"""The problem and its inequalities."""

from collections.abc import Iterator

from separability.model.names import numbered
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import Bipolar
from separability.reports import formulas as f
from separability.reports.document import Block, Inline, Table, Text, inlines
from separability.reports.steps import Inequality
from separability.reports.titles import description
from separability.reports.voice import Voice

ALL_ROWS = 32  # up to this many rows, a report lists them all
_COLUMNS = 8  # inputs that fit across the page


def caveats(say: Voice, problem: Problem, loss_only: bool = False) -> Iterator[Block]:
    """Say how the problem differs from its file: rows left out, outputs inverted, or rounding."""
    found = problem.caveats
    if found.left_out:
        sizes = {"kept": found.rows - found.left_out, "total": found.rows, "count": found.left_out}
        yield say.paragraph("verdict.left_out", names=say.listing(found.columns, 4), **sizes)
    if found.inverted and not loss_only:
        yield say.paragraph("verdict.inverted")
    if found.digits:
        yield say.paragraph("verdict.rounded", count=found.digits)


def problem_section(say: Voice, problem: Problem, rows: list[int]) -> Iterator[Block]:
    """State the problem: its description, the given `rows`, and when a neuron fires."""
    yield say.heading("problem.heading")
    yield say.paragraph(inlines(description(problem, say).text), input_legend(say, problem))
    if problem.dimension <= _COLUMNS:
        if len(rows) < len(problem):
            yield say.paragraph("problem.some", shown=len(rows), count=len(problem) - len(rows))
        yield rows_table(say, problem, rows)
    yield say.paragraph(
        say.rule(problem), "convention.bipolar" if isinstance(problem, Bipolar) else None
    )


def input_legend(say: Voice, problem: Problem) -> list[Inline] | None:
    """Say which input each of x1, x2, ... stands for; None if those are their names."""
    if problem.inputs == numbered(problem.dimension):
        return None
    symbols = f.weights(problem.dimension, "x")
    pairs = [
        say("problem.is", symbol=x, name=name)
        for x, name, usual in zip(symbols, problem.inputs, numbered(len(symbols)), strict=True)
        if name != usual
    ]
    return say("problem.names", names=say.listing(pairs))


def rows_table(say: Voice, problem: Problem, rows: list[int]) -> Table:
    """Tabulate the inputs and output of these rows. A small truth table keeps its don't-cares."""
    table = problem.is_boolean
    if (
        table
        and problem.levels == (0, 1)
        and len(rows) == len(problem)
        and 2**problem.dimension <= ALL_ROWS
    ):
        rows = list(range(2**problem.dimension))
    columns = min(problem.dimension, _COLUMNS if not table else 12)
    more = [f.mark("⋯")] * (columns < problem.dimension)
    short = sum(map(len, problem.inputs[:columns])) <= 64
    names = [f.name(n) for n in (problem.inputs if short else numbered(columns))[:columns]]
    header: list[Text] = [*[say.row_heading(problem)] * (not table), *names, *more]
    cells: list[list[Text]] = []
    for row in rows:
        fires = problem.label(row)
        values = [f.number(value, 8) for value in problem.point(row)[:columns]]
        output = "x" if fires is None else say.side(problem, fires)
        cells.append([*[problem.row_name(row)] * (not table), *values, *more, output])
    return Table([*header, say.output_heading(problem)], cells, "cr"[not table] * len(header) + "c")


def system_section(say: Voice, problem: Problem, rows: list[int]) -> Iterator[Block]:
    """Present the system of inequalities, showing those of the given `rows`."""
    yield say.heading("system.heading")
    left_out = len(problem) - len(rows)
    some = say("system.some", shown=len(rows), count=left_out) if left_out else None
    yield say.paragraph("system.each", some, count=len(problem))
    if rows:
        yield system_table(
            say, problem, rows, expand=problem.dimension <= 5 and _fits_both_forms(problem, rows)
        )


def system_table(say: Voice, problem: Problem, rows: list[int], expand: bool) -> Table:
    """Tabulate each row's inequality. With `expand`, the form with every term comes first."""
    header = [say.row_heading(problem), say.output_heading(problem)]
    header += (
        [say("column.expanded"), say("column.simplified")] if expand else [say("column.inequality")]
    )
    cells: list[list[Text]] = []
    for row in rows:
        inequality = Inequality.of(problem, row, say.convention)
        forms = [*[say.expanded(inequality)] * expand, say.simplified(inequality)]
        cells.append([problem.row_name(row), say.side(problem, bool(problem.label(row))), *forms])
    return Table(header, cells, "cc" + "r" * (1 + expand))


def _fits_both_forms(problem: Problem, rows: list[int]) -> bool:
    """Whether a table has room for the expanded and the simplified inequalities side by side."""
    lengths = (sum(len(str(value)) for value in problem.point(row)) for row in rows)
    return problem.is_boolean or (problem.dimension <= 3 and max(lengths) <= 12)
