"""`animate`: a learning rule's training run as a GIF or PDF, with frames the size of a slide."""

import io
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages
from PIL import Image

from separability.figures import picture
from separability.learners.rules.backprop import Backprop
from separability.learners.trace import Trace
from separability.locales import language
from separability.reports.frames.network import network_frames
from separability.reports.frames.neuron import neuron_frames
from separability.reports.voice import Voice
from separability.support.errors import InputError
from separability.support.saving import write_files

_DPI = 160  # so that a slide is 1280 by 720 pixels
_SECONDS = 3  # for which a frame is shown
_SECONDS_IF_MANY = 1.5
_MANY_FRAMES = 20  # frames, past which a GIF would drag
_SECONDS_OF_BENDING = 0.5  # for a network's frames, which are watched and not read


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


def animate(trace: Trace | Backprop, path: str | Path | None = None, lang: str = "en") -> Animation:
    """Animate a training run on two inputs, as a GIF or a PDF with a page for each frame.

    For one neuron, each frame shows the weights, their line, and the row that is about to be
    corrected; a run of more than 60 corrections is sampled. For backpropagation, up to 30 frames
    show the first output's boundary and errors beside the loss.

    Parameters
    ----------
    trace : Trace or Backprop
        A run of `perceptron`, `delta_rule`, `hebb`, `adaline` or `backprop`.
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
        If `trace` is not a run on classes with two inputs, or the path has another extension.

    Examples
    --------
    >>> import separability as sep
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> sep.animate(sep.perceptron(X, [0, 0, 0, 1])).format  # doctest: +SKIP
    'gif'
    """
    if not isinstance(trace, Trace | Backprop):
        raise InputError("an animation needs the trace of a rule for one neuron, or of backprop")
    kind = Path(path).suffix.lower() if path else ".gif"
    inputs = trace.problem.dimension if isinstance(trace, Trace) else trace.X.shape[1]
    if inputs != 2:
        raise InputError(f"an animation needs a problem of two inputs, and this has {inputs:,}")
    if kind not in (".gif", ".pdf"):
        raise InputError("an animation needs a file *.gif or *.pdf")
    if isinstance(trace, Trace):
        frames = neuron_frames(trace, Voice(language(lang), trace.convention))
        seconds = _SECONDS if trace.corrections < _MANY_FRAMES else _SECONDS_IF_MANY
    elif trace.classifications:
        frames, seconds = network_frames(trace, language(lang)), _SECONDS_OF_BENDING
    else:
        raise InputError("an animation needs targets that stand for two classes, such as 0 and 1")
    content = io.BytesIO()
    with picture.styled():
        if kind == ".pdf":
            _write_pdf(frames, content)
        else:
            _write_gif(frames, content, seconds)
    if path:
        write_files({Path(path): content.getvalue()})
    return Animation(content.getvalue(), kind[1:])


def _write_pdf(frames: Iterator[picture.Picture], content: io.BytesIO) -> None:
    with PdfPages(content, metadata={"CreationDate": None}) as pages:
        for frame in frames:
            pages.savefig(frame)


def _write_gif(frames: Iterator[picture.Picture], content: io.BytesIO, seconds: float) -> None:
    images = [Image.open(io.BytesIO(picture.render(f, "png", _DPI))).convert("RGB") for f in frames]
    pauses = [1000 * seconds] * (len(images) - 1) + [1000 * max(2 * seconds, _SECONDS)]
    images[0].save(content, "GIF", save_all=True, append_images=images[1:], duration=pauses, loop=0)
