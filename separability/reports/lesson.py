"""`explain`: the worked example, from the problem to the cross-check."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from separability.analysis.classes import multiclass
from separability.analysis.essential import essential_rows
from separability.analysis.weights import smallest
from separability.learners.agreement import cross_check
from separability.locales import language
from separability.model.budget import Budget
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.model.neuron import Certificate, Neuron, Proof
from separability.model.points import Dataset
from separability.model.progress import announce
from separability.model.sides import scaled
from separability.model.table import Problem, TruthTable
from separability.readers.problems import as_problem
from separability.reports.document import Block, Document, Heading, Paragraph, Strong
from separability.reports.questions import further_sections, question
from separability.reports.report import Report
from separability.reports.sections import contradiction, further, learning, solution, statement
from separability.reports.sections.sliders import sliders_section
from separability.reports.voice import Voice, title_of
from separability.solver.acceptance import BUG
from separability.solver.picking import lowest
from separability.solver.result import Result
from separability.solver.verdict import decide
from separability.solver.working_set import scores

_CHAPTERS, _NEAREST, _LEARNING_STEPS = 8, 4, 2_000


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
    asked = [question(name) for name in ([also] if isinstance(also, str) else also)]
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
        found = multiclass(problem, timeout=timeout)
        title, results = words("classes.title"), found.one_vs_rest
        blocks = list(further.classes_section(say, problem, found))
    else:
        parts = {str(name): as_problem(part) for name, part in problem.items()}
        results = {name: Result(p, decide(p, Budget(timeout))) for name, p in parts.items()}
        title = words("classes.outputs_title")
        blocks = list(further.verdicts_table(say, "column.output", results))
    if len(results) > _CHAPTERS:
        blocks.append(say.paragraph("classes.choose"))
    else:
        for result in results.values():
            blocks.append(Heading(_title(result.problem, lang), 1))
            blocks += _lesson(result.problem, lang, convention, asked, timeout)
    return Report(Document(title, lang, blocks))


def _title(problem: Problem, lang: str) -> str:
    words = language(lang)
    key = "title.table" if isinstance(problem, TruthTable) else "title.points"
    return words(key, subject=title_of(problem, words))


def _lesson(
    problem: Problem,
    lang: str,
    convention: Convention | None,
    asked: list[str],
    timeout: float | None,
) -> Iterator[Block]:
    announce("Writing the report")
    written = convention or DELTA_HANDOUT
    say = Voice(language(lang), written.on(problem.points) if written.bipolar else written)
    budget = Budget(timeout)
    answer, by_z3, minimal = _best_certificate(problem, budget)
    separable, rows = isinstance(answer, Neuron), rows_that_matter(problem, answer)
    verdict = "verdict.yes" if separable else "verdict.no"
    yield Paragraph([Strong(say.language(verdict)), " ", *say(f"{verdict}_because")])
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

    check = cross_check(
        problem, Result(problem, answer), convention=convention, max_steps=_LEARNING_STEPS
    )
    yield from further_sections(
        say,
        problem,
        separable,
        [q for q in asked if not (minimal and q == "minimal-weights")],
        check.mlp,
        timeout,
    )
    yield from sliders_section(say, problem, separable)
    yield from learning.cross_check_section(say, check)


def _best_certificate(problem: Problem, budget: Budget) -> tuple[Certificate, bool, bool]:
    """The certificate to show, whether z3 reached the verdict too, and whether it is minimal."""
    answer, d = decide(problem, budget), problem.dimension
    if isinstance(problem, TruthTable):
        quartet = isinstance(answer, Proof) and len(answer.rows) == 4
        suits_z3 = quartet or d <= (16 if problem.is_full else 12)
        small = d <= (10 if problem.is_full else 5)
    else:
        suits_z3, small = d <= 6 and len(problem) <= 10_000, False
    if suits_z3 and type(decide(problem, budget, "z3")) is not type(answer):
        raise AssertionError(BUG)
    if small and isinstance(answer, Neuron):
        least = smallest(problem, budget)
        return least.neuron, suits_z3, least.proved
    return answer, suits_z3, False


def rows_that_matter(problem: Problem, answer: Certificate) -> list[int]:
    """All of a small problem's rows; else the proof's, or those nearest the boundary."""
    if len(problem) <= statement.ALL_ROWS:
        return list(problem.rows.tolist())
    if isinstance(answer, Proof):
        return sorted(sorted(answer.rows, key=lambda row: -answer.multipliers[row])[:10])
    points = problem.points
    with np.errstate(all="ignore"):
        sums = scores(points.matrix.values, scaled(answer.plane)[:-1])
    nearest = []
    for side, sign in ((points.fires, 1), (~points.fires, -1)):
        rows = np.flatnonzero(side)
        nearest += rows[lowest(np.nan_to_num(sign * sums[rows]), _NEAREST)].tolist()
    return sorted(problem.rows[nearest].tolist())
