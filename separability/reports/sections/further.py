"""A section for each further question."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from separability.analysis.fewest_errors import FewestErrors
from separability.analysis.lowest_degree import LowestDegree
from separability.analysis.max_margin import MaxMargin
from separability.analysis.minimal_weights import MinimalWeights
from separability.analysis.multiclass import Multiclass
from separability.analysis.separation import Separation
from separability.analysis.smallest_network import SmallestNetwork
from separability.arithmetic.numbers import absolute, rounded
from separability.learners.rules.mlp import MLP
from separability.learners.trace import Trace
from separability.model.neuron import Network, Neuron
from separability.model.points import Dataset
from separability.model.table import Problem
from separability.reports import formulas as f
from separability.reports.document import Block, Formula, Math, Table, Text
from separability.reports.sections.pictures import figure
from separability.reports.sections.solution import values_tables
from separability.reports.voice import Voice
from separability.solver.result import Result

_UNITS, _TERMS, _VERDICTS = 12, 32, 45


def weights_section(say: Voice, problem: Problem, found: MinimalWeights) -> Iterator[Block]:
    yield say.heading("weights.heading")
    key = "weights.proved" if found.proved else "weights.unproved"
    yield say.paragraph(key, total=f.number(found.total))
    yield from values_tables(say, problem, {"column.integers": say.fed(found.neuron)})


def margin_section(say: Voice, problem: Problem, found: MaxMargin, run: Trace) -> Iterator[Block]:
    yield say.heading("margin.heading")
    if found.squared_margin is None:
        yield say.paragraph("margin.infinite")
        return
    margin = f.number(Fraction(rounded(Fraction(rounded(found.squared_margin, 30).sqrt()), 4)))
    key = "margin.proved" if found.proved else "margin.unproved"
    yield say.paragraph(key, margin=margin, rows=say.rows(problem, found.support))
    if problem.dimension <= 6:
        fed, top = say.fed(found.neuron), max(map(absolute, found.neuron.weights))
        unit = Neuron(
            [rounded(Fraction(w, top), 4) for w in fed.weights], rounded(fed.threshold / top, 4)
        )
        yield from values_tables(say, problem, {"column.widest": unit})
    outcome = say("margin.converged" if run.converged else "margin.stopped", count=run.corrections)
    yield say.paragraph("margin.novikoff", outcome, bound=f.number(found.novikoff_bound))


def degree_section(say: Voice, problem: Problem, found: LowestDegree) -> Iterator[Block]:
    yield say.heading("degree.heading")
    if found.degree is None:
        yield say.paragraph("degree.none")
        return
    yield say.paragraph("degree.found", degree=found.degree, count=len(found.terms))
    monomials = sorted(found.terms, key=lambda m: (-len(m), m))
    products = [_product(problem, monomial) for monomial in monomials]
    yield Formula(f.linear([found.terms[m] for m in monomials], products, _TERMS))
    if found.proof and found.degree > 1:
        key = "degree.proved" if found.proved else "degree.unproved"
        yield say.paragraph(key, lower=found.degree - 1, rows=say.rows(problem, found.proof.rows))
    if problem.dimension in (2, 3) and found.degree > 1:
        yield figure(say, "curve" if problem.dimension == 2 else "surface", "curve", problem, found)


def _product(problem: Problem, monomial: tuple[int, ...]) -> Math:
    factors = [f.name(problem.inputs[j], power) for j, power in Counter(monomial).items()]
    symbols = all(factor.tokens[0].kind == "symbol" for factor in factors)
    return f.joined(factors, Math() if symbols else f.mark("·"))


def network_section(
    say: Voice, problem: Problem, found: SmallestNetwork | None, mlp: MLP | None
) -> Iterator[Block]:
    yield say.heading("network.heading")
    if found and not found.hidden_units:
        yield say.paragraph("network.none_needed")
    elif found:
        least = "network.proved" if found.proved else say("network.unproved", count=found.at_least)
        yield say.paragraph("network.found", least, count=found.hidden_units)
        yield from network_blocks(say, problem, found.network)
        if len(problem) <= 8:
            yield network_outputs(say, problem, found.network)
    if mlp:
        sizes = "-".join(map(str, mlp.net.sizes))
        key = "network.trained" if mlp.converged else "network.partly"
        yield say.paragraph(key, sizes=sizes, count=len(mlp.wrong_rows) or mlp.hidden[0])
        if problem.dimension == 2:
            yield figure(say, "regions", "regions", say.convention.feed(problem), mlp)


def network_blocks(say: Voice, problem: Problem, network: Network) -> Iterator[Block]:
    names, hidden = list(map(f.name, problem.inputs)), f.weights(len(network.hidden), "h")
    units = [
        (h, names, say.fed(unit)) for h, unit in zip(hidden[:_UNITS], network.hidden, strict=False)
    ]
    cells: list[list[Text]] = []
    for symbol, inputs, unit in [*units, (f.math("y"), hidden, network.output)]:
        relation = f.operator(say.convention.relation(True))
        if say.convention.bias:
            test = (
                f.linear([*unit.weights, -unit.threshold], [*inputs, Math()])
                + relation
                + f.number(0)
            )
        else:
            test = f.linear(unit.weights, inputs) + relation + f.number(unit.threshold)
        cells.append([symbol, test])
    if len(hidden) > _UNITS:
        cells.insert(-1, [f.mark("⋯"), ""])
    yield Table([say("column.unit"), say("column.fires_when")], cells, "cl")
    if len(hidden) * problem.dimension <= 9:
        yield figure(say, "network", "diagram", problem.inputs, network, say.convention)
    if len(hidden) <= 4 and problem.dimension == 2:
        fed = say.convention.feed(problem), network.fed(say.convention)
        yield figure(say, "lines", "network_lines", *fed)


def network_outputs(say: Voice, problem: Problem, network: Network) -> Table:
    """What each neuron gives on each row."""
    names = [*f.weights(len(network.hidden), "h"), f.math("y")]
    columns = [*network.hidden_outputs(problem).T, network.predict(problem)]
    cells: list[list[Text]] = [
        [n, *(str(int(v)) for v in c)] for n, c in zip(names, columns, strict=True)
    ]
    rows = map(problem.row_name, problem.rows.tolist())
    return Table([say.row_heading(problem), *rows], cells, "c" * (1 + len(problem)))


def errors_section(say: Voice, problem: Problem, found: FewestErrors) -> Iterator[Block]:
    yield say.heading("errors.heading")
    if not found.rows:
        yield say.paragraph("errors.none")
        return
    least = "errors.proved" if found.proved else say("errors.unproved", count=found.at_least)
    yield say.paragraph(
        "errors.found", least, count=len(found.rows), rows=say.rows(problem, found.rows)
    )
    yield from values_tables(say, problem, {"column.integers": say.fed(found.neuron)})


def separation_section(say: Voice, problem: Problem, found: Separation) -> Iterator[Block]:
    yield say.heading("separation.heading")
    if found.kind == "overlap":
        yield say.paragraph("separation.overlap")
        return
    columns = say("separation.columns", count=len(found.columns), names=say.listing(found.columns))
    yield say.paragraph(
        "separation.complete" if found.kind == "complete" else "separation.quasi",
        columns if found.columns else None,
        "separation.no_estimate",
        count=len(found.rows),
        rows=say.rows(problem, found.rows),
    )


def against_rest_section(say: Voice, rest: dict[str, Result]) -> Iterator[Block]:
    yield say.paragraph("classes.three", count=len(rest))
    yield say.heading("classes.rest")
    yield from verdicts_table(say, "column.class", rest)


def classes_section(say: Voice, data: Dataset, found: Multiclass) -> Iterator[Block]:
    yield from against_rest_section(say, found.one_vs_rest)
    yield say.heading("classes.pairs")
    pairs = {say.language("classes.against", a=a, b=b): r for (a, b), r in found.pairs.items()}
    yield from verdicts_table(say, "column.pair", pairs)
    yield say.heading("classes.argmax")
    if (scores := found.argmax.scores) is None:
        rows = sorted({row for row, _ in found.argmax.multipliers or ()})
        yield say.paragraph(
            "classes.no_scores", rows=say.rows(data.against_rest(data.classes[0]), rows)
        )
        return
    yield say.paragraph("classes.scores")
    symbols = [*f.weights(len(data.inputs), "x"), Math()]
    if say.convention.bipolar and data.matrix.is_binary:
        scores = {name: (w, 2 * bias + sum(w)) for name, (w, bias) in scores.items()}
    cells: list[list[Text]] = [
        [name, f.linear([*w, bias], symbols, 6)] for name, (w, bias) in scores.items()
    ]
    yield Table([say("column.class"), say("column.score")], cells[:_VERDICTS], "ll")


def verdicts_table(say: Voice, heading: str, results: dict[str, Result]) -> Iterator[Block]:
    """If they are too many, those that are not separable come first."""
    names = list(results)
    if len(names) > _VERDICTS:
        yield say.paragraph(
            "classes.many", count=len(names), yes=sum(map(bool, results.values())), shown=_VERDICTS
        )
        names = sorted(names, key=lambda name: results[name].separable)[:_VERDICTS]
    cells: list[list[Text]] = []
    for name in names:
        result = results[name]
        rows = result.proof and say.rows(result.problem, result.proof.rows)
        cells.append([name, say("classes.clash", rows=rows) if rows else say("classes.separable")])
    yield Table([say(heading), say("column.verdict")], cells, "lp")
