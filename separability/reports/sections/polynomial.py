"""The polynomial of the lowest degree, and its curved part as a new feature."""

from collections import Counter
from collections.abc import Iterator

from separability.analysis.lowest_degree import LowestDegree
from separability.arithmetic.polynomials import Terms
from separability.figures import gallery
from separability.model.nonlinear.features import nonlinear_factor, with_nonlinear_part
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Block, Figure, Formula, Math
from separability.reports.sections.features import lifting_blocks
from separability.reports.voice import Voice
from separability.solver.acceptance import checked
from separability.solver.planes import as_neuron

_SHOWN_TERMS = 32
LIFTED_ROWS = 5_000  # past this, the table and the figure of a lift take too long


def degree_section(say: Voice, problem: Problem, found: LowestDegree) -> Iterator[Block]:
    """Present the separating polynomial of lowest degree, and the rows that rule out a lower."""
    yield say.heading("degree.heading")
    if found.degree is None:
        yield say.paragraph("degree.none")
        return
    yield say.paragraph("degree.found", degree=found.degree, count=len(found.terms))
    monomials = sorted(found.terms, key=lambda m: (-len(m), m))
    products = [_product(problem, monomial) for monomial in monomials]
    yield Formula(f.linear([found.terms[m] for m in monomials], products, _SHOWN_TERMS))
    if found.proof and found.degree > 1:
        key = "degree.proved" if found.proved else "degree.unproved"
        yield say.paragraph(key, lower=found.degree - 1, rows=say.rows(problem, found.proof.rows))
    if problem.dimension == 3 and found.degree > 1:
        yield say.figure("surface", lambda words: gallery.curve(problem, found.terms, words))
    if found.degree > 1 and len(problem) <= LIFTED_ROWS:
        yield from _as_a_feature(say, problem, found.terms)


def _as_a_feature(say: Voice, problem: Problem, terms: Terms) -> Iterator[Block]:
    """Show that the polynomial's nonlinear terms, as one new feature, let a neuron separate."""
    lifted, curved = with_nonlinear_part(problem, terms), [m for m in terms if len(m) > 1]
    factor = nonlinear_factor(terms)
    feature = f.linear([terms[m] // factor for m in curved], [_product(problem, m) for m in curved])
    yield say.paragraph(
        "degree.feature", feature=f.name(lifted.inputs[-1]) + f.operator("=") + feature
    )
    weights = [*(terms.get((j,), 0) for j in range(problem.dimension)), factor]
    neuron = checked(lifted, as_neuron([*weights, terms.get((), 0)]))
    blocks = lifting_blocks(say, lifted, neuron)
    yield from (b for b in blocks if problem.dimension == 2 or not isinstance(b, Figure))


def _product(problem: Problem, monomial: tuple[int, ...]) -> Math:
    """Write a monomial, which is given as the indices of its inputs."""
    factors = [f.name(problem.inputs[j], power) for j, power in Counter(monomial).items()]
    symbols = all(factor.tokens[0].kind == "symbol" for factor in factors)
    return f.joined(factors, Math() if symbols else f.mark("·"))
