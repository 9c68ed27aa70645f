"""The further questions that `solve` and `explain` can ask, in the order of a report."""

# A dataclass would otherwise evaluate its annotations, and so load the lazy imports.
from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

from separability.support.registry import Entry, Registry
lazy from separability.analysis.chance import chance
lazy from separability.analysis.fewest_errors import fewest_errors
lazy from separability.analysis.lowest_degree import lowest_degree
lazy from separability.analysis.max_margin import max_margin
lazy from separability.analysis.minimal_weights import minimal_weights
lazy from separability.analysis.separation import separation
lazy from separability.analysis.smallest_network import smallest_network
lazy from separability.analysis.weight_programs import Objective
lazy from separability.model.problems.points import Dataset
lazy from separability.model.problems.problem import Problem
lazy from separability.readers.reading import Reading
lazy from separability.reports import volunteered
lazy from separability.reports.document import Block
lazy from separability.reports.sections.network import smallest_network_section
lazy from separability.reports.sections.optima import (
    fewest_errors_section,
    margin_section,
    minimal_weights_section,
)
lazy from separability.reports.sections.polynomial import degree_section
lazy from separability.reports.sections.regression import chance_section, separation_section
lazy from separability.reports.voice import Voice
lazy from separability.solver.result import Result
lazy from separability.support.budget import Budget


@dataclass(frozen=True)
class Question:
    """How to answer a further question, and how to present the answer."""

    answer: Callable[..., Any]  # takes a problem and a `timeout`
    section: Callable[[Voice, Problem, Any], Iterator[Block]]
    fields: tuple[str, ...]  # the answer's attributes that go into JSON
    unasked: Callable[[Result, Budget], object] = lambda result, budget: None
    needs_neuron: bool = False
    geometric: bool = False  # so its answer changes when the inputs are recoded

    def ask(self, problem: Problem | Dataset | Reading, timeout: float | None) -> Any:
        """Answer it, within the question's own default time unless a `timeout` is given."""
        return self.answer(problem) if timeout is None else self.answer(problem, timeout=timeout)


def _weights(objective: Objective) -> Question:
    answer = partial(minimal_weights, objective=objective)
    return Question(
        answer, minimal_weights_section, ("neuron", "proved", "unequal"), needs_neuron=True
    )


def _margin() -> Question:
    fields = ("neuron", "margin", "support", "novikoff_bound", "at_most", "proved")
    return Question(
        max_margin, margin_section, fields, volunteered.margin, needs_neuron=True, geometric=True
    )


def _network() -> Question:
    fields = ("hidden_units", "network", "at_least", "proved")
    return Question(smallest_network, smallest_network_section, fields, volunteered.network)


def _degree() -> Question:
    fields = ("degree", "polynomial", "proof", "proved")
    return Question(lowest_degree, degree_section, fields, volunteered.polynomial, geometric=True)


def _errors() -> Question:
    fields = ("rows", "neuron", "at_least", "proved")
    return Question(fewest_errors, fewest_errors_section, fields, volunteered.errors)


def _separation() -> Question:
    fields = ("kind", "rows", "columns", "coefficients", "estimable", "up_to_rounding")
    return Question(separation, separation_section, fields)


def _chance() -> Question:
    def answer(problem: Problem, timeout: float | None = None) -> SimpleNamespace:
        return SimpleNamespace(share=float(chance(problem)))

    return Question(answer, chance_section, ("share",))


QUESTIONS: Registry[Question] = Registry(
    "question",
    {
        "minimal-weights": Entry(lambda: _weights("sum"), "The smallest integer weights."),
        "least-max-weight": Entry(
            lambda: _weights("max"), "The integer weights whose largest is least."
        ),
        "max-margin": Entry(_margin, "The plane farthest from both classes."),
        "smallest-network": Entry(_network, "The fewest hidden neurons."),
        "lowest-degree": Entry(_degree, "The lowest degree of a polynomial that separates."),
        "fewest-errors": Entry(_errors, "The fewest rows to give up."),
        "separation": Entry(_separation, "Complete or quasi-complete separation, or overlap."),
        "chance": Entry(_chance, "How often random labels would be separable."),
    },
)
