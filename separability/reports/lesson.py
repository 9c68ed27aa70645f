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
from separability.model.nonlinear.features import off_centre
from separability.model.problems.problem import Problem, lists_every_row
from separability.model.problems.recoded import Lifted, is_separable_by_chance
from separability.model.proof import Proof
from separability.reports import embedding
from separability.reports.document import Block, Paragraph, Playground, Strong
from separability.reports.questions import QUESTIONS
from separability.reports.scales import Scale
from separability.reports.sections import contradiction, learning, no_bias, solution, statement, z3
from separability.reports.sections.features import features_section
from separability.reports.sections.regression import chance_sentence
from separability.reports.sections.wide import is_reported_by_name, trade_section, weights_section
from separability.reports.titles import description
from separability.reports.voice import Voice
from separability.solver.acceptance import checked
from separability.solver.origin import signed_points
from separability.solver.result import Result
from separability.solver.verdict import decide, solve
from separability.support.budget import Budget
from separability.support.errors import Undecided

_NEAREST_ROWS = 4  # of each class, nearest the boundary, which stand for a large problem
_PROOF_ROWS = 10  # of a long proof that are shown: those with the largest multipliers
_ESSENTIAL_ROWS = 256  # the search for redundant inequalities is quick only on a small problem
_ESSENTIAL_INPUTS = 8
_LEARNING_STEPS = 2_000  # after which a learner in the cross-check gives up
_LEARNED_ROWS = 2**18  # past this, the learners' passes would take most of the time
# z3 is asked only of problems up to these sizes, where it is quick.
_Z3_FULL_TABLE_INPUTS = 16
_Z3_PARTIAL_TABLE_INPUTS = 12
_Z3_POINT_INPUTS = 6
_Z3_ROWS = 2_000
_Z3_BITS = 120  # of a whole row
# Likewise the search for minimal weights, which is an integer program.
_MINIMAL_FULL_TABLE_INPUTS = 10
_MINIMAL_PARTIAL_TABLE_INPUTS = 5


def sliders_section(say: Voice, result: Result) -> Iterator[Block]:
    """Yield the interactive part of a web page, in which the reader moves the weights."""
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
    """A solved problem and the settings that all parts of its report share.

    `is_minimal` says that the weights are proved minimal. `convention` is the caller's, if any.
    """

    say: Voice
    result: Result
    is_minimal: bool
    convention: Convention | None
    timeout: float | None

    @classmethod
    def of(
        cls,
        problem: Problem,
        lang: str,
        convention: Convention | None,
        timeout: float | None,
        intercept: bool = True,
    ) -> Lesson:
        """Solve the problem, preferring a certificate that is easy to read."""
        say = Voice(language(lang), (convention or DELTA_HANDOUT).on(problem), intercept)
        if not intercept:  # so the verdict depends on how the inputs are coded
            result = solve(say.convention.feed(problem), intercept=False, timeout=timeout)
            return cls(say.on_fed, result, False, convention, timeout)
        answer = decide(problem, Budget(timeout))
        answer, minimal = _smallest_if_quick(problem, answer, Budget.unasked(timeout))
        if isinstance(problem, Lifted) and isinstance(answer, Neuron):
            answer = checked(problem, off_centre(problem, answer))
        return cls(say, Result(problem, answer), minimal, convention, timeout)

    @property
    def problem(self) -> Problem:
        return self.result.problem

    @cached_property
    def rows(self) -> list[int]:
        """The rows that the report's tables show."""
        return rows_to_show(self.problem, self.result.certificate)


def _verdict(lesson: Lesson) -> Iterator[Block]:
    """State the verdict, with a warning if so few points are likely separable by chance."""
    say, problem = lesson.say, lesson.problem
    section = "no_bias" if not say.intercept else "vote" if problem.kind == "vote" else "verdict"
    key = f"{section}.{'yes' if lesson.result else 'no'}"
    yield Paragraph([Strong(say.language(key)), " ", *say(f"{key}_because")])
    is_sample = not lists_every_row(problem.original if isinstance(problem, Lifted) else problem)
    if not lesson.result or not is_sample or is_reported_by_name(problem):
        return
    if not say.intercept:
        if warning := no_bias.chance_warning(say, problem):
            yield say.paragraph(warning)
    elif is_separable_by_chance(problem):
        yield say.paragraph(chance_sentence(say, problem, "chance.warning"))


def _problem(lesson: Lesson) -> Iterator[Block]:
    return statement.problem_section(lesson.say, lesson.problem, lesson.rows)


def _features(lesson: Lesson) -> Iterator[Block]:
    """Show the new features, if the problem has been lifted into any."""
    if isinstance(lesson.problem, Lifted):
        section = features_section if lesson.say.intercept else no_bias.features_section
        yield from section(lesson.say.on_fed, lesson.problem, lesson.result.certificate)


def _inequalities(lesson: Lesson) -> Iterator[Block]:
    return statement.system_section(lesson.say, lesson.problem, lesson.rows)


def _z3(lesson: Lesson) -> Iterator[Block]:
    """Say whether the system is feasible, by z3 where that is quick.

    A small problem also gets z3's own model or unsatisfiable core.
    """
    say, problem, budget = lesson.say, lesson.problem, Budget.unasked(lesson.timeout)
    if len(problem) <= statement.ALL_ROWS and _suits_z3(problem, lesson.result.certificate):
        with suppress(Undecided):
            yield from z3.answer_blocks(say, problem, lesson.result.separable, budget)
            return
    by_z3 = _confirmed_by_z3(lesson.result, budget)
    yield say.paragraph(
        f"system.{'z3' if by_z3 else 'exact'}_{'sat' if lesson.result else 'unsat'}"
    )


def _solutions(lesson: Lesson) -> Iterator[Block]:
    """List the irredundant inequalities that describe every solution of a separable problem."""
    if lesson.result:
        few = (
            len(problem := lesson.problem) <= _ESSENTIAL_ROWS
            and problem.dimension <= _ESSENTIAL_INPUTS
        )
        essential = _essential_rows(lesson.result) if few else None
        yield from solution.conditions_section(lesson.say, problem, essential)


def _essential_rows(result: Result) -> list[int]:
    """An irredundant set of rows, whose inequalities imply those of all the others."""
    if result.intercept:
        return essential_rows(result.problem)
    # The origin comes last, and is always essential: without it, a constant neuron would do.
    places = essential_rows(signed_points(result.problem.points))[:-1]
    return list(result.problem.rows[places].tolist())


def _neuron(lesson: Lesson) -> Iterator[Block]:
    if neuron := lesson.result.neuron:
        rows, minimal = lesson.rows, lesson.is_minimal
        yield from solution.neuron_section(lesson.say, lesson.problem, neuron, rows, minimal)


def _proof(lesson: Lesson) -> Iterator[Block]:
    if proof := lesson.result.proof:
        yield from contradiction.proof_section(lesson.say, lesson.problem, proof)


def _meaning(lesson: Lesson) -> Iterator[Block]:
    if proof := lesson.result.proof:
        section = contradiction.meaning_section if proof.intercept else no_bias.meaning_section
        yield from section(lesson.say, lesson.problem, proof)


def _bias(lesson: Lesson) -> Iterator[Block]:
    """Say whether a bias would help, if a neuron without one fails."""
    if not lesson.say.intercept and not lesson.result:
        yield from no_bias.bias_section(lesson.say, lesson.problem, Budget.unasked(lesson.timeout))


def _sliders(lesson: Lesson) -> Iterator[Block]:
    return sliders_section(lesson.say, lesson.result)


def _check(lesson: Lesson) -> Iterator[Block]:
    """Cross-check the verdict against the learning rules, unless the problem is too large."""
    if len(lesson.problem) <= _LEARNED_ROWS:
        settings: dict[str, Any] = {"convention": lesson.convention, "max_steps": _LEARNING_STEPS}
        check = cross_check(lesson.problem, result=lesson.result, **settings)
        yield from learning.cross_check_section(lesson.say, check)


def question_section(lesson: Lesson, name: str, asked: bool) -> Iterator[Block]:
    """Yield the section on one further question, such as the maximum margin.

    Unless it was `asked` for, it appears only where the answer is cheap to find.
    """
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
    "bias": _bias,
    "sliders": _sliders,
    "check": _check,
}


def _named_problem(lesson: Lesson) -> Iterator[Block]:
    yield lesson.say.heading("problem.heading")
    yield description(lesson.problem, lesson.say)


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
NAMED_PARTS_WITHOUT_BIAS = NAMED_PARTS | {"neuron": _neuron, "proof": _proof, "bias": _bias}


def _suits_z3(problem: Problem, answer: Certificate) -> bool:
    """Whether z3 is likely to be quick on this problem.

    It slows down with the digits of the numbers.
    """
    d = problem.dimension
    if problem.is_boolean:
        quartet = isinstance(answer, Proof) and len(answer.rows) == 4
        return quartet or d <= (
            _Z3_FULL_TABLE_INPUTS if problem.is_full else _Z3_PARTIAL_TABLE_INPUTS
        )
    if d > _Z3_POINT_INPUTS or len(problem) > _Z3_ROWS:
        return False
    rows = problem.points.matrix.integer_rows(problem.rows)
    return d * max((abs(v).bit_length() for row in rows for v in row), default=0) <= _Z3_BITS


def _confirmed_by_z3(result: Result, budget: Budget) -> bool:
    """Whether z3 reached the same verdict within the budget. A different verdict is a bug."""
    problem, answer = result.problem, result.certificate
    # With no bias z3 gets every row as a point, even of a truth table.
    if not _suits_z3(problem, answer) or (not result.intercept and len(problem) > _Z3_ROWS):
        return False
    try:
        if type(decide(problem, budget, "z3", result.intercept)) is not type(answer):
            raise AssertionError(BUG)
    except Undecided:
        return False
    return True


def _smallest_if_quick(
    problem: Problem, answer: Certificate, budget: Budget
) -> tuple[Certificate, bool]:
    """Return the certificate to show, and whether its weights are proved minimal."""
    most = _MINIMAL_FULL_TABLE_INPUTS if problem.is_full else _MINIMAL_PARTIAL_TABLE_INPUTS
    small = problem.is_boolean and problem.dimension <= most
    if not ((small or is_reported_by_name(problem)) and isinstance(answer, Neuron)):
        return answer, False
    least = smallest(problem, budget)
    return least.neuron, least.proved


def rows_to_show(problem: Problem, answer: Certificate) -> list[int]:
    """Choose the rows that a report shows.

    These are all of a small problem's, and otherwise the proof's or those nearest the decision
    boundary.
    """
    if len(problem) <= statement.ALL_ROWS:
        return list(problem.rows.tolist())
    if isinstance(answer, Proof):
        return sorted(sorted(answer.rows, key=lambda row: -answer.multipliers[row])[:_PROOF_ROWS])
    return nearest_rows(problem, answer, _NEAREST_ROWS)
