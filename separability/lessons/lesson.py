"""`explain`: the worked example, from the problem to the cross-check."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from separability.analysis import QUESTIONS
from separability.analysis.minimal_weights import smallest
from separability.analysis.multiclass import (
    against_rest,
    against_rest_section,
    classes_section,
    with_pairs,
)
from separability.analysis.question import Question
from separability.analysis.twins import SamePointTwice
from separability.checker.claims import BUG
from separability.checker.fast import Certificate
from separability.learners.agreement import cross_check
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.model.neuron import Neuron
from separability.model.points import Dataset
from separability.model.problem import Problem
from separability.model.proof import Proof
from separability.readers.given import as_problem
from separability.reports.document import Block, Document, Heading, Paragraph, Strong
from separability.reports.report import Report
from separability.reports.sections import contradiction, learning, solution, statement
from separability.reports.sections.overview import verdicts_table
from separability.reports.sections.sliders import sliders_section
from separability.reports.titles import title_of
from separability.reports.voice import Voice
from separability.solver.essential_rows import essential_rows
from separability.solver.nearest import nearest_rows
from separability.solver.result import Result
from separability.solver.verdict import decide
from separability.support.budget import Budget
from separability.support.errors import Undecided
from separability.support.progress import announce

_CHAPTERS, _NEAREST, _LEARNING_STEPS = 8, 4, 2_000
_LEARNED_ROWS = 2**18  # past this, the learners' passes would take most of the time
_Z3_ROWS, _Z3_BITS = 2_000, 120  # the bits are those of a whole row


def explain(
    problem: Any,
    lang: str = "en",
    convention: Convention | None = None,
    also: Iterable[str] = (),
    timeout: float | None = None,
) -> Report:
    """A worked example, to print, to show in Jupyter, or to save in any format.

    The problem may also be a Dataset of several classes, or the dict that `read` returns. `also`
    names further questions, such as "fewest-errors", which small problems get unasked.

    >>> "0 > 0" in str(explain("xor"))
    True
    """
    words = language(lang)
    names = [also] if isinstance(also, str) else also
    asked = [QUESTIONS[str(name).replace("_", "-")] for name in names]
    if isinstance(problem, os.PathLike):
        from separability.readers.files import read_file

        problem = read_file(problem).subject()
    if isinstance(problem, Dataset) and len(problem.classes) <= 2:
        problem = problem.against_rest()
    if not isinstance(problem, Dataset | Mapping):
        problem = problem.problem if isinstance(problem, Result) else as_problem(problem)
        blocks = list(_lesson(problem, lang, convention, asked, timeout))
        return Report(Document(_title(problem, lang), lang, blocks))

    say = Voice(words, convention or DELTA_HANDOUT)
    if isinstance(problem, Dataset):
        title, results = words("classes.title"), against_rest(problem, Budget(timeout))
        blocks = list(_classes(say, problem, results, timeout))
    else:
        parts = {str(name): as_problem(part) for name, part in problem.items()}
        results = {name: Result(p, decide(p, Budget(timeout))) for name, p in parts.items()}
        title = words("classes.outputs_title")
        blocks = list(verdicts_table(say, "column.output", results))
    blocks[:0] = statement.caveats(say, next(iter(results.values())).problem, loss_only=True)
    if len(results) > _CHAPTERS:
        blocks.append(say.paragraph("classes.choose"))
    else:
        for result in results.values():
            blocks.append(Heading(_title(result.problem, lang), 1))
            blocks += _lesson(result.problem, lang, convention, asked, timeout)
    return Report(Document(title, lang, blocks))


def _classes(
    say: Voice, data: Dataset, rest: dict[str, Result], timeout: float | None
) -> Iterator[Block]:
    try:
        yield from classes_section(say, data, with_pairs(data, rest, Budget.unasked(timeout)))
    except Undecided:
        yield from against_rest_section(say, rest)
        yield say.paragraph("classes.unasked")


def _title(problem: Problem, lang: str) -> str:
    words = language(lang)
    return words(f"title.{problem.kind}", subject=title_of(problem, words))


def _lesson(
    problem: Problem,
    lang: str,
    convention: Convention | None,
    asked: list[Question[Any]],
    timeout: float | None,
) -> Iterator[Block]:
    announce("Writing the report")
    written = convention or DELTA_HANDOUT
    say = Voice(language(lang), written.on(problem))
    answer = decide(problem, Budget(timeout))
    by_z3 = _confirmed_by_z3(problem, answer, Budget.unasked(timeout))
    answer, minimal = _smallest_if_quick(problem, answer, Budget.unasked(timeout))
    separable, rows = isinstance(answer, Neuron), rows_that_matter(problem, answer)
    verdict = "verdict.yes" if separable else "verdict.no"
    yield Paragraph([Strong(say.language(verdict)), " ", *say(f"{verdict}_because")])
    yield from statement.caveats(say, problem)
    yield from statement.problem_section(say, problem, rows)
    yield from statement.system_section(say, problem, rows)
    yield say.paragraph(f"system.{'z3' if by_z3 else 'exact'}_{'sat' if separable else 'unsat'}")
    if isinstance(answer, Neuron):
        few = len(problem) <= 256 and problem.dimension <= 8
        yield from solution.conditions_section(
            say, problem, essential_rows(problem) if few else None
        )
        yield from solution.neuron_section(say, problem, answer, rows, minimal)
    else:
        yield from contradiction.proof_section(say, problem, answer)
        yield from contradiction.meaning_section(say, problem, answer)

    result = Result(problem, answer)
    for question in QUESTIONS.values():
        if not (minimal and question is QUESTIONS["minimal-weights"]):  # it has just been answered
            yield from _further(say, result, question, question in asked, timeout)
    yield from sliders_section(say, problem, separable)
    if len(problem) <= _LEARNED_ROWS:
        check = cross_check(problem, result, convention=convention, max_steps=_LEARNING_STEPS)
        yield from learning.cross_check_section(say, check)


def _further(
    say: Voice, result: Result, question: Question[Any], asked: bool, timeout: float | None
) -> Iterator[Block]:
    if question.needs_neuron and not result:
        return
    if question.geometric:
        say, result = say.on_fed, result.fed(say.convention)
    try:
        if asked:
            found = question.ask(result.problem, timeout)
        else:
            found = question.unasked(result, Budget.unasked(timeout))
    except Undecided:
        name = next(name for name in QUESTIONS if QUESTIONS[name] is question)
        yield from [say.paragraph("verdict.undecided", name=name)] * asked
    except SamePointTwice:
        yield say.paragraph("network.impossible")
    else:
        yield from question.section(say, result.problem, found) if found else ()


def _confirmed_by_z3(problem: Problem, answer: Certificate, budget: Budget) -> bool:
    """z3 is asked where it is quick. It slows down with the digits of the numbers."""
    d = problem.dimension
    if problem.levels:
        quartet = isinstance(answer, Proof) and len(answer.rows) == 4
        suits_z3 = quartet or d <= (16 if problem.is_full else 12)
    else:
        rows = problem.points.matrix.integer_rows(problem.rows[:_Z3_ROWS]) if d <= 6 else []
        bits = max((abs(value).bit_length() for row in rows for value in row), default=0)
        suits_z3 = d <= 6 and len(problem) <= _Z3_ROWS and bits * d <= _Z3_BITS
    try:
        if suits_z3 and type(decide(problem, budget, "z3")) is not type(answer):
            raise AssertionError(BUG)
    except Undecided:
        return False
    return suits_z3


def _smallest_if_quick(
    problem: Problem, answer: Certificate, budget: Budget
) -> tuple[Certificate, bool]:
    """The certificate to show, and whether its weights are proved minimal."""
    small = problem.levels and problem.dimension <= (10 if problem.is_full else 5)
    if not (small and isinstance(answer, Neuron)):
        return answer, False
    least = smallest(problem, budget)
    return least.neuron, least.proved


def rows_that_matter(problem: Problem, answer: Certificate) -> list[int]:
    """All of a small problem's rows; else the proof's, or those nearest the boundary."""
    if len(problem) <= statement.ALL_ROWS:
        return list(problem.rows.tolist())
    if isinstance(answer, Proof):
        return sorted(sorted(answer.rows, key=lambda row: -answer.multipliers[row])[:10])
    return nearest_rows(problem, answer, _NEAREST)
