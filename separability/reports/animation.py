"""`animate`: a learning rule's training run as a GIF or PDF, with frames the size of a slide."""

import io
import textwrap
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image

from separability.figures import canvas, picture, plane
from separability.learners.trace import Trace
from separability.learners.walk import State
from separability.locales import language
from separability.model.convention import is_right
from separability.model.neuron import Neuron
from separability.reports import formulas as f
from separability.reports.document import Text, inlines
from separability.reports.sections.learning import ending_sentence
from separability.reports.voice import Voice
from separability.reports.writers import markdown
from separability.solver.sampling import spread
from separability.support.errors import InputError
from separability.support.saving import write_files

_FRAMES = 60  # a longer run is sampled, to keep the file small
_SLIDE = (8.0, 4.5)  # inches
_DPI = 160  # so that a slide is 1280 by 720 pixels
_SECONDS = 3  # for which a frame is shown
_SECONDS_IF_MANY = 1.5
_MANY_FRAMES = 20  # frames, past which a GIF would drag


@dataclass(frozen=True, repr=False)
class Animation:
    """The frames of a training run, which play in Jupyter if they are a GIF.

    Parameters
    ----------
    content : bytes
        The content of the file.
    format : {"gif", "pdf"}
        The format of the file.

    Examples
    --------
    >>> import separability as sep
    >>> sep.animate(sep.hebb("and")).content[:3]  # doctest: +SKIP
    b'GIF'
    """

    content: bytes
    format: str

    def __repr__(self) -> str:
        return f"<Animation: {len(self.content):,} bytes of {self.format.upper()}>"

    def _repr_html_(self) -> str | None:
        source = f"data:image/gif;base64,{b64encode(self.content).decode()}"
        return f'<img alt="" src="{source}">' if self.format == "gif" else None


def animate(trace: Trace, path: str | Path | None = None, lang: str = "en") -> Animation:
    """Animate a training run on two inputs, as a GIF or a PDF with a page for each frame.

    Each frame shows the weights, their line, and the row that is about to be corrected. A run of
    more than 60 corrections is sampled.

    Parameters
    ----------
    trace : Trace
        A run of `perceptron`, `delta_rule`, `hebb` or `adaline`.
    path : str or Path, optional
        The file to write, ending in .gif or .pdf. By default a GIF is made and not written.
    lang : {"en", "es"}, default "en"
        The language of the text.

    Returns
    -------
    Animation
        The file's `content` and `format`. A GIF plays in Jupyter.

    Raises
    ------
    InputError
        If `trace` is not a run on two inputs, or the path has another extension.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> sep.animate(sep.perceptron(X, [0, 0, 0, 1])).format  # doctest: +SKIP
    'gif'
    """
    if not isinstance(trace, Trace):
        raise InputError("an animation needs the trace of a rule for one neuron")
    kind = Path(path).suffix.lower() if path else ".gif"
    if trace.problem.dimension != 2 or kind not in (".gif", ".pdf"):
        raise InputError("an animation needs a problem of two inputs, and a file *.gif or *.pdf")
    content = io.BytesIO()
    with picture.styled():
        frames = _frames(trace, Voice(language(lang), trace.convention))
        (_write_pdf if kind == ".pdf" else _write_gif)(frames, content)
    if path:
        write_files({Path(path): content.getvalue()})
    return Animation(content.getvalue(), kind[1:])


def _write_pdf(frames: Iterator[picture.Picture], content: io.BytesIO) -> None:
    with PdfPages(content, metadata={"CreationDate": None}) as pages:
        for frame in frames:
            pages.savefig(frame)


def _write_gif(frames: Iterator[picture.Picture], content: io.BytesIO) -> None:
    images = [Image.open(io.BytesIO(picture.render(f, "png", _DPI))).convert("RGB") for f in frames]
    pause = 1000 * (_SECONDS if len(images) <= _MANY_FRAMES else _SECONDS_IF_MANY)
    pauses = [pause] * (len(images) - 1) + [2 * pause]
    images[0].save(content, "GIF", save_all=True, append_images=images[1:], duration=pauses, loop=0)


def _frames(trace: Trace, say: Voice) -> Iterator[picture.Picture]:
    """Yield a frame for evenly spaced corrections, and a last one that says how the run ended."""
    wanted = set(spread(np.arange(trace.corrections), _FRAMES).tolist())
    state, words = trace.walk.start, say.language
    corrections = (event for event in trace.events() if event.row is not None)
    for step, event in enumerate(corrections):
        if step in wanted and event.row is not None:
            title = words("figure.step", step=step + 1, total=trace.corrections)
            yield _frame(
                trace, say, state, title, _about_row(trace, say, state, event.row), event.row
            )
        state = event.state
    ending = textwrap.wrap(markdown.unicode(ending_sentence(say, trace)), 34)
    yield _frame(trace, say, state, words(f"method.{trace.rule}"), ending)


def _about_row(trace: Trace, say: Voice, state: State, place: int) -> list[str]:
    """Return a frame's lines about one row: its inequality, and whether `state` satisfies it."""
    problem, neuron = trace.problem, Neuron(state.weights, state.threshold)
    row = int(problem.rows[place])
    lead = neuron.total(trace.walk.points.point(place)) - state.threshold
    holds = is_right(lead, problem.label(row), trace.convention.tie)
    outcome = (
        "figure.too_near"
        if holds and trace.walk.dead_zone
        else "play.holds"
        if holds
        else "play.fails"
    )
    lines: list[Text] = [
        [*inlines(say.row_heading(problem)), f" {problem.row_name(row)}:"],
        say.inequality(problem, row),
        [say.substituted(problem, row, neuron), "   ", *say(outcome)],
    ]
    return list(map(markdown.unicode, lines))


def _frame(
    trace: Trace, say: Voice, state: State, title: str, lines: list[str], place: int | None = None
) -> picture.Picture:
    """Draw one slide: the points and the decision boundary, beside the weights and `lines`.

    `place` is the index of the point that is about to be corrected.
    """
    figure, words = picture.Picture(_SLIDE), say.language
    ax = figure.add_axes((0.08, 0.13, 0.45, 0.8))
    plane.points(ax, trace.convention.feed(trace.problem), words)
    plane.boundary(ax, Neuron(state.weights, state.threshold, trace.walk.tie), words)
    for side in (1, -1) if trace.walk.dead_zone else ():
        edge = Neuron(state.weights, state.threshold + side * trace.walk.dead_zone)
        ax.plot(*plane.cut(ax, edge.plane)[1].T, color=canvas.BLUE, linestyle=":")
    if place is not None:
        x = canvas.floats(trace.walk.points, [place])
        canvas.mark(ax, x, words("figure.corrected"), canvas.ORANGE)
    figure.legend(
        loc="lower left", bbox_to_anchor=(0.56, 0.02), ncols=2, fontsize=9, labelspacing=1
    )
    pairs = zip(
        [*f.weights(2), say.offset],
        [*state.weights, say.convention.offset(state.threshold)],
        strict=True,
    )
    values = [f"{markdown.unicode(symbol)} = {canvas.short(value)}" for symbol, value in pairs]
    figure.text(0.58, 0.93, title, va="top", fontsize=17, weight="bold")
    figure.text(0.58, 0.80, "\n".join(values), va="top", fontsize=15, linespacing=1.4)
    size = 15 if max(map(len, lines)) < 26 else 11
    figure.text(
        0.58, 0.50, "\n".join(lines), va="top", fontsize=size, linespacing=1.5, color="#9c3d00"
    )
    return figure
