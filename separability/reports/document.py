"""The one document model behind every format. A `str` is always plain text, never markup."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal

from separability.locales import language
lazy from separability.figures.picture import render


@dataclass(frozen=True)
class Token:
    """An "operator" has space around it, and a "mark", such as a bracket or a sign, has none."""

    kind: Literal["symbol", "name", "number", "operator", "mark"]
    text: str
    below: str = ""
    above: str = ""


@dataclass(frozen=True)
class Math:
    tokens: tuple[Token, ...] = ()

    def __add__(self, other: Math) -> Math:
        return Math(self.tokens + other.tokens)


@dataclass(frozen=True)
class Strong:
    text: str


class Blank(str):
    """A line to write on, which a web page makes a field. It holds one cell of an answer.

    A field has the `kind` of its column unless told. One that is `spare` is left off paper.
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
        blanks = [cell for cell in cells if isinstance(cell, Blank)]
        return bool(blanks) and all(blank.spare for blank in blanks)


type Inline = str | Math | Strong
type Text = Inline | list[Inline]


def inlines(text: Text) -> list[Inline]:
    return text if isinstance(text, list) else [text]


def rendered(
    text: Text, escape: Callable[[str], str], math: Callable[[Math], str], strong: str
) -> list[str]:
    """Each part in a writer's notation. `strong` has %s where the escaped text goes."""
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
    """On a line of its own."""

    math: Math


@dataclass(frozen=True)
class Table:
    """`align` has l, c or r for each column, or p for prose that wraps. `total` rules off a sum."""

    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    align: str
    total: bool = False


@dataclass(frozen=True)
class Figure:
    """Drawn only by the formats that can show it."""

    draw: Callable[[], Any]
    caption: Text

    def render(self, kind: str) -> bytes:
        return render(self.draw(), kind)


@dataclass(frozen=True)
class Playground:
    """Sliders for the weights, which only a web page can show."""

    heading: Heading
    introduction: Paragraph
    problem: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None  # of the whole page


type Block = Heading | Paragraph | Formula | Table | Figure | Playground


@dataclass(frozen=True)
class Document:
    title: str
    lang: str
    blocks: list[Block]
    running_titles: bool = False  # whether each printed page repeats the title that it is under

    def numbered(self) -> Document:
        """With a number at the start of each figure's caption."""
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
