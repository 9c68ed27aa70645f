"""Sections on learning: how a run ended, a trained multilayer perceptron, and the cross-check."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from separability.figures import gallery, runs
from separability.learners.cross_check import CrossCheck
from separability.learners.rules import neuron_rule
from separability.learners.rules.backprop import Backprop
from separability.learners.rules.mlp import MLP
from separability.learners.trace import Trace
from separability.locales import Language
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Block, Figure, Inline, Table, Text
from separability.reports.sections import statement
from separability.reports.sections.network import diagram, network_figures, units_table
from separability.reports.voice import Voice
from separability.solver.sampling import spread


def cross_check_section(say: Voice, check: CrossCheck) -> Iterator[Block]:
    """Tabulate what each learning method found, and whether that agrees with the verdict."""
    yield say.heading("check.heading")
    events = {
        "delta": ending_sentence(say, check.delta),
        "perceptron": ending_sentence(say, check.perceptron),
    }
    if check.mlp:
        events["mlp"] = _fit_sentence(say, check.mlp)
    else:
        events["numeric"] = say(f"check.numeric_{check.outcomes['numeric']}")
    cells = [[say(f"method.{m}"), events[m], say(f"check.{o}")] for m, o in check.outcomes.items()]
    yield say.paragraph("check.separable" if check.result.separable else "check.not_separable")
    yield Table([say("column.method"), say("column.happened"), say("column.outcome")], cells, "lpl")
    yield say.paragraph("check.agrees" if check.agrees else "check.conflict")
    if (mlp := check.mlp) and (fed := mlp.problem) is not None and fed.dimension == 2:
        yield _trained_regions(say, fed, mlp)


def _trained_regions(say: Voice, problem: Problem, mlp: MLP) -> Figure:
    """Return the figure of a trained network's decision regions."""

    def draw(words: Language) -> object:
        network, failing = mlp.network, np.array(mlp.wrong_rows, np.intp)
        return gallery.regions(problem, network, network.outputs[0], failing, words)

    return say.figure("trained", draw)


def ending_sentence(say: Voice, trace: Trace) -> list[Inline]:
    """Say how a training run ended, such as by converging, cycling or running out of epochs."""
    if trace.walk.always and trace.ending in ("converged", "not separable", "missed"):
        key = "ending.passes_right" if trace.converged else "ending.passes_wrong"
        return say(key, count=trace.epochs)
    earlier, later = trace.cycle or (0, 0)
    key = "cycle_start" if trace.cycle and not earlier else trace.ending.replace(" ", "_")
    count = trace.epochs if trace.ending == "out of epochs" else trace.corrections
    return say(f"ending.{key}", count=count, earlier=earlier, later=later)


def _fit_sentence(say: Voice, mlp: MLP) -> list[Inline]:
    """Say whether a multilayer perceptron fitted every row, and give its layer sizes."""
    sizes = "-".join(map(str, mlp.net.sizes))
    return say(
        "ending.fitted" if mlp.converged else "ending.unfitted",
        sizes=sizes,
        count=len(mlp.wrong_rows),
    )


def rule_sentence(
    say: Voice, rule: str, constant: Text, damped: bool = False, fixed_bias: bool = False
) -> list[Inline]:
    """State how a learning rule updates the weights. `constant` is the learning rate."""
    change = "rule.raise_bias" if say.convention.bias else "rule.lower_threshold"
    offset = say(
        "rule.keep" if fixed_bias else change,
        step=f.math(neuron_rule(rule).step),
        offset=say.offset,
    )
    return say(f"rule.{'damped' if damped else rule}", constant=constant, offset=offset)


def progress_figure(say: Voice, run: Trace | MLP | Backprop) -> Figure:
    """Return the figure of a run's learning curve, by epoch."""
    return say.figure(runs.learning_curve(run)[0], lambda words: runs.progress(run, words))


def mlp_blocks(say: Voice, mlp: MLP) -> Iterator[Block]:
    """Yield the report on a trained multilayer perceptron: its loss, weights and outputs."""
    settings: dict[str, Any] = {name: f.value(v, 3) for name, v in mlp.settings.items()}
    yield say.paragraph("mlp.about", "mlp.adam", **settings)
    yield say.paragraph(_fit_sentence(say, mlp), say("mlp.attempts", count=mlp.attempts))
    yield errors_table(say, "loss", mlp.losses)
    yield progress_figure(say, mlp)
    network = mlp.network
    yield say.paragraph("mlp.weights")
    yield units_table(say, network, rounded_to=4)
    yield diagram(say, network)
    if (problem := mlp.problem) is None:
        return
    if mlp.wrong_rows:
        yield say.paragraph("mlp.wrong", rows=say.rows(problem, mlp.wrong_rows))
    if len(problem) <= statement.ALL_ROWS:
        pairs = zip(problem.rows.tolist(), mlp.outputs(problem)[:, 0], strict=True)
        cells = [
            [problem.row_name(r), str(int(bool(problem.label(r)))), f"{y:.3f}"] for r, y in pairs
        ]
        yield Table(
            [say.row_heading(problem), say("mlp.wanted"), say("column.output")], cells, "ccr"
        )
    failing = np.array(mlp.wrong_rows, np.intp)
    yield from network_figures(say, problem, network, network.outputs[0], failing)


def errors_table(say: Voice, quantity: str, values: list[float]) -> Table:
    """Tabulate the loss at about a dozen evenly spaced epochs, including the last."""
    passes = sorted({*spread(np.arange(len(values)), 12).tolist(), len(values) - 1} - {-1})
    cells: list[list[Text]] = [[say.language.integer(k + 1), f.value(values[k])] for k in passes]
    return Table([say("trace.pass"), say(f"figure.{quantity}")], cells, "rr")
