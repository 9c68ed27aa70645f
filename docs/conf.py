"""Sphinx's settings. Build the site with `sphinx-build -W -E docs build/site`."""

import os
import re
from pathlib import Path

from sphinx.application import Sphinx

import separability

DOCS = Path(__file__).resolve().parent
LINK = re.compile(r"\[(?P<text>[^\]]*)\]\((?!\w+:|#)(?P<target>[^ )]+)\)")

project = "separability"
release = separability.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "numpydoc"]

html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = False
myst_heading_anchors = 3  # so that `page.md#heading` works as it does in the repository

default_role = "code"
autosummary_generate = False  # the reference is one page
autodoc_typehints = "none"  # the docstrings give the types
autodoc_member_order = "groupwise"
numpydoc_show_class_members = False  # autodoc lists them
toc_object_entries_show_parents = "hide"


def rebased(text: str, folder: Path) -> str:
    """Markdown from `folder`, with its links made relative to docs/.

    MyST offers a linked source file as a download. A folder cannot be one, so its link is dropped.
    """

    def rebase(link: re.Match[str]) -> str:
        target = folder / link["target"]
        if target.is_dir():
            return link["text"]
        path = Path(os.path.relpath(target, DOCS)).as_posix()
        return f"[{link['text']}]({path.replace('../README.md', 'index.md')})"

    return LINK.sub(rebase, text)


def adapt(app: Sphinx, name: str, source: list[str]) -> None:
    """Adapt a page that is written for the repository to the site."""
    source[0] = rebased(source[0], DOCS)
    if name == "index":
        readme = DOCS.parent / "README.md"
        app.env.note_dependency(readme)
        source[0] = f"{rebased(readme.read_text('utf-8'), readme.parent)}\n{source[0]}"
    elif name == "api":
        source[0] = source[0].replace("PUBLIC_NAMES", "\n   ".join(separability.__all__))


def setup(app: Sphinx) -> None:
    app.connect("source-read", adapt)
