"""The short reports with which problems, results, traces and networks show themselves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import singledispatch

from separability.analysis.comparison import Comparison
from separability.analysis.fewest_errors import FewestErrors
from separability.analysis.lowest_degree import LowestDegree
from separability.analysis.max_margin import MaxMargin
from separability.analysis.minimal_weights import MinimalWeights
from separability.analysis.multiclass import Multiclass
from separability.analysis.separation import Separation
from separability.analysis.smallest_network import SmallestNetwork
from separability.learners.cross_check import CrossCheck
from separability.learners.rules.backprop import Backprop
from separability.learners.rules.mlp import MLP
from separability.learners.rules.perceptron import Layer
from separability.learners.trace import Trace
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT
from separability.model.neuron import Neuron
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import Symbolic
from separability.model.problems.table import TruthTable
from separability.reports.document import Block, Document, Heading, Paragraph, Strong
from separability.reports.inequalities import System
from separability.reports.questions import QUESTIONS
from separability.reports.report import Report
from separability.reports.sections import contradiction, learning, statement, traces
from separability.reports.sections.backprop import backprop_blocks
from separability.reports.sections.comparison import comparison_blocks
from separability.reports.sections.overview import classes_section
from separability.reports.sections.wide import is_reported_by_name, trade_section, weights_blocks
from separability.reports.titles import description, subject_of
from separability.reports.voice import Voice
from separability.solver.result import Result


@dataclass(frozen=True)
class Detail:
    """How much of a long run to show: `every_step`, and `every_row` that needed no correction."""

    every_step: bool = False
    every_row: bool = False


def as_report(subject: object, lang: str = "en", detail: Detail | None = None) -> Report:
    """Return the short report with which a problem, result or training run displays itself."""
    say = Voice(language(lang), getattr(subject, "convention", DELTA_HANDOUT))
    title, blocks = _titled_blocks(subject, say, detail or Detail())
    return Report(Document(title, lang, list(blocks)))


type Titled = tuple[str, Iterable[Block]]


@singledispatch
def _titled_blocks(subject: object, say: Voice, detail: Detail) -> Titled:
    """Return the title and the blocks of a short report, by the type of its subject."""
    raise TypeError(f"there is no report for a {type(subject).__name__}")


@_titled_blocks.register
def _trace(trace: Trace, say: Voice, detail: Detail) -> Titled:
    words = say.language
    method, subject = words(f"method.{trace.rule}"), subject_of(trace.problem, words)
    most = (
        traces.SHOWN_STEPS_IF_INFEASIBLE
        if trace.proof and not trace.walk.always
        else traces.SHOWN_STEPS
    )
    blocks = traces.trace_blocks(say, trace, None if detail.every_step else most, detail.every_row)
    return words("title.trace", method=method, subject=subject), blocks


@_titled_blocks.register
def _mlp(mlp: MLP, say: Voice, _: Detail) -> Titled:
    return say.language("title.mlp"), learning.mlp_blocks(say, mlp)


@_titled_blocks.register
def _backprop(run: Backprop, say: Voice, detail: Detail) -> Titled:
    return say.language("title.backprop"), backprop_blocks(say, run, detail.every_step)


@_titled_blocks.register
def _cross_check(check: CrossCheck, say: Voice, _: Detail) -> Titled:
    return "", learning.cross_check_section(say, check)


@_titled_blocks.register
def _verdict(result: Result, say: Voice, _: Detail) -> Titled:
    return "", _result(replace(say, intercept=result.intercept), result)


@_titled_blocks.register
def _layer(layer: Layer, say: Voice, detail: Detail) -> Titled:
    reports = (_trace(trace, say, detail) for trace in layer.traces.values())
    return "", [block for title, blocks in reports for block in (Heading(title, 1), *blocks)]


@_titled_blocks.register
def _classes(found: Multiclass, say: Voice, _: Detail) -> Titled:
    return "", classes_section(say, found.data, found)


@_titled_blocks.register
def _comparison(found: Comparison, say: Voice, _: Detail) -> Titled:
    title = say.language("capacity.title", subject=subject_of(found.problem, say.language))
    return title, comparison_blocks(say, found)


def _answers(kind: type, question: str) -> None:
    """Let a further question's result show itself as that question's section of a report."""
    _titled_blocks.register(
        kind, lambda found, say, _: ("", QUESTIONS[question].section(say, found.problem, found))
    )


_answers(FewestErrors, "fewest-errors")
_answers(LowestDegree, "lowest-degree")
_answers(MaxMargin, "max-margin")
_answers(MinimalWeights, "minimal-weights")
_answers(Separation, "separation")
_answers(SmallestNetwork, "smallest-network")


@_titled_blocks.register
def _system(system: System, say: Voice, _: Detail) -> Titled:
    problem, say = system.problem, replace(say, intercept=system.intercept)
    return "", [statement.system_table(say, problem, problem.rows.tolist(), problem.dimension <= 8)]


@_titled_blocks.register
def _rows(problem: TruthTable | Points, say: Voice, _: Detail) -> Titled:
    return "", _problem(say, problem)


@_titled_blocks.register
def _wide(problem: Symbolic, say: Voice, _: Detail) -> Titled:
    return "", [description(problem, say)]


def _problem(say: Voice, problem: Problem) -> Iterator[Block]:
    """Describe a problem and list its rows, or the first few of many."""
    rows = problem.rows[: statement.ALL_ROWS if len(problem) <= statement.ALL_ROWS else 10].tolist()
    yield description(problem, say)
    yield statement.rows_table(say, problem, rows)
    if len(rows) < len(problem):
        yield say.paragraph("problem.more_rows", count=len(problem) - len(rows))


def _result(say: Voice, result: Result) -> Iterator[Block]:
    """State the verdict, and show its certificate: the weights or the infeasible rows."""
    section = "verdict" if result.intercept else "no_bias"
    yield Paragraph(Strong(say.language(f"{section}.{'yes' if result else 'no'}")))
    yield from statement.caveats(say, result.problem)
    if isinstance(answer := result.certificate, Neuron):
        yield from weights_blocks(say, result.problem, answer)
    elif result.intercept and is_reported_by_name(result.problem):
        yield from trade_section(say, result.problem, answer)
    elif answer.is_long:
        rows = say.rows(result.problem, answer.rows)
        yield say.paragraph("proof.clash", "proof.long", count=len(answer.rows), rows=rows)
    else:
        yield from contradiction.proof_section(say, result.problem, answer)
