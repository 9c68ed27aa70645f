"""The best neuron by three measures: the widest margin, the least weights, the fewest errors."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from math import inf

from separability.analysis.fewest_errors import FewestErrors
from separability.analysis.max_margin import MaxMargin
from separability.analysis.minimal_weights import MinimalWeights
from separability.arithmetic.numbers import absolute, rounded
from separability.figures import gallery
from separability.learners.rules.perceptron import perceptron
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import KernelLifted, Lifted
from separability.reports import formulas as f
from separability.reports.document import Block
from separability.reports.sections.kernel import expansion_blocks
from separability.reports.sections.solution import values_tables
from separability.reports.sections.wide import weights_blocks
from separability.reports.voice import Voice

_PERCEPTRON_STEPS = 5_000  # of the trial that is set beside Novikoff's bound
_TRIAL_INPUTS = 500  # on wider rows that exact trial takes seconds
_BOUND_FIGURES = 6  # of the bounds on a margin


def margin_section(say: Voice, problem: Problem, found: MaxMargin) -> Iterator[Block]:
    """Present the maximum margin, and compare a perceptron's run with Novikoff's bound."""
    yield say.heading("margin.heading")
    if found.squared_margin is None:
        yield say.paragraph("margin.infinite")
        return
    margin = f.number(Fraction(rounded(Fraction(rounded(found.squared_margin, 30).sqrt()), 4)))
    rows = say.rows(problem, found.support)
    if found.proved or found.at_most == inf:
        key = "margin.proved" if found.proved else "margin.unproved"
        yield say.paragraph(key, margin=margin, rows=rows)
    else:
        lower, upper = (
            f.number(Fraction(Context(_BOUND_FIGURES, outward).create_decimal(bound)))
            for bound, outward in ((found.margin, ROUND_FLOOR), (found.at_most, ROUND_CEILING))
        )
        yield say.paragraph("margin.bounded", lower=lower, upper=upper, rows=rows)
    if isinstance(problem, KernelLifted):
        squared = say("kernel.squared", squared=f.number(found.squared_margin))
        yield say.paragraph("kernel.margin", squared if found.proved else None)
        yield from expansion_blocks(say, problem, found.neuron)
    if problem.dimension <= 6:
        fed, top = say.fed(found.neuron), max(map(absolute, found.neuron.weights))
        unit = Neuron(
            [rounded(Fraction(w, top), 4) for w in fed.weights], rounded(fed.threshold / top, 4)
        )
        yield from values_tables(say, problem, {"column.widest": unit})
    if problem.dimension == 2 or (isinstance(problem, Lifted) and problem.original.dimension == 2):
        yield say.figure(
            "margin", lambda words: gallery.margin(problem, found.neuron, found.support, words)
        )
    outcome = None
    if problem.dimension <= _TRIAL_INPUTS:
        run = perceptron(problem, max_steps=_PERCEPTRON_STEPS)
        outcome = say(
            f"margin.{'converged' if run.converged else 'stopped'}", count=run.corrections
        )
    yield say.paragraph("margin.novikoff", outcome, bound=f.number(found.novikoff_bound))


def minimal_weights_section(say: Voice, problem: Problem, found: MinimalWeights) -> Iterator[Block]:
    """Present the smallest integer weights found, and whether they are proved minimal."""
    yield say.heading("weights.heading")
    key = "weights.proved" if found.proved else "weights.unproved"
    key += "_max" if found.objective == "max" else ""
    unequal = [say("weights.unequal", names=say.listing(names)) for names in found.unequal]
    yield say.paragraph(key, *unequal, total=f.number(found.total), largest=f.number(found.largest))
    yield from weights_blocks(say, problem, found.neuron)


def fewest_errors_section(say: Voice, problem: Problem, found: FewestErrors) -> Iterator[Block]:
    """Present the neuron with the fewest errors found, and the rows that it misclassifies."""
    yield say.heading("errors.heading")
    if not found.rows:
        yield say.paragraph("errors.none")
        return
    least = "errors.proved" if found.proved else say("errors.unproved", count=found.at_least)
    yield say.paragraph(
        "errors.found", least, count=len(found.rows), rows=say.rows(problem, found.rows)
    )
    yield from values_tables(say, problem, {"column.integers": say.fed(found.neuron)})
