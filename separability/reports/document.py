"""The one document model behind every format. A `str` is always plain text, never markup."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal

from separability.locales import language
lazy from separability.figures.picture import render


@dataclass(frozen=True)
class Token:
    """The smallest piece of a formula, with its subscript `below` and superscript `above`.

    An "operator" has space around it, and a "mark", such as a bracket or a sign, has none.
    """

    kind: Literal["symbol", "name", "number", "operator", "mark"]
    text: str
    below: str = ""
    above: str = ""


@dataclass(frozen=True)
class Math:
    """A formula as a sequence of tokens, which each writer sets in its own notation."""

    tokens: tuple[Token, ...] = ()

    def __add__(self, other: Math) -> Math:
        return Math(self.tokens + other.tokens)


@dataclass(frozen=True)
class Strong:
    """Bold text."""

    text: str


class Blank(str):
    """A line on which a student writes one cell of an answer; a web page makes it a field.

    `part` and `column` say which cell. `kind` is the type of entry that the field accepts, and by
    default follows from the column. A `spare` blank is left off paper.
    """

    group = ""  # the exercise
    part: str
    column: str
    kind: str
    spare: bool

    def __new__(
        cls, part: str, column: str, kind: str = "", width: int = 7, spare: bool = False
    ) -> Blank:
        self = super().__new__(cls, "_" * width)
        self.part, self.column, self.spare = part, column, spare
        self.kind = kind or (column if column in ("rows", "inequality") else "number")
        return self

    @staticmethod
    def all_spare(cells: Sequence[object]) -> bool:
        """Whether these cells have blanks and all are spare, so that paper can leave them out."""
        blanks = [cell for cell in cells if isinstance(cell, Blank)]
        return bool(blanks) and all(blank.spare for blank in blanks)


type Inline = str | Math | Strong
type Text = Inline | list[Inline]


def inlines(text: Text) -> list[Inline]:
    """Return text as a list of its inline parts."""
    return text if isinstance(text, list) else [text]


def rendered(
    text: Text, escape: Callable[[str], str], math: Callable[[Math], str], strong: str
) -> list[str]:
    """Return each part of the text in a writer's notation.

    `strong` is the template for bold, with %s where the escaped text goes.
    """
    return [
        math(part)
        if isinstance(part, Math)
        else strong % escape(part.text)
        if isinstance(part, Strong)
        else escape(part)
        for part in inlines(text)
    ]


@dataclass(frozen=True)
class Heading:
    text: Text
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Formula:
    """A formula displayed on a line of its own."""

    math: Math


@dataclass(frozen=True)
class Table:
    """A table with one header row.

    `align` has l, c or r for each column, or p for prose that wraps. `total` rules off a sum.
    """

    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    align: str
    total: bool = False


@dataclass(frozen=True)
class Figure:
    """A captioned figure. `draw` is called only by the formats that can show it."""

    draw: Callable[[], Any]
    caption: Text

    def render(self, kind: str) -> bytes:
        return render(self.draw(), kind)


@dataclass(frozen=True)
class Playground:
    """An interactive picture with sliders for the weights, which only a web page can show."""

    heading: Heading
    introduction: Paragraph
    problem: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None  # of the whole page


type Block = Heading | Paragraph | Formula | Table | Figure | Playground


@dataclass(frozen=True)
class Document:
    """A title and a list of blocks, ready for any writer."""

    title: str
    lang: str
    blocks: list[Block]
    running_titles: bool = False  # whether each printed page repeats the title that it is under

    def numbered(self) -> Document:
        """Return a copy with a number at the start of each figure's caption."""
        numbers, words = count(1), language(self.lang)
        blocks = [
            Figure(
                b.draw, [words("caption.number", number=next(numbers)), " ", *inlines(b.caption)]
            )
            if isinstance(b, Figure)
            else b
            for b in self.blocks
        ]
        return replace(self, blocks=blocks)
