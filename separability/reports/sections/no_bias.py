"""Sections on a neuron with no bias: what its proof means, and whether a bias would help."""

from collections.abc import Iterator
from fractions import Fraction

from separability.analysis.chance import chance
from separability.arithmetic.numbers import rounded
from separability.checker.fast import Certificate
from separability.figures import origin
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import KernelLifted, Lifted, free_dimension
from separability.model.proof import Proof
from separability.reports import formulas as f
from separability.reports.document import Block, Inline
from separability.reports.sections.features import lifting_blocks
from separability.reports.sections.kernel import kernel_blocks
from separability.reports.sections.wide import weights_blocks
from separability.reports.voice import Voice
from separability.solver.verdict import decide
from separability.support.budget import Budget
from separability.support.errors import Undecided


def chance_warning(say: Voice, problem: Problem) -> list[Inline] | None:
    """Warn if the rows are within Cover's capacity, which with no bias is two for each input."""
    if not 0 < len(problem) <= 2 * free_dimension(problem):
        return None
    percent = f"{float(rounded(100 * share_by_chance(problem), 3)):g}"
    inputs = say("problem.inputs", count=free_dimension(problem))
    return say("no_bias.chance", count=len(problem), inputs=inputs, percent=percent)


def share_by_chance(problem: Problem) -> Fraction:
    """The share of labellings that a hyperplane through the origin separates (Cover, 1965)."""
    return chance(len(problem), dimension=free_dimension(problem) - 1)


def features_section(say: Voice, lifted: Lifted, answer: Certificate) -> Iterator[Block]:
    """Introduce the new features, say whether they were needed, and show any boundary."""
    yield say.heading("features.heading")
    before = decide(lifted.original, Budget(), intercept=False)
    yield say.paragraph(
        "features.replaced",
        "no_bias.features_needless" if isinstance(before, Neuron) else "no_bias.features_needed",
        inputs=say.listing(list(map(f.name, lifted.original.inputs))),
        names=say.listing(list(map(f.name, lifted.inputs))),
    )
    if isinstance(answer, Neuron):
        yield from lifting_blocks(say, lifted, answer)
    elif isinstance(lifted, KernelLifted):
        yield from kernel_blocks(say, lifted)


def meaning_section(say: Voice, problem: Problem, proof: Proof) -> Iterator[Block]:
    """Explain a proof as a convex hull that holds the origin."""
    is_one_row = len(proof.rows) == 1
    yield say.heading("meaning.heading")
    yield say.paragraph("no_bias.meaning", f"no_bias.{'on_boundary' if is_one_row else 'average'}")
    if problem.dimension in (1, 2):
        caption = "at_origin" if is_one_row else "surrounded"
        yield say.figure(caption, lambda words: origin.verdict(problem, proof, words), "no_bias")


def bias_section(say: Voice, problem: Problem, budget: Budget) -> Iterator[Block]:
    """Say whether a bias would make the problem separable, with the neuron or the proof's rows."""
    say = Voice(say.language, say.convention)
    yield say.heading("no_bias.help_heading")
    try:
        answer = decide(problem, budget)
    except Undecided:
        yield say.paragraph("no_bias.help_undecided")
        return
    if isinstance(answer, Neuron):
        yield say.paragraph("no_bias.helps")
        yield from weights_blocks(say, problem, answer)
    else:
        yield say.paragraph("no_bias.no_help", "proof.clash", rows=say.rows(problem, answer.rows))
