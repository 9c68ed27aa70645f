"""`lab`: the page itself, with the small tables, the built-in shapes and the teacher's problems."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from separability.laboratory.capacity import fits
from separability.laboratory.material import material
from separability.locales import language
from separability.model.convention import DELTA_HANDOUT, Convention
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.problems.table import TruthTable
from separability.readers.given import as_problems, is_matrix
from separability.readers.typed.forms import typed_table
from separability.readers.typed.shapes import SHAPE_NAME, SHAPES, sample
from separability.reports import embedding
from separability.reports import formulas as f
from separability.reports.embedding import Json
from separability.reports.report import REPORT
from separability.reports.scales import TABLE_THRESHOLD, TABLE_WEIGHT
from separability.reports.sections.learning import rule_sentence
from separability.reports.voice import Voice
from separability.reports.writers import html
from separability.reports.writers.markdown import unicode
from separability.support.errors import InputError, quoted
from separability.support.progress import announce
from separability.support.saving import refuse_overwriting, write_files

MOST_BYTES = 4 * 10**6  # the built-in problems take about 1 MB of it
_MOST_PROBLEMS = 40
_LISTED = ("or", "and", "xor", "nand", "nor", "xnor", "majority-3", "parity-3", "handout-curved")
_FITTED = ("xor", "parity-3")  # training on all 272 tables would take minutes
_TABS = (
    *("address.js", "chooser.js", "hints.js", "weights.js", "proof.js"),
    *("features.js", "hidden.js", "training.js"),
    *("errors.js", "fits.js", "degree.js", "backprop.js", "main.js"),
)


@dataclass(frozen=True)
class LabPage:
    """The web page that `lab` wrote, which also runs inside Jupyter.

    Parameters
    ----------
    path : Path
        The file that was written.
    html : str
        The whole page, with its data and scripts.

    Examples
    --------
    >>> import separability as sep
    >>> sep.lab().path.name  # doctest: +SKIP
    'lab.html'
    """

    path: Path
    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 46rem; border: 0"
        return f'<iframe style="{style}" srcdoc="{escape(self.html)}"></iframe>'


def lab(
    *problems: Any,
    path: str | Path = "lab.html",
    lang: str = "en",
    convention: Convention = DELTA_HANDOUT,
) -> LabPage:
    """Write an interactive web page, which works offline, for students to experiment on.

    It has every truth table of two or three inputs, and the shapes of `sample`.

    Parameters
    ----------
    *problems : ProblemLike
        Up to 40 problems of your own, of two or three inputs, which are listed first. ``lab(X, y)``
        gives one problem, and a dict gives several by name.
    path : str or Path, default "lab.html"
        The file to write, ending in .html.
    lang : {"en", "es"}, default "en"
        The language of the text.
    convention : Convention, default DELTA_HANDOUT
        How the neuron is written. The default has a threshold and strict inequalities.

    Returns
    -------
    LabPage
        The page's `path` and `html`. It also runs inside Jupyter.

    Raises
    ------
    InputError
        If a problem does not fit, the page would pass 4 MB, or the path is not that of a web page
        or holds a file that is not a report.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> sep.lab(X, [0, 1, 1, 0], path="week1.html").path.name  # doctest: +SKIP
    'week1.html'
    """
    say, path = Voice(language(lang), convention), Path(path)
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"the lab is a web page; end {quoted(path.name)} in .html")
    refuse_overwriting(path, [Path(p) for p in problems if isinstance(p, os.PathLike)], REPORT)
    if len(problems) == 2 and is_matrix(problems[0]):  # lab(X, y)
        problems = (problems,)
    own = [pair for each in problems for pair in _teachers_problems(each)]
    if len(own) > _MOST_PROBLEMS:
        raise InputError(f"a lab has room for {_MOST_PROBLEMS} problems; make several")
    if len(content := _page(say, own).encode()) >= MOST_BYTES:
        raise InputError("with these problems the page would pass 4 MB; make several labs")
    write_files({path: content})
    return LabPage(path, content.decode())


def _teachers_problems(given: Any) -> Iterator[tuple[str, Problem]]:
    """Yield each of the teacher's problems with its file's name or its key, checking its size."""
    for name, problem in as_problems(given).items():
        if problem.dimension not in (2, 3):
            raise InputError(
                f"the lab takes two or three inputs, and {quoted(name)} has {problem.dimension}; "
                "choose some with --columns"
            )
        if not 0 < len(problem) <= embedding.MOST_ROWS:
            raise InputError(
                f"the lab takes 1 to {embedding.MOST_ROWS} rows, and {quoted(name)} has "
                f"{len(problem):,}; give a sample"
            )
        source = Path(given).stem if isinstance(given, os.PathLike) else ""
        if isinstance(problem, Points) and SHAPE_NAME.fullmatch(problem.name):
            source = problem.name
        yield name if isinstance(given, dict) else source, problem


def _page(say: Voice, own: list[tuple[str, Problem]]) -> str:
    """Return the lab's HTML, with all its data, styles and scripts embedded."""
    common, problems = _tables(say)
    for number, (source, problem) in enumerate(own, 1):
        announce("Working out your problems", number - 1, len(own))
        found = problems[f"own{number}"] = _with_fits(say, problem)
        for key in ("title", "question") if source else ():
            found[key] = f"{unicode(source)}: {found[key]}"
    for done, shape in enumerate(SHAPES):
        announce("Working out the shapes", done, len(SHAPES))
        found, title = _with_fits(say, sample(shape)), say.language(f"lab.shape_{shape}")
        question = f"{title}: {say.language('lab.shape_question')}"
        problems[shape] = found | {"title": title, "question": question}
    groups = {
        "own": [f"own{k + 1}" for k in range(len(own))],
        "tables": list(map(str, map(typed_table, _LISTED))),
        "shapes": list(SHAPES),
    }
    embedded = embedding.page_settings(say, "lab", "method") | {
        "problems": problems,
        "common": common,
        "listed": [[k, problems[k]["title"], group] for group in groups for k in groups[group]],
        "tableScale": embedding.slider_values([TABLE_WEIGHT, TABLE_THRESHOLD]),
        "rules": {
            "delta": _rule_sentences(say, "delta", "0.1"),
            "damped": _rule_sentences(say, "delta", "0.1", damped=True),
            "perceptron": _rule_sentences(say, "perceptron", "1"),
        },
    }
    style = embedding.resources("reports/web", "page.css", "bench.css")
    style += embedding.resources("laboratory/tabs", "lab.css")
    code = embedding.resources("reports/web", *embedding.BENCH_SCRIPTS)
    code += embedding.resources("laboratory/tabs", *_TABS)
    title, needs = say.language("title.lab"), say.language("play.needs_script")
    main = f'<main class="separability"><h1>{title}</h1><noscript>{escape(needs)}</noscript></main>'
    body = f"<style>\n{style}</style>\n{main}\n{embedding.scripts(embedded, code)}"
    return html.page(title, say.language.code, body)


def _with_fits(say: Voice, problem: Problem) -> Json:
    """Return a problem's material, with the polynomials and networks that were fitted to it."""
    return material(say, problem) | {"fits": fits(say.convention.on(problem).feed(problem))}


def _rule_sentences(say: Voice, rule: str, constant: str, damped: bool = False) -> list[str]:
    """State a learning rule twice: for a bias that is learned, and for one that is fixed."""
    return [
        unicode(rule_sentence(say, rule, f.math(constant), damped, fixed))
        for fixed in (False, True)
    ]


def _tables(say: Voice) -> tuple[dict[int, Json], dict[str, Json]]:
    """Work out the material for every truth table of two or three inputs.

    To keep the page small, it returns what all tables of a size share apart from what is each one's
    own.
    """
    named = {str(table): table for table in map(typed_table, _LISTED)}
    fitted = {str(typed_table(name)) for name in _FITTED}
    common, problems = {}, {}
    for n in (2, 3):
        every = {}
        for outputs in (f"{value:0{2**n}b}" for value in range(2**2**n)):
            announce("Working out the tables", int(outputs, 2), 2**2**n)
            work_out = _with_fits if outputs in fitted else material
            every[outputs] = work_out(say, named.get(outputs) or TruthTable(outputs))
        first, *others = every.values()
        common[n] = {k: v for k, v in first.items() if all(other[k] == v for other in others)}
        for outputs, found in every.items():
            problems[outputs] = {k: v for k, v in found.items() if k not in common[n]}
            problems[outputs]["size"] = n
    return common, problems
