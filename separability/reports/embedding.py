"""The data and scripts that are embedded in a web page.

Numbers are exact text, and sentences come from the catalogues. A "bench" is the widget of
web/bench.js: a picture of the rows, with a slider for each weight.
"""

import json
from collections.abc import Iterable
from fractions import Fraction
from importlib.resources import files
from typing import Any

from separability.arithmetic.numbers import Number, show
from separability.checker.fast import wrong_rows
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.scales import Scale, Slider
from separability.reports.voice import Voice
from separability.reports.writers.markdown import unicode
from separability.support.printing import printable

type Json = dict[str, Any]

MOST_ROWS = 300  # that a page redraws smoothly on a phone
BENCH_SCRIPTS = (
    *("exact.js", "elements.js", "neuron.js", "frame.js", "shapes.js"),
    *("dragging.js", "picture.js", "controls.js", "bench.js"),
)
_START = (1, Fraction(1, 2), Fraction(1, 2))  # the direction of the starting weights


def resources(folder: str, *names: str) -> str:
    """Return the text of these files in a folder of the package, joined in order."""
    return "\n".join((files("separability") / folder / name).read_text("utf-8") for name in names)


def scripts(embedded: Json, code: str) -> str:
    """Return two <script> elements: the `embedded` data as JSON, and the `code` that reads it.

    With no `<` in the data, no user's text can end its element.
    """
    data = json.dumps(embedded, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<script type="application/json" id="embedded">{data}</script>\n'
        f'<script>\n"use strict";\n{code}</script>\n'
    )


def page_settings(say: Voice, *sections: str) -> Json:
    """Return what all of a page's scripts share: the convention and the sentences.

    `sections` names the parts of the catalogue to include besides those that a bench needs.
    """
    catalogue = say.language.catalogue
    return {
        "tie": say.convention.tie,
        "bias": say.convention.bias,
        "relations": [say.convention.relation(fires) for fires in (False, True)],
        "words": {
            f"{section}.{key}": entry
            for section in ("play", "column", "figure", *sections)
            for key, entry in catalogue[section].items()
        },
    }


def neuron_values(say: Voice, neuron: Neuron) -> list[str]:
    """Return the weights and then the threshold or bias, as exact text."""
    values: list[Number] = [*neuron.weights, say.convention.offset(neuron.threshold)]
    return list(map(show, values))


def slider_values(sliders: Iterable[Slider]) -> list[list[str | None]]:
    """Return each slider's step and limit, as exact text."""
    return [[show(s.step), None if s.reach is None else show(s.reach)] for s in sliders]


def bench(say: Voice, problem: Problem, scale: Scale) -> Json:
    """Return the data of a bench: the rows, the sliders, and a starting neuron that is wrong.

    The problem's inputs must already be recoded for the convention.
    """
    start = scale.across(_START)
    if not len(wrong_rows(problem, start)):
        start = Neuron([-w for w in start.weights], -start.threshold)
    sides = [printable(say.side(problem, fires)) for fires in (False, True)]
    if problem.sides == ("0", "1"):
        sides = [say.language("figure.output", value=side) for side in sides]
    return {
        "inputs": [unicode(f.name(name)) for name in problem.inputs],
        "sides": sides,
        "noun": say.language(f"column.{problem.noun}"),
        "cube": problem.is_boolean,
        "rows": [
            [problem.row_name(row), problem.label(row), *map(show, problem.point(row))]
            for row in problem.rows.tolist()
        ],
        "scale": slider_values(scale.sliders),
        "start": neuron_values(say, start),
    }
