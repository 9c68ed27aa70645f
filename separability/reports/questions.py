"""The further questions: how each is answered, and when a report asks it unprompted.

A report's own choices depend on size and effort, never on time, so that it repeats exactly.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from separability.analysis.constructions import stripes
from separability.analysis.fewest_errors import fewest_errors
from separability.analysis.lowest_degree import lowest_degree
from separability.analysis.max_margin import max_margin
from separability.analysis.minimal_weights import minimal_weights
from separability.analysis.separation import separation
from separability.analysis.smallest_network import SmallestNetwork, smallest_network
from separability.learners.rules.mlp import MLP
from separability.learners.rules.perceptron import perceptron
from separability.model.table import Problem, TruthTable
from separability.reports.document import Block
from separability.reports.sections import further
from separability.reports.voice import Voice
from separability.solver.acceptance import checked
from separability.support.budget import Budget
from separability.support.errors import InputError, Undecided, quoted

_PERCEPTRON_STEPS = 5_000


@dataclass(frozen=True)
class Question:
    answer: Callable[..., Any]
    section: Callable[[Voice, Problem, Any], Iterator[Block]]
    needs_neuron: bool = False
    geometric: bool = False  # so its answer changes when the inputs are recoded


def _margin(say: Voice, problem: Problem, found: Any) -> Iterator[Block]:
    return further.margin_section(
        say, problem, found, perceptron(problem, max_steps=_PERCEPTRON_STEPS)
    )


QUESTIONS = {
    "minimal-weights": Question(minimal_weights, further.weights_section, needs_neuron=True),
    "max-margin": Question(max_margin, _margin, needs_neuron=True, geometric=True),
    "smallest-network": Question(
        smallest_network,
        lambda say, problem, found: further.network_section(say, problem, found, None),
    ),
    "lowest-degree": Question(lowest_degree, further.degree_section, geometric=True),
    "fewest-errors": Question(fewest_errors, further.errors_section),
    "separation": Question(separation, further.separation_section),
}


def question(name: str) -> str:
    if (key := str(name).replace("_", "-")) not in QUESTIONS:
        raise InputError(f"there is no question {quoted(name)}; use {', '.join(QUESTIONS)}")
    return key


def _unprompted(problem: Problem, separable: bool) -> list[str]:
    """Those that are quick at this size."""
    d, rows, table = problem.dimension, len(problem), isinstance(problem, TruthTable)
    if separable:
        return ["max-margin"] * (not table and d <= 64)
    tiny = rows <= 16 and d <= 4
    return [
        *["smallest-network"] * tiny,
        *["lowest-degree"] * (tiny or (table and d <= 5)),
        *["fewest-errors"] * tiny,
        *["separation"] * (not table and d <= 100),
    ]


def further_sections(
    say: Voice,
    problem: Problem,
    separable: bool,
    asked: list[str],
    mlp: MLP | None,
    timeout: float | None,
) -> Iterator[Block]:
    wanted, fed = asked + _unprompted(problem, separable), say.convention.feed(problem)
    for name, entry in QUESTIONS.items():
        found = None
        voice, subject = (say.on_fed, fed) if entry.geometric else (say, problem)
        if name in wanted and (separable or not entry.needs_neuron):
            limit = timeout if name in asked else Budget.unasked(timeout)
            try:
                found = entry.answer(subject, **({} if limit is None else {"timeout": limit}))
            except Undecided:
                if name in asked:
                    yield say.paragraph("verdict.undecided", name=name)
            except InputError:  # one point is in both classes
                yield say.paragraph("network.impossible")
        if name == "smallest-network" and (found or mlp):
            yield from further.network_section(say, problem, found or _constructed(problem), mlp)
        elif found:
            yield from entry.section(voice, subject, found)


def _constructed(problem: Problem) -> SmallestNetwork | None:
    """A network built without search, if it is small enough to show."""
    if not isinstance(problem, TruthTable) or problem.dimension > 16:
        return None
    points = problem.points
    network = stripes(points, *points.matrix.integers(), most=32)
    return SmallestNetwork(checked(problem, network), 2) if network else None
