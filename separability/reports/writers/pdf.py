"""PDF through Typst, which needs no TeX. All text goes in as string literals."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import batched, groupby
from typing import Any

lazy import typst

from separability.reports.document import (
    Block,
    Document,
    Figure,
    Formula,
    Heading,
    Math,
    Paragraph,
    Table,
    Text,
    Token,
    rendered,
)
from separability.reports.writers.plain import column_widths
from separability.support.errors import MissingExtra
from separability.support.printing import printable

_SETUP = """#set page(paper: "a4", margin: (x: 2cm, y: 1.7cm), numbering: "1")
#set text(font: "New Computer Modern", size: 10pt)
#set par(justify: true)
#set table(stroke: none, inset: (x: 6pt, y: 3.2pt))
#show table: set par(justify: false)
#show heading: set block(above: 1.4em, below: 0.9em)
#show heading: set par(justify: false)
#show heading.where(level: 1): set text(size: 17pt)
// A table that is wider than the page shrinks to fit it.
#let fitted(make) = layout(page => {
  let width = measure(make).width
  if width > page.width { text(size: 0.97em * (page.width / width), make) } else { make }
})
// Two figures in a row stand side by side, if that leaves each at least half its size.
#let figures(..given) = layout(page => {
  let pairs = given.pos()
  let each(factor) = pairs.map(((picture, caption)) => figure(
    scale(factor, reflow: true, picture), numbering: none, caption: text(9pt, caption)
  ))
  let widest = calc.max(..pairs.map(((picture, _)) => measure(picture).width))
  let beside = calc.min(72%, 48% * (page.width / widest))
  if pairs.len() == 2 and beside >= 50% {
    grid(columns: (1fr, 1fr), column-gutter: 4%, ..each(beside))
  } else { each(72%).join() }
})"""
_RUNNING_TITLE = """#set page(margin: (top: 1.3cm), footer: context text(
  9pt, query(heading.where(level: 1).before(here())).last().body
))"""
_CLOSING_BLOCKS = 2  # that stay with a document's last figure, such as a table and a sentence
_ALIGN = {"l": "left", "p": "left", "c": "center", "r": "right"}
_SIGNS = {"−": "-", "…": "dots.h", "⋯": "dots.c", "/": "slash", "·": "dot.op", "×": "times"}


def write_all(documents: Iterable[Document]) -> list[bytes]:
    """Compile each document to PDF, in a thread of its own while this one prepares the next.

    Give long ones last: each call sweeps the cache that those before it have filled.
    """
    try:
        fonts = _fonts()
    except ImportError:
        raise MissingExtra(
            "writing PDF needs the pdf extra; install it with: pip install typst"
        ) from None
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sources = (_source(document).encode() for document in documents)
        return list(pool.map(lambda source: typst.compile(source, font_paths=fonts), sources))


@cache
def _fonts() -> Any:
    """Find the fonts once, since that takes longer than setting a page."""
    return typst.Fonts()


def _source(document: Document) -> str:
    """Return the document as Typst source."""
    title = _literal(document.title)
    parts = [
        _SETUP,
        f'#set document(title: {title}, date: none)\n#set text(lang: "{document.lang}")',
    ]
    parts += [_RUNNING_TITLE] * document.running_titles
    parts.append(f"#heading(level: 1, {title})")
    blocks = document.blocks
    for is_figure, run in groupby(enumerate(blocks), lambda pair: isinstance(pair[1], Figure)):
        if is_figure:
            figures = (_figure(block) for _, block in run if isinstance(block, Figure))
            parts += [f"#figures({', '.join(pair)})" for pair in batched(figures, 2, strict=False)]
        else:
            parts += [_block(block, _stays_with_next(blocks, place)) for place, block in run]
    return "\n\n".join(filter(None, parts))


def _stays_with_next(blocks: list[Block], place: int) -> bool:
    """Whether a block must share a page with the next one.

    A paragraph stays with the table or formula that it introduces, and so does a short table.
    A closing figure takes the blocks before it along, so that it is never alone on the last page.
    """
    block, following = blocks[place], blocks[place + 1 : place + 2 + _CLOSING_BLOCKS]
    if not following:
        return False
    if len(following) <= _CLOSING_BLOCKS and isinstance(following[-1], Figure):
        return True
    if isinstance(block, Table):
        return isinstance(following[0], Table) and len(block.rows) < 3
    return isinstance(following[0], Table | Formula)


def _block(block: Block, sticky: bool) -> str:
    """Render a heading, paragraph, formula or table. A `sticky` one stays with the next block."""
    if isinstance(block, Heading):
        start = "#pagebreak(weak: true)" * (block.level == 1)
        return f"{start}#heading(level: {block.level}, {_line(block.text)})"
    if isinstance(block, Paragraph):
        return f"#block(width: 100%, sticky: {str(sticky).lower()}, par({_line(block.text)}))"
    if isinstance(block, Formula):  # in line, because displayed mathematics does not wrap
        return f"#align(center, par(justify: false, {_line(block.math)}))"
    return _table(block, sticky) if isinstance(block, Table) else ""


def _figure(figure: Figure) -> str:
    """Render a figure as the pair that `figures` takes: its image and its caption."""
    svg = _literal(figure.render("svg").decode().replace("\n", " "))
    return f'(image(bytes({svg}), format: "svg"), {_line(figure.caption)})'


def _table(table: Table, sticky: bool) -> str:
    """Render a table, shrunk to the page if need be. A `sticky` one stays with the next block."""
    header, *rows = (", ".join(map(_line, row)) for row in (table.header, *table.rows))
    if table.total:
        rows.insert(-1, "table.hline(stroke: 0.4pt)")
    aligns = "".join(f"{_ALIGN[align]}, " for align in table.align)
    rule = "table.hline(stroke: 0.7pt)"
    cells = [rule, f"table.header({header}, table.hline(stroke: 0.4pt))", *rows, rule]
    made = f"table(columns: {len(table.align)}, align: ({aligns}), {', '.join(cells)})"
    if "p" not in table.align and sum(width + 3 for width in column_widths(table)) > 80:
        made = f"fitted({made})"  # measuring is slow, so narrow tables skip it
    flags = f"breakable: {len(rows) > 25}, sticky: {sticky}".lower()
    return f"#align(center, block({flags}, {made}))"


def _literal(text: str) -> str:
    """Quote text as a Typst string literal, in which nothing is markup."""
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _line(text: Text) -> str:
    parts = rendered(text, lambda plain: f"text({_literal(plain)})", _math, "strong(%s)")
    return f"({' + '.join(parts) or '[]'})"


def _math(math: Math) -> str:
    """Render a formula as Typst mathematics, or a plain number as text."""
    if all(t.kind in ("number", "mark") and t.text != "," and not t.above for t in math.tokens):
        return f"text({_literal(''.join(t.text for t in math.tokens))})"  # far quicker to set
    source = f"${' '.join(map(_token, math.tokens))}$"
    return f"box({source})" if len(math.tokens) <= 16 else source  # a box keeps it on one line


def _token(token: Token) -> str:
    if token.kind == "name" or (
        token.kind == "number" and not token.text.replace(".", "").isdigit()
    ):
        text = f'class("normal", #text({_literal(token.text)}))'
    else:
        text = _SIGNS.get(token.text, token.text)
    below, above = f"_({token.below})", f"^({token.above})"
    return text + below * bool(token.below) + above * bool(token.above)
