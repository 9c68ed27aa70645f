"""A finished document, which prints, shows in Jupyter, and saves in any format."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from separability.locales import LANGUAGES, language
from separability.model.errors import InputError, quoted
from separability.model.saving import write_files
from separability.readers.files import holds_a_table
from separability.reports.document import Document
from separability.reports.writers import html, latex, markdown, pdf, text

FORMATS = ("txt", "md", "tex", "html", "pdf")


def format_of(path: Path) -> str:
    kind = path.suffix.lower().lstrip(".")
    kind = {"htm": "html", "markdown": "md"}.get(kind, kind)
    if kind not in FORMATS:
        endings = ", ".join(f".{ending}" for ending in FORMATS)
        raise InputError(f"{quoted(path.name)} names no format; end it in one of {endings}")
    return kind


@dataclass(frozen=True, repr=False)
class Report:
    document: Document

    def __str__(self) -> str:
        return text.write(self.document)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return html.fragment(self.document)

    def save(self, path: str | Path) -> None:
        """Write .txt, .md, .tex, .html or .pdf. Markdown and LaTeX get a folder of figures."""
        if format_of(Path(path)) in ("txt", "md"):
            _refuse_replacing_data(Path(path))
        write_files(self.files(Path(path)))

    def files(self, path: Path) -> dict[Path, bytes]:
        """What `save` would write."""
        kind = format_of(path)
        if kind == "pdf":
            return {path: pdf.write(self.document)}
        if kind in ("txt", "html"):
            return {path: (text if kind == "txt" else html).write(self.document).encode()}
        folder = re.sub(r"[^\w-]", "-", path.stem) + "-figures"
        source, figures = (markdown if kind == "md" else latex).write(self.document, folder)
        beside = {path.parent / name: content for name, content in figures.items()}
        return {path: source.encode()} | beside


def _refuse_replacing_data(path: Path) -> None:
    """Plain text and Markdown hold data too. A report is known by how its title begins."""
    if not os.path.isfile(path) or not holds_a_table(path):  # noqa: PTH113 - never raises
        return
    titles = [
        title
        for words in map(language, LANGUAGES)
        for title in (
            *words.catalogue["title"].values(),
            *words.catalogue["method"].values(),
            words("classes.title"),
            words("classes.outputs_title"),
        )
    ]
    openings = tuple(filter(None, (title.partition("{")[0].encode() for title in titles)))
    if not path.read_bytes().removeprefix(b"# ").startswith(openings):
        raise InputError(f"{path} exists, and holds a table; choose another name to write to")
