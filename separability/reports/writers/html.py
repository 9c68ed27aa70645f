"""One web page that needs nothing else: MathML, inline SVG and a little JavaScript."""

import json
import re
from html import escape
from importlib.resources import files

from separability.reports.document import (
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
from separability.support.printing import printable

_TAGS = {"symbol": "mi", "name": "mtext", "number": "mn", "operator": "mo", "mark": "mo"}


def write(document: Document) -> str:
    playing = any(isinstance(block, Playground) for block in document.blocks)
    script = f"<script>\n{_resource('playground.js')}</script>\n" if playing else ""
    return (
        f'<!doctype html>\n<html lang="{document.lang}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,">\n<title>{_escaped(document.title)}</title>\n</head>\n'
        f"<body>\n{fragment(document, playing)}{script}</body>\n</html>\n"
    )


def fragment(document: Document, playing: bool = False) -> str:
    """The document as one element, for a page or a notebook."""
    title = [f"<h1>{_escaped(document.title)}</h1>"] if document.title else []
    shown = [block for block in document.blocks if playing or not isinstance(block, Playground)]
    body = "\n".join([*title, *map(_block, shown, range(len(shown)))])
    return (
        f"<style>\n{_resource('page.css')}</style>\n"
        f'<article class="separability tex2jax_ignore mathjax_ignore">\n{body}\n</article>\n'
    )


def _resource(name: str) -> str:
    return (files("separability.reports") / "web" / name).read_text("utf-8")


def _block(block: Block, place: int = 0) -> str:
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
    sliders = "".join(
        f'<label>{_line(symbol)}<input type="range" step="0.1"><output></output></label>'
        for symbol in block.controls
    )
    return (
        f"{_block(block.heading)}{_block(block.introduction)}"
        f'<div class="playground" data-settings="{escape(json.dumps(block.settings))}">'
        f'<div><svg viewBox="0 0 300 300" aria-hidden="true"></svg>{sliders}</div>'
        f'<div><p role="status"></p>{_table(block.inequalities)}</div></div>'
    )


def _table(table: Table) -> str:
    def row(cells: "list[Text]", tag: str) -> str:
        pairs = zip(cells, table.align, strict=True)
        return f"<tr>{''.join(f'<{tag} class={a}>{_line(cell)}</{tag}>' for cell, a in pairs)}</tr>"

    rows = "\n".join(row(list(cells), "td") for cells in table.rows)
    return (
        f'<div class="scroll"><table{" class=total" * table.total}>'
        f"<thead>{row(list(table.header), 'th')}</thead>\n<tbody>{rows}</tbody></table></div>"
    )


def _escaped(text: str) -> str:
    return escape(printable(text))


def _line(text: Text) -> str:
    return "".join(rendered(text, _escaped, _math, "<strong>%s</strong>"))


def _math(math: Math) -> str:
    """MathML does not wrap, so a long formula is cut before its operators."""
    pieces = [""]
    for token in math.tokens:
        if token.kind == "operator" and len(math.tokens) > 12:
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
