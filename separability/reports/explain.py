"""`explain`: the worked example, from the problem to the cross-check."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from separability.analysis.multiclass import against_rest, with_pairs
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.model.names import split_names
from separability.model.nonlinear.matching import connected
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Dataset, detached
from separability.model.problems.problem import Problem
from separability.readers.given import (
    Labelling,
    ProblemLike,
    as_network,
    as_problem,
    as_problems,
    as_subject,
)
from separability.reports.document import Block, Document, Heading
from separability.reports.lesson import (
    NAMED_PARTS,
    NAMED_PARTS_WITHOUT_BIAS,
    PARTS,
    Lesson,
    question_section,
)
from separability.reports.questions import QUESTIONS
from separability.reports.report import Report
from separability.reports.sections import statement
from separability.reports.sections.overview import (
    against_rest_section,
    classes_section,
    verdicts_table,
)
from separability.reports.sections.own_network import own_section
from separability.reports.sections.wide import is_reported_by_name
from separability.reports.steps import check_ties
from separability.reports.titles import title_of
from separability.reports.voice import Voice
from separability.solver.result import Result
from separability.solver.verdict import solve
from separability.support.budget import Budget
from separability.support.errors import InputError, Undecided, quoted
from separability.support.progress import announce
lazy from separability.readers.files import read_file

_MOST_CHAPTERS = 8  # with more classes or outputs, the reader is asked to choose one
_OWN = "yours"  # the part about the caller's own network
_NEED_BIAS = (*QUESTIONS, "sliders", "check")  # parts whose neurons always have one


def explain(
    problem: ProblemLike | Result | Mapping[str, Problem],
    y: Labelling | None = None,
    *,
    lang: str = "en",
    convention: Convention | None = None,
    also: Iterable[str] = (),
    timeout: float | None = None,
    network: object = None,
    sections: Iterable[str] | str | None = None,
    intercept: bool = True,
) -> Report:
    """Write a worked example, from the problem's inequalities to its verdict.

    It also takes a `Result`, several classes, or the dict of outputs that `read` returns.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    lang : {"en", "es"}, default "en"
        The language of the text.
    convention : Convention, optional
        How the neuron is written. The default has a threshold and strict inequalities.
    also : iterable of str, optional
        Further questions to answer, among "minimal-weights", "least-max-weight", "max-margin",
        "smallest-network", "lowest-degree", "fewest-errors", "separation" and "chance". A small
        problem gets some of them unasked.
    timeout : float, optional
        The time limit in seconds.
    network : Network, Neuron, str or fitted estimator, optional
        Your own network, to try on every row.
    sections : str or iterable of str, optional
        The parts to include, in order, among "verdict", "features", "problem", "yours",
        "inequalities", "z3", "solutions", "neuron", "proof", "meaning", "bias", "sliders", "check"
        and the questions. By default the report has those that apply.
    intercept : bool, default True
        Whether the neuron has a bias. Without one, the report says whether a bias would help, and
        has no further questions, sliders, cross-check or `network`. A `Result` that was solved
        with no bias is explained so.

    Returns
    -------
    Report
        A document to print, to show in Jupyter, or to write with `Report.save`.

    Raises
    ------
    InputError
        If the problem cannot be read, a name is unknown, or no chosen section applies.
    Undecided
        If time runs out before the verdict.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> "0 > 0" in str(sep.explain(X, [0, 1, 1, 0], sections="inequalities, proof"))
    True
    """
    intercept = intercept and (not isinstance(problem, Result) or problem.intercept)
    say = Voice(language(lang), convention or DELTA_HANDOUT, intercept)
    check_ties(say.convention, intercept)
    plan = _plan(sections, also) if intercept else _without_bias(_plan(sections, also), network)
    with Budget(timeout):
        return _report(say, as_subject(problem, y), plan, convention, timeout, network)


def _report(
    say: Voice,
    problem: Any,
    plan: dict[str, bool],
    convention: Convention | None,
    timeout: float | None,
    network: object,
) -> Report:
    """The report on one problem, or on each class or output with an overview of them all."""
    lang = say.language.code
    if isinstance(problem, os.PathLike):
        problem = read_file(problem).subject()
    if isinstance(problem, Dataset) and len(problem.classes) <= 2:
        problem = problem.against_rest()
    if not isinstance(problem, Dataset | Mapping):
        problem = problem.problem if isinstance(problem, Result) else as_problem(problem)
    single = None if isinstance(problem, Dataset | Mapping) else problem
    own = None if network is None else as_network(network, say.convention.tie, single)

    def chapter(problem: Problem, own: Network | None = None) -> Iterator[Block]:
        lesson = Lesson.of(detached(problem), lang, convention, timeout, say.intercept)
        return _chapter(lesson, plan, own)

    if single is not None:
        if not (blocks := list(chapter(problem, own))):
            raise InputError(f"no section among {', '.join(plan)} applies to this problem")
        return Report(Document(_title(say, problem), lang, blocks))
    if not say.intercept:
        title, (results, blocks) = "no_bias.each_title", _each_without_bias(say, problem, timeout)
    elif isinstance(problem, Dataset):
        title, results = "classes.title", against_rest(problem, Budget(timeout))
        blocks = list(_classes(say, problem, results, timeout))
        if plan.get("separation"):
            blocks += _multinomial(say, problem, timeout)
            plan = {name: asked for name, asked in plan.items() if name != "separation"}
    else:
        results = {name: solve(p, timeout=timeout) for name, p in as_problems(problem).items()}
        title, blocks = "classes.outputs_title", list(verdicts_table(say, "column.output", results))
    problems = {name: result.problem for name, result in results.items()}
    blocks[:0] = statement.caveats(say, next(iter(problems.values())), loss_only=True)
    if own and _OWN in plan:
        blocks += own_section(say, *connected(problems, own, say.convention))
    if len(problems) > _MOST_CHAPTERS:
        blocks.append(say.paragraph("classes.choose"))
    else:
        for each in problems.values():
            if parts := list(chapter(each)):
                blocks += [Heading(_title(say, each), 1), *parts]
    return Report(Document(say.language(title), lang, blocks))


def _plan(sections: Iterable[str] | str | None, also: Iterable[str]) -> dict[str, bool]:
    """Return the names of the report's parts in order, each with whether it was asked for."""
    usual = []
    for name in PARTS:
        usual += {"inequalities": [_OWN, name], "sliders": [*QUESTIONS, name]}.get(name, [name])
    asked = [name.replace("_", "-") for name in split_names(also)]
    if unknown := [name for name in asked if name not in QUESTIONS]:
        raise InputError(f"there is no question {quoted(unknown[0])}; use {', '.join(QUESTIONS)}")
    if sections is None:
        return {name: name in asked for name in usual}
    chosen = [name.lower().replace("_", "-") for name in split_names(sections)]
    if unknown := [name for name in chosen or [""] if name not in usual]:
        raise InputError(f"there is no section {quoted(unknown[0])}; use {', '.join(usual)}")
    return dict.fromkeys([*chosen, *asked], True)


def _without_bias(plan: dict[str, bool], network: object) -> dict[str, bool]:
    """Return the plan less the parts that need a bias, or refuse if one was asked for."""
    if network is not None:
        raise InputError("with no bias, a report cannot try your own weights; use verify for them")
    if asked := [name for name in _NEED_BIAS if plan.get(name)]:
        raise InputError(f"{quoted(asked[0])} is about a neuron with a bias; ask for it separately")
    return {name: is_asked for name, is_asked in plan.items() if name not in _NEED_BIAS}


def _each_without_bias(
    say: Voice, subject: Dataset | Mapping[str, Problem], timeout: float | None
) -> tuple[dict[str, Result], list[Block]]:
    """Solve each output, or each class against the rest, and tabulate the verdicts."""
    problems: Mapping[str, Problem]
    if isinstance(subject, Dataset):
        column, problems = "class", {name: subject.against_rest(name) for name in subject.classes}
    else:
        column, problems = "output", as_problems(subject)
    results = {
        name: solve(problem, bipolar=say.convention.bipolar, intercept=False, timeout=timeout)
        for name, problem in problems.items()
    }
    return results, list(verdicts_table(say, f"column.{column}", results))


def _chapter(lesson: Lesson, plan: dict[str, bool], own: Network | None) -> Iterator[Block]:
    """Yield the planned parts of the report on one problem, and on the caller's `own` network."""
    announce("Writing the report")
    say, problem = lesson.say, lesson.problem
    caveats = list(statement.caveats(say, problem))  # whatever is left out, these are not
    yield from [] if "verdict" in plan else caveats
    is_short = is_reported_by_name(problem)
    named = NAMED_PARTS if say.intercept else NAMED_PARTS_WITHOUT_BIAS
    parts = PARTS | named if is_short else PARTS
    for name, asked in plan.items():
        if is_short and not (asked or name in (*named, _OWN)):
            continue
        if name in parts:
            yield from parts[name](lesson)
            yield from caveats if name == "verdict" else []
        elif name == _OWN:
            yield from (
                own_section(say, *connected({problem.name: problem}, own, say.convention))
                if own
                else ()
            )
        elif not (name == "minimal-weights" and lesson.is_minimal and "neuron" in plan):
            yield from question_section(lesson, name, asked)


def _classes(
    say: Voice, data: Dataset, rest: dict[str, Result], timeout: float | None
) -> Iterator[Block]:
    """Yield the verdicts on several classes, or only one-vs-rest if the others are undecided."""
    try:
        yield from classes_section(say, data, with_pairs(data, rest, Budget.unasked(timeout)))
    except Undecided:
        yield from against_rest_section(say, rest)
        yield say.paragraph("classes.unasked")


def _multinomial(say: Voice, data: Dataset, timeout: float | None) -> Iterator[Block]:
    """Yield the section on separation in one regression of all the classes."""
    question = QUESTIONS["separation"]
    try:
        found = question.ask(data, timeout)
    except Undecided:
        yield say.paragraph("verdict.undecided", name="separation")
    else:
        yield from question.section(say, data.against_rest(data.classes[0]), found)


def _title(say: Voice, problem: Problem) -> str:
    kind = "points" if problem.kind == "points" and not problem.is_boolean else "table"
    key = f"title.{problem.kind}" if say.intercept else f"no_bias.title_{kind}"
    return say.language(key, subject=title_of(problem, say.language))
