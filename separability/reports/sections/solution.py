"""A separable problem: all its solutions, one neuron, and the check on each row."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from separability.arithmetic.numbers import Number, absolute
from separability.figures import gallery, origin
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Block, Formula, Math, Table, Text
from separability.reports.sections.network import diagram
from separability.reports.voice import Voice

_SHOWN_CONDITIONS = 16  # inequalities that are listed
_WEIGHTS_ACROSS = 6  # weights that fit across the page
_SHOWN_WEIGHTS = 72  # that are listed at all, in three columns


def conditions_section(
    say: Voice, problem: Problem, essential: list[int] | None
) -> Iterator[Block]:
    """List the `essential` inequalities, which imply all the others and define every solution.

    It is None if the problem was too large to find them.
    """
    yield say.heading("conditions.heading")
    if essential is None:
        yield say.paragraph("conditions.too_many")
        return
    dropped = len(problem) - len(essential)
    shown = essential[:_SHOWN_CONDITIONS]
    yield say.paragraph(
        say("conditions.implied", count=dropped) if dropped else "conditions.none_implied",
        say("conditions.exactly", count=len(essential)) if essential else "conditions.anything",
        say("conditions.first", count=len(shown)) if len(shown) < len(essential) else None,
    )
    if shown:
        cells: list[list[Text]] = [
            [problem.row_name(row), say.inequality(problem, row)] for row in shown
        ]
        yield Table([say.row_heading(problem), say("column.condition")], cells, "cr")


def neuron_section(
    say: Voice, problem: Problem, neuron: Neuron, rows: list[int], minimal: bool
) -> Iterator[Block]:
    """Present a separating neuron: its weights, a check on `rows`, and its decision boundary."""
    fed = say.fed(neuron)
    divisor = _divisor(max(map(absolute, (*fed.weights, fed.threshold))))
    scaled = Neuron([Fraction(w, divisor) for w in fed.weights], fed.threshold / divisor)
    yield say.heading("neuron.heading")
    yield say.paragraph(
        "neuron.minimal" if minimal else "neuron.integers",
        say("neuron.scaled", divisor=f.number(divisor)) if divisor > 1 else "neuron.in_range",
        total=f.number(sum(map(absolute, fed.weights))),
    )
    versions = {"column.integers": fed} | ({"column.scaled": scaled} if divisor > 1 else {})
    yield from values_tables(say, problem, versions)
    if say.intercept and problem.dimension <= 8:
        yield diagram(say, Network((), fed.named(problem.inputs)))
    if rows:
        yield say.paragraph(
            "neuron.check" if len(rows) == len(problem) else "neuron.check_some", count=len(problem)
        )
        wide = problem.dimension > 3 and len(rows) < len(problem)
        header = [
            say.row_heading(problem),
            *[say("column.inequality")] * (not wide),
            *map(say, versions),
        ]
        cells: list[list[Text]] = [
            [
                problem.row_name(row),
                *[say.inequality(problem, row)] * (not wide),
                *(say.substituted(problem, row, version) for version in versions.values()),
            ]
            for row in rows
        ]
        yield Table(header, cells, "c" + "r" * (len(header) - 1))
    if any(neuron.weights):
        shape = {1: "point", 2: "line", 3: "plane"}.get(problem.dimension, "hyperplane")
        yield say.paragraph(f"neuron.{shape}")
        yield Formula(boundary(say, problem, fed))
        if not say.intercept and problem.dimension <= 2:
            yield say.figure(
                "through_origin", lambda words: origin.verdict(problem, neuron, words), "no_bias"
            )
            return
        caption = gallery.verdict_caption(problem, neuron)
        yield say.figure(
            caption, lambda words: gallery.verdict(say.convention.feed(problem), fed, words)
        )


def boundary(say: Voice, problem: Problem, fed: Neuron) -> Math:
    """Write the equation of a neuron's decision boundary."""
    names = list(map(f.name, problem.inputs))
    if say.convention.bias:
        return f.linear([*fed.weights, -fed.threshold], [*names, Math()], 12) + f.math(" = 0")
    return f.linear(fed.weights, names, 12) + f.operator("=") + f.number(fed.threshold)


def values_tables(say: Voice, problem: Problem, versions: dict[str, Neuron]) -> Iterator[Block]:
    """Tabulate a neuron's weights in one or more scalings, across the page if they are few.

    `versions` has each scaling under the catalogue key of its heading.
    """
    d = min(problem.dimension, _SHOWN_WEIGHTS)
    symbols = [*f.weights(d), say.offset]
    columns = [[*n.weights[:d], say.convention.offset(n.threshold)] for n in versions.values()]
    if not say.intercept:
        symbols, columns = symbols[:-1], [values[:-1] for values in columns]
    if d <= _WEIGHTS_ACROSS:
        cells: list[list[Text]] = [
            [say(key), *map(f.number, values)]
            for key, values in zip(versions, columns, strict=True)
        ]
        yield Table(["", *symbols], cells, "l" + "r" * len(symbols))
        return
    entries: list[list[Text]] = [
        [s, *(f.number(c[j], 9) for c in columns)] for j, s in enumerate(symbols)
    ]
    height, blank = -(-len(entries) // 3), [""] * len(entries[0])
    entries += [list(blank)] * (3 * height - len(entries))
    rows = [[cell for entry in entries[i::height] for cell in entry] for i in range(height)]
    yield Table(["", *map(say, versions)] * 3, rows, ("l" + "r" * len(versions)) * 3)
    if d < problem.dimension:
        yield say.paragraph("neuron.more_weights", count=problem.dimension - d)


def _divisor(size: Number) -> int:
    """Return the least of 1, 2, 5, 10, 20, ... that is at least `size`.

    Dividing by such a number keeps decimals short.
    """
    start = max(0, int(int(size).bit_length() * 0.3) - 1)
    return int(next(d for k in count(start) for d in (10**k, 2 * 10**k, 5 * 10**k) if d >= size))
