"""Sections on a problem lifted into new features, where a plane is a curve in the inputs."""

from collections.abc import Iterator

from separability.checker.fast import Certificate
from separability.figures import gallery
from separability.model.neuron import Neuron
from separability.model.problems.recoded import KernelLifted, Lifted
from separability.reports import formulas as f
from separability.reports.document import Block, Formula, Table, Text
from separability.reports.sections.kernel import expansion_blocks, kernel_blocks
from separability.reports.sections.solution import boundary
from separability.reports.voice import Voice
from separability.solver.verdict import decide
from separability.support.budget import Budget

_FEATURES = 6  # that a table has room for


def features_section(say: Voice, lifted: Lifted, answer: Certificate) -> Iterator[Block]:
    """Introduce the new features, say whether they were needed, and show the lifted problem."""
    yield say.heading("features.heading")
    before = decide(lifted.original, Budget())
    yield say.paragraph(
        "features.replaced",
        "features.needless" if isinstance(before, Neuron) else "features.needed",
        inputs=say.listing(list(map(f.name, lifted.original.inputs))),
        names=say.listing(list(map(f.name, lifted.inputs))),
    )
    yield from lifting_blocks(say, lifted, answer)


def lifting_blocks(say: Voice, lifted: Lifted, answer: Certificate) -> Iterator[Block]:
    """Show a lifted problem: its rows if they are few, any decision boundary, and a figure."""
    if isinstance(lifted, KernelLifted):
        yield from kernel_blocks(say, lifted)
    elif len(lifted) <= 16 and lifted.dimension <= _FEATURES:
        header: list[Text] = [
            say.row_heading(lifted),
            *map(f.name, lifted.inputs),
            say.output_heading(lifted),
        ]
        cells: list[list[Text]] = [
            [
                lifted.row_name(r),
                *map(f.number, lifted.point(r)),
                say.side(lifted, bool(lifted.label(r))),
            ]
            for r in range(len(lifted))
        ]
        yield Table(header, cells, "c" + "r" * lifted.dimension + "c")
    if isinstance(answer, Neuron):
        yield say.paragraph("features.separable")
        yield Formula(boundary(say, lifted, answer))
        if isinstance(lifted, KernelLifted):
            yield from expansion_blocks(say, lifted, answer)
        yield say.paragraph("features.curve_back")
    else:
        yield say.paragraph("features.not_enough")
    caption = (
        "lifted" if isinstance(answer, Neuron) and lifted.original.dimension <= 3 else "features"
    )
    yield say.figure(caption, lambda words: gallery.before_and_after(lifted, answer, words))
