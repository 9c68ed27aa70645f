"""Traces, trained networks, and the cross-check."""

from collections.abc import Iterator

import numpy as np

from separability.figures import gallery
from separability.learners.agreement import CrossCheck
from separability.learners.lookup import neuron_rule
from separability.learners.rules.mlp import MLP
from separability.learners.trace import Step, Trace
from separability.learners.walk import State
from separability.model.neuron import Neuron
from separability.model.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Block, Inline, Table, Text
from separability.reports.sections import statement
from separability.reports.sections.solution import values_tables
from separability.reports.voice import Voice
from separability.solver.picking import spread

SHOWN_STEPS = 100
SHOWN_IN_VAIN = 25  # of a run that can never end
_WEIGHT_COLUMNS = 5


def cross_check_section(say: Voice, check: CrossCheck) -> Iterator[Block]:
    yield say.heading("check.heading")
    events = {"delta": _ending(say, check.delta), "perceptron": _ending(say, check.perceptron)}
    if check.mlp:
        events["mlp"] = _fit(say, check.mlp)
    else:
        events["numeric"] = say(f"check.numeric_{check.outcomes['numeric']}")
    cells = [[say(f"method.{m}"), events[m], say(f"check.{o}")] for m, o in check.outcomes.items()]
    yield say.paragraph("check.separable" if check.result.separable else "check.not_separable")
    yield Table([say("column.method"), say("column.happened"), say("column.outcome")], cells, "lpl")
    yield say.paragraph("check.agrees" if check.agrees else "check.conflict")
    if (mlp := check.mlp) and (fed := mlp.problem) is not None and fed.dimension == 2:
        yield say.figure("regions", lambda words: gallery.regions(fed, mlp, words))


def _ending(say: Voice, trace: Trace) -> list[Inline]:
    earlier, later = trace.cycle or (0, 0)
    key = "cycle_start" if trace.cycle and not earlier else trace.ending.replace(" ", "_")
    return say(f"ending.{key}", count=trace.corrections, earlier=earlier, later=later)


def _fit(say: Voice, mlp: MLP) -> list[Inline]:
    sizes = "-".join(map(str, mlp.net.sizes))
    return say(
        "ending.fitted" if mlp.converged else "ending.unfitted",
        sizes=sizes,
        count=len(mlp.wrong_rows),
    )


def rule_sentence(say: Voice, rule: str, constant: Text, damped: bool = False) -> list[Inline]:
    key = "damped" if damped else rule
    offset = "rule.raise_bias" if say.convention.bias else "rule.lower_threshold"
    return say(
        f"rule.{key}",
        constant=constant,
        offset=say(offset, step=f.math(neuron_rule(rule).step)),
    )


def trace_blocks(say: Voice, trace: Trace, most: int | None) -> Iterator[Block]:
    problem = trace.problem
    yield from statement.caveats(say, problem)
    yield say.paragraph(say.rule(problem))
    yield say.paragraph(rule_sentence(say, trace.rule, f.number(trace.constant), trace.damped))
    yield from steps_blocks(say, trace, most)
    proof = say("trace.proof", rows=say.rows(problem, trace.proof.rows)) if trace.proof else None
    yield say.paragraph(_ending(say, trace), proof)
    if problem.dimension > _WEIGHT_COLUMNS:
        yield from values_tables(
            say, problem, {"column.last": Neuron(trace.end.weights, trace.end.threshold)}
        )
    if problem.dimension == 2:
        yield say.figure("training", lambda words: gallery.first_and_last(trace, words))
    if trace.epochs > 1:
        yield say.figure("corrections", lambda words: gallery.by_pass(trace, words))


def steps_blocks(say: Voice, trace: Trace, most: int | None = None) -> Iterator[Block]:
    """The starting values, and a line for each correction."""
    problem, total = trace.problem, trace.corrections
    d = problem.dimension if problem.dimension <= _WEIGHT_COLUMNS else 0
    places = list(range(total))
    if most is not None and total > most:
        places = places[: most - most // 5] + places[total - most // 5 :]
        yield say.paragraph("trace.left_out", count=total - len(places))
    rule = neuron_rule(trace.rule)
    header: list[Text] = [
        say("trace.step"),
        say("trace.pass"),
        say.row_heading(problem),
        say("trace.failed"),
    ]
    header += map(f.math, rule.symbols)

    def values(state: State | Step) -> list[Text]:
        return [f.number(v) for v in (*state.weights[:d], say.convention.offset(state.threshold))]

    cells: list[list[Text]] = [["0", *[""] * (len(header) - 1), *values(trace.walk.start)]]
    for place, step in zip(places, trace.replay(set(places)), strict=True):
        relation = say.convention.relation(bool(problem.label(step.row)))
        sizes = rule.quantities(step, bool(problem.label(step.row)))
        failed = say.numbers(step.total, relation, step.old_threshold)
        start: list[Text] = [str(place + 1), str(step.epoch), problem.row_name(step.row), failed]
        cells.append([*start, *map(f.number, sizes), *values(step)])
    header += [*f.weights(d), say.offset]
    yield Table(header, cells, "rrcc" + "r" * (len(header) - 4))


def mlp_blocks(say: Voice, mlp: MLP) -> Iterator[Block]:
    yield say.paragraph("mlp.about", _fit(say, mlp), say("mlp.attempts", count=mlp.attempts))
    passes = sorted({*spread(np.arange(len(mlp.losses)), 12).tolist(), len(mlp.losses) - 1} - {-1})
    yield Table(
        [say("trace.pass"), say("figure.loss")],
        [[str(k + 1), f"{mlp.losses[k]:.4f}"] for k in passes],
        "rr",
    )
    yield say.figure("loss", lambda words: gallery.by_pass(mlp, words))
    if problem := mlp.problem:
        yield from _mlp_on_rows(say, problem, mlp)


def _mlp_on_rows(say: Voice, problem: Problem, mlp: MLP) -> Iterator[Block]:
    if mlp.wrong_rows:
        yield say.paragraph("mlp.wrong", rows=say.rows(problem, mlp.wrong_rows))
    if len(problem) <= 32:
        pairs = zip(problem.rows.tolist(), mlp.outputs(problem)[:, 0], strict=True)
        cells = [
            [problem.row_name(r), str(int(bool(problem.label(r)))), f"{y:.3f}"] for r, y in pairs
        ]
        yield Table(
            [say.row_heading(problem), say("mlp.wanted"), say("column.output")], cells, "ccr"
        )
    yield say.figure("mlp", lambda words: gallery.mlp_diagram(problem.inputs, mlp, words))
    if problem.dimension in (2, 3):
        yield say.figure("regions", lambda words: gallery.regions(problem, mlp, words))
    if mlp.hidden[-1:] == (2,):
        yield say.figure("hidden", lambda words: gallery.hidden_space(problem, mlp, words))
