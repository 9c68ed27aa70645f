"""A LaTeX article for pdflatex, lualatex or xelatex."""

import unicodedata

from separability.reports.document import (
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
from separability.support.printing import printable

_LINE = 92  # about as many characters fill a line of a table
_PAGE = 36  # rows of a table that fit on one page
_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage{amsmath,array,booktabs,graphicx,iftex,longtable}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi
% pdflatex knows few scripts: it shows the number of any other character.
\newcommand{\character}[2]{\ifPDFTeX[U+#1]\else#2\fi}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.6em}
\hyphenpenalty=10000\sloppy\raggedbottom
\begin{document}"""
_SIGNS = {
    "−": "-", "≥": r"\ge ", "≤": r"\le ", "·": r"\cdot ", "×": r"\times ", "…": r"\ldots ",
    "⋯": r"\cdots ", "∧": r"\wedge ", "∨": r"\vee ", "⊕": r"\oplus ", "→": r"\to ",
    "↔": r"\leftrightarrow ", "⇒": r"\Rightarrow ", "⇔": r"\Leftrightarrow ", "≡": r"\equiv ",
    "↑": r"\uparrow ", "↓": r"\downarrow ", "⊙": r"\odot ", "′": "'", "⋅": r"\cdot ",
}  # fmt: skip
_SPECIAL = {c: "\\" + c for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}", "'": r"\textquotesingle{}", "-": "-{}", ",": ",{}", "[": "{[}",
    "]": "{]}", "*": "{*}", "\xa0": "~",
}  # fmt: skip
_GREEK = {
    letter: unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA").title()
    for letter in "ΓΔΘΛΞΠΣΦΨΩαβγδεζηθικλμνξπρστυφχψω"
}
_GREEK |= {letter: name.lower() for letter, name in _GREEK.items() if letter.islower()}
_SIGNS |= {"∂": r"\partial "} | {letter: f"\\{name} " for letter, name in _GREEK.items()}


def write(document: Document, folder: str) -> tuple[str, dict[str, bytes]]:
    """Return the LaTeX source, and the figures that it expects in `folder`."""
    parts = [_PREAMBLE, rf"{{\LARGE\bfseries\raggedright {_escaped(document.title)}\par}}"]
    if document.running_titles:
        parts.insert(1, rf"\pagestyle{{myheadings}}\markright{{{_escaped(document.title)}}}")
    figures: dict[str, bytes] = {}
    for block in document.blocks:
        if isinstance(block, Heading):
            start = (r"\clearpage\section", r"\subsection", r"\subsubsection")[block.level - 1]
            parts.append(f"{start}*{{{_line(block.text)}}}")
            if document.running_titles and block.level == 1:
                parts.append(rf"\markright{{{_line(block.text)}}}")
        elif isinstance(block, Paragraph):
            parts.append(_line(block.text))
        elif isinstance(block, Formula):  # in line, because displayed mathematics does not wrap
            parts.append(rf"\begin{{center}}{_line(block.math)}\end{{center}}")
        elif isinstance(block, Table):
            parts.append(_table(block))
        elif isinstance(block, Figure):
            figures[path := f"{folder}/{len(figures) + 1}.pdf"] = block.render("pdf")
            parts.append(
                rf"\begin{{center}}\begin{{minipage}}{{\linewidth}}\centering"
                r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
                rf"{{\includegraphics[scale=0.8]{{{path}}}}}\par\small {_line(block.caption)}"
                r"\end{minipage}\end{center}"
            )
    return "\n\n".join([*parts, r"\end{document}"]) + "\n", figures


def _table(table: Table) -> str:
    """Render a table in booktabs style, in smaller type if it is wide."""
    lengths = [width + 2 for width in column_widths(table)]
    fixed = sum(n for n, align in zip(lengths, table.align, strict=True) if align != "p")
    share = min(0.95 * _LINE - fixed, sum(lengths) - fixed) / _LINE
    prose = rf">{{\raggedright\arraybackslash}}p{{{max(share, 0.2):.2f}\linewidth}}"
    header, *rows = (" & ".join(map(_line, row)) + r" \\" for row in (table.header, *table.rows))
    if table.total:
        rows.insert(-1, r"\midrule")
    size = r"\scriptsize\setlength{\tabcolsep}{3pt}" if fixed > 1.05 * _LINE else r"\small"
    # A longtable may span pages, but its columns line up only at the second run.
    kind, repeat = ("longtable", r"\endhead") if len(rows) > _PAGE else ("tabular", "")
    start = rf"\begin{{center}}{size}\begin{{{kind}}}{{{table.align.replace('p', prose)}}}\toprule"
    end = rf"\bottomrule\end{{{kind}}}\end{{center}}"
    return "\n".join([start, rf"{header}\midrule{repeat}", *rows, end])


def _escaped(text: str) -> str:
    return "".join(map(_character, unicodedata.normalize("NFC", printable(text))))


def _character(c: str) -> str:
    """Escape one character so that it compiles in pdflatex too."""
    if c in _SPECIAL:
        return _SPECIAL[c]
    if ord(c) < 0x126 or c in "–—‘’“”€…ŁłŃńŇňŐőŒœŘřŚśŞşŠšŢţŤťŮůŰűŸŹźŻżŽžıİ":
        return c
    if c in _SIGNS:
        return f"${_SIGNS[c]}$"
    if c in "₀₁₂₃₄₅₆₇₈₉":
        return f"$_{unicodedata.digit(c)}$"
    return rf"\character{{{ord(c):04X}}}{{{c}}}"


def _line(text: Text) -> str:
    return "".join(rendered(text, _escaped, _math, r"\textbf{%s}"))


def _math(math: Math) -> str:
    return f"${''.join(map(_token, math.tokens))}$"


def _token(token: Token) -> str:
    signs = str.maketrans(_SIGNS)
    text = (
        rf"\text{{{_escaped(token.text)}}}" if token.kind == "name" else token.text.translate(signs)
    )
    text = f" {text.strip()} " if token.kind == "operator" else text
    below, above = f"_{{{token.below}}}", f"^{{{token.above.translate(signs)}}}"
    return text + below * bool(token.below) + above * bool(token.above)
