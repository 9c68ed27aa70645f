"""A finished document, which prints, shows in Jupyter, and saves in any format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from separability.locales import LANGUAGES, language
from separability.readers.source import read_bytes
from separability.reports.document import Document
from separability.reports.writers import html, latex, markdown, pdf, plain
from separability.support.errors import InputError, quoted
from separability.support.progress import announce
from separability.support.saving import FileKind, refuse_overwriting, write_files

FORMATS = ("txt", "md", "tex", "html", "pdf")
_TITLE_WITHIN = 4096  # bytes


def format_of(path: Path) -> str:
    """Return the output format that a file's extension names, or raise `InputError`."""
    kind = path.suffix.lower().lstrip(".")
    kind = {"htm": "html", "markdown": "md"}.get(kind, kind)
    if kind not in FORMATS:
        endings = ", ".join(f".{ending}" for ending in FORMATS)
        raise InputError(f"{quoted(path.name)} names no format; end it in one of {endings}")
    return kind


@dataclass(frozen=True, repr=False)
class Report:
    """A finished document, which prints as text, shows in Jupyter, and saves in any format.

    Parameters
    ----------
    document : Document
        The title and content, independent of any format.

    Examples
    --------
    >>> import separability as sep
    >>> "w1 + w2 < t" in str(sep.explain("xor", sections="inequalities"))
    True
    """

    document: Document

    def __str__(self) -> str:
        return plain.write(self.document)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return html.fragment(self.document.numbered())

    def save(self, path: str | Path) -> None:
        """Write the document to a file. Markdown and LaTeX get a folder of figures beside it.

        Parameters
        ----------
        path : str or Path
            The file to write, ending in .txt, .md, .tex, .html or .pdf.

        Raises
        ------
        InputError
            If the extension names no format, or a file there is neither a report nor a PDF.
        """
        if format_of(Path(path)) != "pdf":
            refuse_overwriting(Path(path), kind=REPORT)
        write_files(self.files(Path(path)))

    def files(self, path: Path) -> dict[Path, bytes]:
        """Render the document without writing it.

        Parameters
        ----------
        path : Path
            The file that `save` would be given.

        Returns
        -------
        dict of Path to bytes
            The content of each file that `save` would write.
        """
        kind, document = format_of(path), self.document.numbered()
        if kind == "pdf":
            return files_of({path: self.document})
        if kind in ("txt", "html"):
            return {path: (plain if kind == "txt" else html).write(document).encode()}
        folder = re.sub(r"[^\w-]", "-", path.stem) + "-figures"
        source, figures = (markdown if kind == "md" else latex).write(document, folder)
        beside = {path.parent / name: content for name, content in figures.items()}
        return {path: source.encode()} | beside


def files_of(documents: Mapping[Path, Document]) -> dict[Path, bytes]:
    """Render many documents of one format, and return each file's content by path.

    PDFs are compiled in parallel.
    """
    if all(format_of(path) == "pdf" for path in documents):
        numbered = (document.numbered() for document in documents.values())
        return dict(zip(documents, pdf.write_all(numbered), strict=True))
    found: dict[Path, bytes] = {}
    for done, (path, document) in enumerate(documents.items()):
        announce("Writing", done, len(documents))
        found |= Report(document).files(path)
    return found


def _is_report(path: Path) -> bool:
    """Whether an existing file is one of our reports, and so may be overwritten.

    A report is known by its title. A placeholder of one line counts as one.
    """
    start = read_bytes(path)[:_TITLE_WITHIN].decode(errors="replace").strip()
    if "\n" not in start and not re.fullmatch("[01xX-]+", start):
        return True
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
    openings = [re.escape(title.partition("{")[0]) for title in titles if title[0] != "{"]
    return bool(re.search(rf"(^|^# |<title>|\\raggedright )({'|'.join(openings)})", start))


REPORT = FileKind("a report", _is_report)
