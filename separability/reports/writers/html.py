"""One web page that needs nothing else: MathML, inline SVG and a little JavaScript."""

import json
import re
from collections.abc import Iterator, Sequence
from html import escape
from math import ceil

from separability.reports.document import (
    Blank,
    Block,
    Document,
    Figure,
    Formula,
    Heading,
    Math,
    Paragraph,
    Playground,
    Table,
    Text,
    Token,
    rendered,
)
from separability.reports.embedding import BENCH_SCRIPTS, resources, scripts
from separability.reports.writers.markdown import unicode
from separability.support.printing import printable

_LETTER = 0.68  # ems, a generous width for one letter
_PADDING = 1.1  # ems around each column
_PROSE = 12  # letters, the narrowest that a column of prose may be
_PHONE = 32  # ems, the widest table that is legible at 360 pixels
_TAGS = {"symbol": "mi", "name": "mtext", "number": "mn", "operator": "mo", "mark": "mo"}


def write(document: Document) -> str:
    """Return the document as a whole web page, with the scripts that its sliders need."""
    body = fragment(document, playing=True)
    playing = [b.settings for b in document.blocks if isinstance(b, Playground) and b.settings]
    if playing:
        code = resources("reports/web", *BENCH_SCRIPTS, "playground.js")
        body += f"<style>\n{resources('reports/web', 'bench.css')}</style>\n"
        body += scripts(playing[0], code)
    return page(document.title, document.lang, body)


def page(title: str, lang: str, body: str) -> str:
    """Wrap a `body` of HTML in the skeleton of a page."""
    return (
        f'<!doctype html>\n<html lang="{lang}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="color-scheme" content="only light">\n'
        f'<link rel="icon" href="data:,">\n<title>{_escaped(title)}</title>\n</head>\n'
        f"<body>\n{body}</body>\n</html>\n"
    )


def fragment(document: Document, playing: bool = False) -> str:
    """Return the document as one element, for a page or a notebook.

    Sliders are left out unless `playing`, since they need a page's scripts.
    """
    shown = [block for block in document.blocks if playing or not isinstance(block, Playground)]
    shown[:0] = [Heading(document.title, 1)] if document.title else []
    parts = list(map(_block, shown, range(len(shown)), strict=True))
    body = "\n".join(_under_titles(shown, parts) if document.running_titles else parts)
    return (
        f"<style>\n{resources('reports/web', 'page.css')}</style>\n"
        f'<article class="separability tex2jax_ignore mathjax_ignore">\n{body}\n</article>\n'
    )


def _under_titles(blocks: list[Block], parts: list[str]) -> Iterator[str]:
    """Wrap each top-level heading and what follows in a section, for running titles.

    In print the section is laid out as a table, whose head is repeated on every page.
    """
    for k, (block, part) in enumerate(zip(blocks, parts, strict=True)):
        if isinstance(block, Heading) and block.level == 1:
            yield "</div></section>" if k else ""
            yield f'<section class="leaf"><header>{part}</header><div>'
        else:
            yield part
    yield "</div></section>"


def _block(block: Block, place: int = 0) -> str:
    """Render one block. Its `place` in the document keeps the ids in its SVG unique."""
    if isinstance(block, Heading):
        return f"<h{block.level}>{_line(block.text)}</h{block.level}>"
    if isinstance(block, Paragraph):
        return f"<p>{_line(block.text)}</p>"
    if isinstance(block, Formula):
        return f'<p class="formula">{_line(block.math)}</p>'
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Figure):
        svg = block.render("svg").decode()
        # Every figure on a page numbers its parts from 1.
        svg = re.sub(r'( id="|href="#|url\(#)', rf"\1f{place}-", svg[svg.index("<svg") :])
        svg = re.sub(r"<!--.*?-->", "", svg.replace("<svg", '<svg aria-hidden="true"', 1))
        return f"<figure>{svg}<figcaption>{_line(block.caption)}</figcaption></figure>"
    bench = f'<div class="playground" data-problem="{escape(json.dumps(block.problem))}"></div>'
    return _block(block.heading) + _block(block.introduction) + (bench if block.problem else "")


def _table(table: Table) -> str:
    """Render a table.

    In a wide table each cell names its column, since on a phone the rows become cards.
    """
    width = _width(table)
    has_fields = any(isinstance(cell, Blank) for cells in table.rows for cell in cells)
    wide = width > _PHONE and not has_fields
    names = [f' data-column="{escape(unicode(cell))}"' if wide else "" for cell in table.header]

    def row(cells: Sequence[Text], tag: str) -> str:
        triples = zip(cells, table.align, names, strict=True)
        return "".join(f"<{tag} class={a}{name}>{_line(c)}</{tag}>" for c, a, name in triples)

    rows = "\n".join(f"<tr>{row(cells, 'td')}</tr>" for cells in table.rows)
    kinds = " ".join(kind for kind, applies in (("total", table.total), ("wide", wide)) if applies)
    return (
        f'<div class="fit" style="--width: {width}"><table class="{kinds}">'
        f"<thead><tr>{row(table.header, 'th')}</tr></thead>\n<tbody>{rows}</tbody></table></div>"
    )


def _width(table: Table) -> int:
    """Estimate a table's width generously, in ems. Headings and prose wrap; other cells do not."""
    letters = 0
    for heading, align, *cells in zip(table.header, table.align, *table.rows, strict=True):
        unbroken = [_PROSE] if align == "p" else [len(unicode(cell)) for cell in cells]
        letters += max([*unbroken, *map(len, unicode(heading).split())], default=0)
    return ceil(_LETTER * letters + _PADDING * len(table.header))


def _escaped(text: str) -> str:
    return escape(printable(text))


def _plain(text: str) -> str:
    """Render plain text: a `Blank` as an input field, and anything else escaped."""
    if not isinstance(text, Blank):
        return _escaped(text)
    data = {name: getattr(text, name) for name in ("group", "part", "column", "kind")}
    attributes = "".join(f' data-{name}="{escape(value)}"' for name, value in data.items())
    name = f"{text.group}. {text.part}" + (
        f", {text.column}" if text.kind == "number" and text.column != "value" else ""
    )
    return (
        f'<input size="{len(text)}" autocomplete="off" autocapitalize="off" spellcheck="false" '
        f'aria-label="{escape(name)}"{attributes}{" data-spare" if text.spare else ""}>'
    )


def _line(text: Text) -> str:
    return "".join(rendered(text, _plain, _math, "<strong>%s</strong>"))


def _math(math: Math) -> str:
    """Render a formula as MathML. That does not wrap, so a long one is cut before its operators."""
    if len(math.tokens) == 1 and math.tokens[0].kind == "name" and not math.tokens[0].above:
        return _escaped(math.tokens[0].text)
    pieces, is_long = [""], len(math.tokens) > 12 or len(unicode(math)) > 30
    for token in math.tokens:
        if token.kind == "operator" and is_long:
            pieces.append("")
        pieces[-1] += _token(token)
    return "<wbr>".join(f"<math>{piece}</math>" for piece in pieces)


def _token(token: Token) -> str:
    tag = _TAGS[token.kind]
    form = {"operator": ' form="infix"', "mark": ' stretchy="false" lspace="0" rspace="0"'}
    spacing = "" if token.text == "," else form.get(token.kind, "")
    text = f"<{tag}{spacing}>{_escaped(token.text)}</{tag}>"
    for wrapper, script in (("msub", token.below), ("msup", token.above)):
        text = f"<{wrapper}>{text}<mn>{script}</mn></{wrapper}>" if script else text
    return text
