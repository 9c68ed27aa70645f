"""The polynomial of the lowest degree, and its curved part as a new feature."""

from collections.abc import Iterator

from separability.analysis.comparison import FEWEST_TO_SPLIT, MOST_FITS, compare
from separability.analysis.lowest_degree import LowestDegree
from separability.arithmetic.polynomials import Terms
from separability.figures import gallery
from separability.model.nonlinear.features import nonlinear_factor, with_nonlinear_part
from separability.model.problems.problem import Problem, lists_every_row
from separability.reports import formulas as f
from separability.reports.document import Block, Figure, Formula, Paragraph
from separability.reports.sections.features import lifting_blocks
from separability.reports.voice import Voice
from separability.solver.acceptance import checked
from separability.solver.planes import as_neuron
from separability.support.budget import Budget
from separability.support.errors import InputError, Undecided

_SHOWN_TERMS = 32
LIFTED_ROWS = 5_000  # past this, the table and the figure of a lift take too long


def degree_section(say: Voice, problem: Problem, found: LowestDegree) -> Iterator[Block]:
    """Present the separating polynomial of lowest degree, and the rows that rule out a lower."""
    yield say.heading("degree.flat" if found.degree in (0, 1) else "degree.heading")
    if found.degree is None:
        yield say.paragraph("degree.none")
        return
    warning = _overfitting(say, problem, found.degree)
    yield from [warning] if warning else ()
    yield say.paragraph("degree.found", degree=found.degree, count=len(found.terms))
    monomials = sorted(found.terms, key=lambda m: (-len(m), m))
    products = [f.monomial(problem.inputs, monomial) for monomial in monomials]
    yield Formula(f.linear([found.terms[m] for m in monomials], products, _SHOWN_TERMS, f.WHOLE))
    if found.proof and found.degree > 1:
        key = "degree.proved" if found.proved else "degree.unproved"
        yield say.paragraph(key, lower=found.degree - 1, rows=say.rows(problem, found.proof.rows))
    if problem.dimension == 3 and found.degree > 1:
        yield say.figure("surface", lambda words: gallery.curve(problem, found.terms, words))
    if warning and problem.dimension == 2:
        yield say.figure("lifted", lambda words: gallery.curve(problem, found.terms, words))
    elif found.degree > 1 and len(problem) <= LIFTED_ROWS and not warning:
        yield from _as_a_feature(say, problem, found.terms)
    if found.degree > 1 and _is_sample(problem):
        yield say.paragraph(
            "degree.compare",
            degrees=f"1,{found.degree}" if found.degree < 4 else f"1,3,{found.degree}",
        )


def _is_sample(problem: Problem) -> bool:
    """Whether the rows stand for others like them, and are enough to hold some out."""
    return len(problem) >= FEWEST_TO_SPLIT and not lists_every_row(problem)


def _overfitting(say: Voice, problem: Problem, degree: int) -> Paragraph | None:
    """A warning, if a lower degree does at least as well on held-out rows."""
    if degree < 2 or not _is_sample(problem):
        return None
    degrees = [*range(1, min(degree, MOST_FITS)), degree]
    try:
        found = compare(problem, degrees=degrees, timeout=Budget.unasked())
    except Undecided, InputError:
        return None
    *lower, perfect = found.fits
    best = min(lower, key=lambda fit: fit.test_errors)
    if best.test_errors > perfect.test_errors:
        return None
    return say.paragraph(
        "degree.overfits",
        degree=degree,
        lower=best.degree or 0,
        held=len(found.test_rows),
        errors=perfect.test_errors,
        fewer=best.test_errors,
    )


def _as_a_feature(say: Voice, problem: Problem, terms: Terms) -> Iterator[Block]:
    """Show that the polynomial's nonlinear terms, as one new feature, let a neuron separate."""
    lifted, curved = with_nonlinear_part(problem, terms), [m for m in terms if len(m) > 1]
    factor = nonlinear_factor(terms)
    feature = f.linear(
        [terms[m] // factor for m in curved], [f.monomial(problem.inputs, m) for m in curved]
    )
    yield say.paragraph(
        "degree.feature", feature=f.name(lifted.inputs[-1]) + f.operator("=") + feature
    )
    weights = [*(terms.get((j,), 0) for j in range(problem.dimension)), factor]
    neuron = checked(lifted, as_neuron([*weights, terms.get((), 0)]))
    blocks = lifting_blocks(say, lifted, neuron)
    yield from (b for b in blocks if problem.dimension == 2 or not isinstance(b, Figure))
