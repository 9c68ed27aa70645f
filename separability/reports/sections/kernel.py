"""What a kernel is, its Gram matrix, and a neuron on it as a polynomial in the inputs."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb

from separability.model.neuron import Neuron
from separability.model.nonlinear.feature_maps import expansion
from separability.model.problems.recoded import KernelLifted
from separability.reports import formulas as f
from separability.reports.document import Block, Formula, Math, Table, Text, Token
from separability.reports.voice import Voice

_GRAM_ROWS = 10  # that a page has room for
_MOST_TERMS = 20  # of a polynomial that is worth writing out


def kernel_blocks(say: Voice, lifted: KernelLifted) -> Iterator[Block]:
    """Define the kernel and the features that it gives, and show a small Gram matrix."""
    yield say.paragraph("kernel.about")
    yield Formula(f.math("K(x,r) = ") + _definition(lifted))
    names = list(map(f.name, lifted.inputs))
    is_small = len(lifted) <= _GRAM_ROWS
    yield say.paragraph("kernel.features", "kernel.gram" if is_small else None, first=names[0])
    if is_small:
        cells: list[list[Text]] = [
            [
                lifted.row_name(row),
                *(f.number(Fraction(round(Fraction(v), 4))) for v in lifted.point(row)),
                say.side(lifted, bool(lifted.label(row))),
            ]
            for row in range(len(lifted))
        ]
        header = [say.row_heading(lifted), *names, say.output_heading(lifted)]
        yield Table(header, cells, "c" + "r" * len(lifted) + "c")


def _definition(lifted: KernelLifted) -> Math:
    gamma = Math() if lifted.gamma == 1 else f.number(lifted.gamma)
    if lifted.degree is None:
        distance = f.math("|x − r") + Math((Token("mark", "|", above="2"),))
        return f.applied("exp", f.mark("−") + gamma + distance)
    power = Math((Token("mark", ")", above=str(lifted.degree)),))
    return f.math("(1 + ") + gamma + f.math("x·r") + power


def expansion_blocks(say: Voice, lifted: KernelLifted, neuron: Neuron) -> Iterator[Block]:
    """Write the boundary of a neuron on a polynomial kernel in the inputs, if that is short."""
    degree, inputs = lifted.degree, lifted.original.inputs
    if degree is None or comb(len(inputs) + degree, degree) > _MOST_TERMS:
        return
    terms = expansion(lifted, degree, neuron)
    products = [f.monomial(inputs, monomial) for monomial in terms]
    yield say.paragraph("kernel.expanded")
    yield Formula(f.linear(list(terms.values()), products, _MOST_TERMS, f.WHOLE) + f.math(" = 0"))
