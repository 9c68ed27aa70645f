"""What a statistician asks: separation in a logistic regression, and separability by chance."""

from collections.abc import Iterator
from fractions import Fraction

from separability.analysis.chance import chance
from separability.analysis.separation import Separation
from separability.arithmetic.numbers import rounded
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import free_dimension
from separability.reports import formulas as f
from separability.reports.document import Block, Inline
from separability.reports.voice import Voice
from separability.support.budget import Budget

_MOST_ZEROS = 1000  # of a percentage; past this its exact value is slow to work out
_SENTENCES = {"+inf": "up", "-inf": "down", "either": "either", "aliased": "aliased"}


def about_coefficients(say: Voice, found: Separation, budget: Budget) -> Iterator[list[Inline]]:
    """Yield a sentence for each group of coefficients that has no finite, unique estimate."""
    named = found.coefficients_within(budget) or {}
    references = found._design.references
    for limit, key in _SENTENCES.items():
        if names := [name for name in named if named[name] == limit and name not in references]:
            yield say(f"separation.{key}", count=len(names), names=say.listing(names))
    if named and references and found.kind != "overlap":
        yield say("separation.reference", count=len(references), names=say.listing(references))


def separation_section(say: Voice, problem: Problem, found: Separation) -> Iterator[Block]:
    """Say whether the data have complete separation, quasi-complete separation or overlap."""
    family = found._design.family
    model = "separation" if family == "binomial" else family  # its section of the catalogue
    yield say.heading(f"{model}.heading")
    sentences = list(about_coefficients(say, found, Budget.unasked()))
    rounding = "separation.up_to_rounding" if found.up_to_rounding else None
    if found.kind == "overlap":
        yield say.paragraph(f"{model}.overlap", rounding, *sentences)
        return
    yield say.paragraph(f"{model}.no_estimate", *sentences)
    columns = say("separation.columns", count=len(found.columns), names=say.listing(found.columns))
    yield say.paragraph(
        f"{model}.complete" if found.kind == "complete" else f"{model}.quasi",
        columns if found.columns else None,
        rounding,
        count=len(found.rows),
        rows=say.rows(problem, found.rows),
    )


def chance_sentence(say: Voice, problem: Problem, key: str = "chance.share") -> list[Inline]:
    """Say how often random labels would be separable for a problem of this size."""
    percent = rounded(100 * chance(problem), 3)
    shown = f.number(Fraction(percent)) if percent.adjusted() > -_MOST_ZEROS else f"{percent:g}"
    inputs = say("problem.inputs", count=free_dimension(problem))
    return say(key, count=len(problem), inputs=inputs, percent=shown)


def chance_section(say: Voice, problem: Problem, _: object) -> Iterator[Block]:
    yield say.heading("chance.heading")
    yield say.paragraph(chance_sentence(say, problem))
