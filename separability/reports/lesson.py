"""The parts of a lesson, by name. A teacher may pick them and put them in any order."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from separability.analysis.conflicts import SamePointTwice
from separability.analysis.critical_rows import essential_rows, nearest_rows
from separability.analysis.minimal_weights import smallest
from separability.checker.claims import BUG
from separability.checker.fast import Certificate
from separability.learners.cross_check import cross_check
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.model.neuron import Neuron
from separability.model.nonlinear.features import bent
from separability.model.problems.problem import Problem, is_separable_by_chance
from separability.model.problems.recoded import Lifted
from separability.model.proof import Proof
from separability.reports import embedding
from separability.reports.document import Block, Paragraph, Playground, Strong
from separability.reports.questions import QUESTIONS
from separability.reports.scales import Scale
from separability.reports.sections import contradiction, learning, solution, statement, z3
from separability.reports.sections.features import features_section
from separability.reports.sections.regression import chance_sentence
from separability.reports.sections.wide import is_told_by_names, trade_section, weights_section
from separability.reports.titles import described
from separability.reports.voice import Voice
from separability.solver.acceptance import checked
from separability.solver.result import Result
from separability.solver.verdict import decide
from separability.support.budget import Budget
from separability.support.errors import Undecided

_NEAREST, _LEARNING_STEPS = 4, 2_000
_LEARNED_ROWS = 2**18  # past this, the learners' passes would take most of the time
_Z3_ROWS, _Z3_BITS = 2_000, 120  # the bits are those of a whole row


def sliders_section(say: Voice, result: Result) -> Iterator[Block]:
    if result.problem.dimension not in (2, 3) or not len(result.problem):
        return
    heading = say.heading("play.heading")
    if len(result.problem) > embedding.MOST_ROWS:
        yield Playground(heading, say.paragraph("play.too_many", count=embedding.MOST_ROWS))
        return
    fed = result.fed(say.convention)
    scale = Scale.reaching(fed.problem.points, fed.problem.is_boolean, fed.neuron)
    typing = fed.neuron and not scale.snapped(fed.neuron)
    introduction = say.paragraph(
        "play.move_line" if fed.problem.dimension == 2 else "play.move_plane",
        "play.possible" if result else "play.impossible",
        "play.type" if typing else None,
    )
    problem = embedding.bench(say, fed.problem, scale)
    yield Playground(heading, introduction, problem, embedding.page_settings(say))


@dataclass(frozen=True)
class Lesson:
    """What its parts share. `convention` is the caller's, if there was one."""

    say: Voice
    result: Result
    is_minimal: bool
    convention: Convention | None
    timeout: float | None

    @classmethod
    def of(
        cls, problem: Problem, lang: str, convention: Convention | None, timeout: float | None
    ) -> Lesson:
        say = Voice(language(lang), (convention or DELTA_HANDOUT).on(problem))
        answer = decide(problem, Budget(timeout))
        answer, minimal = _smallest_if_quick(problem, answer, Budget.unasked(timeout))
        if isinstance(problem, Lifted) and isinstance(answer, Neuron):
            answer = checked(problem, bent(problem, answer))
        return cls(say, Result(problem, answer), minimal, convention, timeout)

    @property
    def problem(self) -> Problem:
        return self.result.problem

    @cached_property
    def rows(self) -> list[int]:
        return rows_that_matter(self.problem, self.result.certificate)


def _verdict(lesson: Lesson) -> Iterator[Block]:
    say, section = lesson.say, "vote" if lesson.problem.kind == "vote" else "verdict"
    key = f"{section}.{'yes' if lesson.result else 'no'}"
    yield Paragraph([Strong(say.language(key)), " ", *say(f"{key}_because")])
    problem = lesson.problem
    is_sample = not (problem.original if isinstance(problem, Lifted) else problem).is_full
    if (
        lesson.result
        and is_sample
        and not is_told_by_names(problem)
        and is_separable_by_chance(problem)
    ):
        yield say.paragraph(chance_sentence(say, problem, "chance.warning"))


def _problem(lesson: Lesson) -> Iterator[Block]:
    return statement.problem_section(lesson.say, lesson.problem, lesson.rows)


def _features(lesson: Lesson) -> Iterator[Block]:
    if isinstance(lesson.problem, Lifted):
        say = Voice(lesson.say.language, lesson.say.convention.fed)
        yield from features_section(say, lesson.problem, lesson.result.certificate)


def _inequalities(lesson: Lesson) -> Iterator[Block]:
    return statement.system_section(lesson.say, lesson.problem, lesson.rows)


def _z3(lesson: Lesson) -> Iterator[Block]:
    say, problem, budget = lesson.say, lesson.problem, Budget.unasked(lesson.timeout)
    if len(problem) <= statement.ALL_ROWS and _suits_z3(problem, lesson.result.certificate):
        with suppress(Undecided):
            yield from z3.own_answer(say, problem, lesson.result.separable, budget)
            return
    by_z3 = _confirmed_by_z3(problem, lesson.result.certificate, budget)
    yield say.paragraph(
        f"system.{'z3' if by_z3 else 'exact'}_{'sat' if lesson.result else 'unsat'}"
    )


def _solutions(lesson: Lesson) -> Iterator[Block]:
    if lesson.result:
        few = len(problem := lesson.problem) <= 256 and problem.dimension <= 8
        essential = essential_rows(problem) if few else None
        yield from solution.conditions_section(lesson.say, problem, essential)


def _neuron(lesson: Lesson) -> Iterator[Block]:
    if neuron := lesson.result.neuron:
        rows, minimal = lesson.rows, lesson.is_minimal
        yield from solution.neuron_section(lesson.say, lesson.problem, neuron, rows, minimal)


def _proof(lesson: Lesson) -> Iterator[Block]:
    if proof := lesson.result.proof:
        yield from contradiction.proof_section(lesson.say, lesson.problem, proof)


def _meaning(lesson: Lesson) -> Iterator[Block]:
    if proof := lesson.result.proof:
        yield from contradiction.meaning_section(lesson.say, lesson.problem, proof)


def _sliders(lesson: Lesson) -> Iterator[Block]:
    return sliders_section(lesson.say, lesson.result)


def _check(lesson: Lesson) -> Iterator[Block]:
    if len(lesson.problem) <= _LEARNED_ROWS:
        settings: dict[str, Any] = {"convention": lesson.convention, "max_steps": _LEARNING_STEPS}
        check = cross_check(lesson.problem, lesson.result, **settings)
        yield from learning.cross_check_section(lesson.say, check)


def further(lesson: Lesson, name: str, asked: bool) -> Iterator[Block]:
    say, result, question = lesson.say, lesson.result, QUESTIONS[name]
    if question.needs_neuron and not result:
        return
    if question.geometric:
        say, result = say.on_fed, result.fed(say.convention)
    try:
        if asked:
            found = question.ask(result.problem, lesson.timeout)
        else:
            found = question.unasked(result, Budget.unasked(lesson.timeout))
    except Undecided:
        yield from [say.paragraph("verdict.undecided", name=name)] * asked
    except SamePointTwice:
        yield say.paragraph("network.impossible")
    else:
        yield from question.section(say, result.problem, found) if found else ()


PARTS: dict[str, Callable[[Lesson], Iterator[Block]]] = {
    "verdict": _verdict,
    "features": _features,
    "problem": _problem,
    "inequalities": _inequalities,
    "z3": _z3,
    "solutions": _solutions,
    "neuron": _neuron,
    "proof": _proof,
    "meaning": _meaning,
    "sliders": _sliders,
    "check": _check,
}


def _named_problem(lesson: Lesson) -> Iterator[Block]:
    yield lesson.say.heading("problem.heading")
    yield described(lesson.problem, lesson.say)


def _named_weights(lesson: Lesson) -> Iterator[Block]:
    if neuron := lesson.result.neuron:
        yield from weights_section(lesson.say, lesson.problem, neuron, lesson.is_minimal)


def _trade(lesson: Lesson) -> Iterator[Block]:
    if proof := lesson.result.proof:
        yield from trade_section(lesson.say, lesson.problem, proof)


# All that a voting rule, or a function too wide to list, gets unasked.
NAMED_PARTS = {
    "verdict": _verdict,
    "problem": _named_problem,
    "neuron": _named_weights,
    "proof": _trade,
}


def _suits_z3(problem: Problem, answer: Certificate) -> bool:
    """z3 is asked where it is quick. It slows down with the digits of the numbers."""
    d = problem.dimension
    if problem.is_boolean:
        quartet = isinstance(answer, Proof) and len(answer.rows) == 4
        return quartet or d <= (16 if problem.is_full else 12)
    if d > 6 or len(problem) > _Z3_ROWS:
        return False
    rows = problem.points.matrix.integer_rows(problem.rows)
    return d * max((abs(v).bit_length() for row in rows for v in row), default=0) <= _Z3_BITS


def _confirmed_by_z3(problem: Problem, answer: Certificate, budget: Budget) -> bool:
    if not _suits_z3(problem, answer):
        return False
    try:
        if type(decide(problem, budget, "z3")) is not type(answer):
            raise AssertionError(BUG)
    except Undecided:
        return False
    return True


def _smallest_if_quick(
    problem: Problem, answer: Certificate, budget: Budget
) -> tuple[Certificate, bool]:
    """The certificate to show, and whether its weights are proved minimal."""
    small = problem.is_boolean and problem.dimension <= (10 if problem.is_full else 5)
    if not ((small or is_told_by_names(problem)) and isinstance(answer, Neuron)):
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
