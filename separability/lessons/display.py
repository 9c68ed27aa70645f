"""The short reports with which problems, results, traces and networks show themselves."""

from collections.abc import Iterator

from separability.learners.agreement import CrossCheck
from separability.learners.rules.mlp import MLP
from separability.learners.trace import Trace
from separability.lessons.system import System
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT
from separability.model.neuron import Neuron
from separability.model.points import Points
from separability.model.table import Problem, TruthTable
from separability.reports.document import Block, Document, Paragraph, Strong
from separability.reports.report import Report
from separability.reports.sections import contradiction, learning, solution, statement
from separability.reports.voice import Voice, title_of
from separability.solver.result import Result


def as_report(subject: object, lang: str = "en", every_step: bool = False) -> Report:
    words = language(lang)
    say, title = Voice(words, getattr(subject, "convention", DELTA_HANDOUT)), ""
    blocks: Iterator[Block]
    if isinstance(subject, Trace):
        title = words(
            "title.trace",
            method=words(f"method.{subject.rule}"),
            subject=title_of(subject.problem, words),
        )
        most = learning.SHOWN_IN_VAIN if subject.proof else learning.SHOWN_STEPS
        blocks = learning.trace_blocks(say, subject, None if every_step else most)
    elif isinstance(subject, MLP):
        title, blocks = words("title.mlp"), learning.mlp_blocks(say, subject)
    elif isinstance(subject, CrossCheck):
        blocks = learning.cross_check_section(say, subject)
    elif isinstance(subject, Result):
        blocks = _result(say, subject)
    elif isinstance(subject, System):
        rows = subject.problem.rows.tolist()
        blocks = iter(
            [statement.system_table(say, subject.problem, rows, subject.problem.dimension <= 8)]
        )
    elif isinstance(subject, TruthTable | Points):
        blocks = _problem(say, subject)
    else:
        raise TypeError(f"there is no report for a {type(subject).__name__}")
    return Report(Document(title, lang, list(blocks)))


def _problem(say: Voice, problem: Problem) -> Iterator[Block]:
    rows = problem.rows[: statement.ALL_ROWS if len(problem) <= statement.ALL_ROWS else 10].tolist()
    yield say.paragraph(statement.describe(say, problem))
    yield statement.rows_table(say, problem, rows)
    if len(rows) < len(problem):
        yield say.paragraph("problem.more_rows", count=len(problem) - len(rows))


def _result(say: Voice, result: Result) -> Iterator[Block]:
    yield Paragraph(Strong(say.language("verdict.yes" if result else "verdict.no")))
    yield from statement.caveats(say, result.problem)
    if isinstance(answer := result.certificate, Neuron):
        yield from solution.values_tables(say, result.problem, {"column.integers": answer})
    else:
        yield from contradiction.proof_section(say, result.problem, answer)
