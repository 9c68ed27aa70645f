"""All that the lab knows of one problem, worked out beforehand."""

from collections.abc import Iterator
from itertools import combinations

from separability.analysis.critical_rows import nearest_rows
from separability.arithmetic.numbers import digits, show
from separability.laboratory import nonlinear
from separability.learners.rules.delta import delta_rule
from separability.learners.rules.perceptron import perceptron
from separability.learners.trace import Trace
from separability.model.convention import Convention
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.reports import embedding
from separability.reports import formulas as f
from separability.reports.document import Inline, Paragraph
from separability.reports.embedding import Json, neuron_values
from separability.reports.scales import Scale
from separability.reports.sections import statement
from separability.reports.sections.learning import ending_sentence
from separability.reports.titles import subject_of, title_of
from separability.reports.voice import Voice
from separability.reports.writers.markdown import unicode
from separability.solver.acceptance import checked
from separability.solver.result import Result
from separability.solver.verdict import solve

# Corrections that are embedded. A run that can never end has shown as much after a few passes.
_STEPS = 200
_STEPS_IF_INFEASIBLE = 20


def material(voice: Voice, given: Problem) -> Json:
    """Return all that the lab's scripts show of one problem, from its verdict to its runs."""
    convention = voice.convention.on(given)
    result, words = solve(given).fed(convention), voice.language
    problem, say = result.problem, Voice(words, convention.fed)
    scale = Scale.reaching(problem.points, problem.is_boolean, result.neuron)
    snapped = result.neuron and scale.snapped(result.neuron)
    solution = result.neuron and checked(problem, snapped or result.neuron)
    verdict, title = "verdict.yes" if result else "verdict.no", subject_of(given, words)
    names = statement.input_legend(say, given)
    by_line = "lab.by_line" if given.noun == "line" else None
    notes = [block for block in statement.caveats(say, given) if isinstance(block, Paragraph)]
    if solution and not snapped:
        notes.append(say.paragraph("play.type"))
    return {
        **embedding.bench(say, problem, scale),
        **nonlinear.features(say, problem),
        "title": unicode(title),
        "question": unicode(words(f"title.{given.kind}", subject=title_of(given, words))),
        "names": unicode(names or ""),
        "rule": unicode(say.paragraph(Voice(words, convention).rule(given), names, by_line).text),
        "caveats": [unicode(paragraph.text) for paragraph in notes],
        "hints": list(map(unicode, hints(say, result, solution))),
        "close": problem.rows.searchsorted(close_rows(result, solution)).tolist(),
        "verdict": f"{words(verdict)} {words(f'{verdict}_because')}",
        "solution": solution and neuron_values(say, solution),
        "proof": result.proof and _multipliers(problem, result.proof),
        "network": nonlinear.hidden_layer(say, problem, scale),
        "runs": {
            trace.rule: _run(say, trace, result.separable)
            for trace in _traces(given, convention, result.separable)
        },
    }


def _multipliers(problem: Problem, proof: Proof) -> list[str]:
    """Return each row's Farkas multiplier as text, with 0 for the rows outside the proof."""
    return [digits(proof.multipliers.get(row, 0)) for row in problem.rows.tolist()]


def _traces(problem: Problem, convention: Convention, separable: bool) -> Iterator[Trace]:
    """Yield the first steps of the delta rule and the perceptron, as `train --order table`."""
    steps = _STEPS if separable else _STEPS_IF_INFEASIBLE
    damped = None  # for other inputs than bits, the rule is damped from its first step
    if separable and problem.points.matrix.is_binary:
        damped = delta_rule(problem, convention=convention).damped
    yield delta_rule(problem, convention=convention, max_steps=steps, damped=damped)
    yield perceptron(problem, order="table", convention=convention, max_steps=steps)


def _run(say: Voice, trace: Trace, separable: bool) -> Json:
    """Return a training run as data that the page can replay.

    Each step is a row's place, and how many times that row is added to the weights.
    """
    start, ending = trace.walk.start, ending_sentence(say, trace)
    why = None if trace.converged else "lab.slow" if separable else "lab.never"
    return {
        "rule": "damped" if trace.damped else trace.rule,
        "constant": show(trace.constant),
        "fixedBias": trace.walk.fixed_bias,
        "start": neuron_values(say, Neuron(start.weights, start.threshold)),
        "steps": [[e.row, show(e.amount)] for e in trace.events() if e.amount is not None],
        "ending": unicode(say.paragraph(ending, why).text),
    }


def hints(say: Voice, result: Result, solution: Neuron | None) -> Iterator[list[Inline]]:
    """Yield hints, from the mildest to one that all but gives the answer.

    The problem's inputs must already be recoded for the convention.
    """
    problem = result.problem
    if problem.is_boolean:
        first = int(problem.rows[0])
        inequality = say.inequality(problem, first)
        yield say("hint.first", rows=say.rows(problem, [first]), inequality=inequality)
        for j in range(problem.dimension):
            yield from _sign_hints(say, problem, j)
    else:
        yield say("hint.look")
    if rows := close_rows(result, solution):
        yield say("hint.close", rows=say.rows(problem, rows))
    if solution is None:
        yield say("hint.add_up" if problem.is_boolean else "hint.hulls", tab=say("lab.tab_proof"))
    else:
        pairs = zip(f.weights(problem.dimension), solution.weights, strict=True)
        values = say.listing([w + f.operator("=") + f.number(value, 40) for w, value in pairs])
        yield say("hint.try", values=values, offset=say.offset)


def close_rows(result: Result, solution: Neuron | None) -> list[int]:
    """Return the rows that a hint points to: the proof's, or those nearest the boundary."""
    if solution:
        return nearest_rows(result.problem, solution, 2)
    assert result.proof
    return result.proof.rows


def _sign_hints(say: Voice, problem: Problem, j: int) -> Iterator[list[Inline]]:
    """Yield hints on the sign of input j's weight.

    Two rows that differ in this input alone, and in their outputs, fix its weight's sign.
    """
    found: dict[str, tuple[int, int]] = {}
    for pair in combinations(problem.rows.tolist(), 2):
        low, high = sorted(pair, key=lambda row: problem.point(row)[j])
        moved = [a != b for a, b in zip(problem.point(low), problem.point(high), strict=True)]
        if moved[j] and sum(moved) == 1 and problem.label(low) != problem.label(high):
            found.setdefault("hint.rises" if problem.label(high) else "hint.falls", (low, high))
    name, weight = f.name(problem.inputs[j]), f.weights(problem.dimension)[j]
    for key, (low, high) in found.items():
        yield say(key, a=problem.row_name(low), b=problem.row_name(high), name=name, weight=weight)
    if not found and len(problem) == 2**problem.dimension:
        yield say("hint.idle", name=name, weight=weight)
