"""Labels as classes. Two labels that differ are two classes, however alike they look."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from separability.arithmetic.arrays import column_array
from separability.arithmetic.numbers import NUMBER, Array, Number, exact, parse, show
from separability.support import limits
from separability.support.errors import InputError, listed, quoted
from separability.support.validation import in_order

# The spellings of yes and of no that one writer would use together.
_VOCABULARIES = (
    ({"yes", "y"}, {"no", "n"}),
    ({"sí", "si", "s"}, {"no", "n"}),
    ({"true", "t"}, {"false", "f"}),
    ({"verdadero", "v"}, {"falso", "f"}),
    ({"on"}, {"off"}),
)
TRUE_WORDS = frozenset({"1"}.union(*(yes for yes, _ in _VOCABULARIES)))
FALSE_WORDS = frozenset({"0"}.union(*(no for _, no in _VOCABULARIES)))
TRUTH_WORDS = TRUE_WORDS | FALSE_WORDS
POSITIVE_WORDS = TRUE_WORDS | {"positive", "pos", "positivo", "+"}
NEGATIVE_WORDS = FALSE_WORDS | {"-1", "negative", "neg", "negativo", "-"}
DONT_CARES = frozenset({"x", "-"})
MISSING = frozenset({"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat", "."})
FEW_CLASSES = 12  # so many whole numbers are plausible as classes, however few the rows
_MINUS = str.maketrans("−–", "--")
_NO_LABEL = ("", "nan", "<na>", "nat")


def spell_yes_and_no(words: Iterable[str]) -> bool:
    """Whether these lower-case words say yes and no, and nothing else.

    A lone letter may be a class of its own, as the N of T, F and N is. So it counts only among
    other words of its vocabulary.
    """
    distinct = set(words)
    if not (distinct <= TRUTH_WORDS and distinct & TRUE_WORDS and distinct & FALSE_WORDS):
        return False
    written = distinct - {"0", "1"}
    if all(len(word) > 1 for word in written):
        return True
    return len(written) > 1 and any(written <= yes | no for yes, no in _VOCABULARIES)


def meaning(label: object) -> str | Number:
    """What a label is sorted and looked up by: `Yes` as `yes`, and `1.0` as 1."""
    if isinstance(label, int | np.integer | np.bool_):
        return exact(label)
    text = " ".join(_text(label).split())
    if "," in text:
        text = re.sub(r"^([-+−]?\d+),(\d+)$", r"\1.\2", text)
    return parse(text) if NUMBER.fullmatch(text) else text.casefold().translate(_MINUS)


def word(label: object) -> str:
    """The label's `meaning` as text, to look up among the words for yes and no."""
    value = meaning(label)
    return value if isinstance(value, str) else show(value)


@dataclass(frozen=True, eq=False)
class Labels:
    """The classes in sorted order, and the class of each row."""

    names: tuple[str, ...]
    codes: Array
    values: tuple[object, ...] = ()  # the caller's own label for each class, where there was one

    @classmethod
    def of(cls, y: Any, verbatim: bool = False, most: int | None = None) -> Labels:
        """Encode each row's label. Values such as 0.3 are classes only if taken `verbatim`.

        `most` replaces the usual limit on their number.
        """
        if isinstance(y, Labels):
            return y
        distinct, codes = _distinct(y)
        if not verbatim:
            _refuse_measurements(distinct, len(codes))
        if len(distinct) > (most or limits.CLASSES * (4 if verbatim else 1)):
            raise InputError(
                f"the labels take {len(distinct):,} different values, too many to be classes; "
                "is that the right column?"
            )
        for i, label in enumerate(distinct):
            if label is None or is_blank(label):
                row = int(np.argmax(codes == i))
                raise InputError(f"y[{row}] is missing; give a label, or leave the row out")
        labels = cls.sorted(names := _names(distinct), codes)
        own = dict(zip(names, distinct, strict=True))
        return cls(labels.names, labels.codes, tuple(own[name] for name in labels.names))

    @classmethod
    def sorted(cls, names: Sequence[str], codes: Array) -> Labels:
        """Sort distinct class names, and renumber each row's code to match."""
        meanings = list(map(meaning, names))
        order = sorted(
            range(len(names)), key=lambda i: (isinstance(meanings[i], str), meanings[i], names[i])
        )
        if order != list(range(len(names))):
            codes = np.argsort(order).astype(np.int16 if len(order) < 2**15 else np.int32)[codes]
        return cls(tuple(names[i] for i in order), codes)

    @property
    def is_yes_no(self) -> bool:
        """Whether the classes are just a word for yes, a word for no, or one of each."""
        if len(self.names) > 2:
            return False
        words = list(map(word, self.names))
        yes, no = sum(w in POSITIVE_WORDS for w in words), sum(w in NEGATIVE_WORDS for w in words)
        return yes <= 1 and no <= 1 and yes + no == len(words)

    def index(self, label: object) -> int:
        """The index of the class of that name, or else of the only one that means the same."""
        words, wanted = list(map(word, self.names)), word(label)
        sides = (side for side in (TRUE_WORDS, FALSE_WORDS) if self.is_yes_no and wanted in side)
        synonyms = next(sides, frozenset())
        for matches in (
            [i for i, name in enumerate(self.names) if name == _name(label)],
            [i for i, each in enumerate(words) if each == wanted or each in synonyms],
        ):
            if len(matches) == 1:
                return matches[0]
        raise InputError(
            f"no row has the label {quoted(label)}; the labels are {listed(self.names)}"
        )

    def default_positive(self) -> int:
        """The class that fires unless one is named: the one that means yes, or the later one."""
        if len(self.names) > 2:
            raise InputError(
                f"there are {len(self.names)} classes ({listed(self.names)}); "
                "set one against the rest, as in y == c, Points(X, y, positive=c) or --positive, "
                "or ask multiclass(X, y)"
            )
        words = list(map(word, self.names))
        if self.is_yes_no:
            return next((i for i, each in enumerate(words) if each in POSITIVE_WORDS), len(words))
        return len(words) - 1

    def indicators(self, column: str) -> dict[str, Array]:
        """Indicator columns by name: a single one for yes and no, or else a one-hot coding."""
        if self.is_yes_no:
            return {column: self.codes == self.default_positive()}
        limits.check_cells(len(self.codes), len(self.names), "one-hot coding")
        return {f"{column}={name}": self.codes == code for code, name in enumerate(self.names)}


def is_blank(label: object) -> bool:
    """Whether a label is empty, or is how a missing value prints."""
    return not isinstance(label, int) and _text(label).strip().casefold() in _NO_LABEL


def _text(label: object) -> str:
    return label.decode(errors="replace") if isinstance(label, bytes) else str(label)


def _name(label: object) -> str:
    """The class name for one label."""
    numeric = isinstance(label, float | np.number | np.bool_)
    return word(label) if numeric else _text(label)


def _names(distinct: Sequence[object]) -> list[str]:
    """The class names. Where two labels print alike, as 1 and "1" do, the text keeps its quotes."""
    names = list(map(_name, distinct))
    counts = Counter(names)
    pairs = zip(names, distinct, strict=True)
    return [name if counts[name] == 1 else repr(label) for name, label in pairs]


def _refuse_measurements(distinct: Sequence[Any], rows: int) -> None:
    """Refuse numbers that look like probabilities or like a regression's response."""
    if any(isinstance(label, str | bytes) for label in distinct):
        return
    meanings = map(meaning, distinct[: limits.CLASSES])
    values = [value for value in meanings if not isinstance(value, str)]
    fractions = [value for value in values if value.denominator > 1]
    if fractions and all(0 <= value <= 1 for value in values):
        raise InputError(
            f"y holds {show(fractions[0])}, and proportions are not classes; give a row for each "
            "success and each failure, or if these are classes, give them as text"
        )
    scattered = len(values) > max(FEW_CLASSES, rows / 2) and max(values) - min(values) >= len(
        values
    )
    if scattered or (fractions and len(values) > 2):
        raise InputError(
            f"y holds {len(distinct):,} different numbers, and measurements are not classes; "
            "cut it at a threshold, as in y > 0, or if these are classes, give them as text"
        )


def _distinct(y: Any) -> tuple[Sequence[object], Array]:
    """The distinct labels in y, and each row's index among them."""
    if not np.iterable(y) or np.ma.is_masked(y):
        raise InputError("y must be a list or an array with a label for each row")
    y = list(y) if isinstance(y, str) else y
    array = column_array(y) if hasattr(y, "__array__") else np.array(in_order(y, "y"), dtype=object)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise InputError(f"y must have one label for each row, but its shape is {array.shape}")
    if array.dtype.kind in "biuf" and len(array):
        low, high = array.min(), array.max()
        if low == high:
            return [low], np.zeros(len(array), np.uint8)
        is_high = array == high
        if np.count_nonzero(is_high) + np.count_nonzero(array == low) == len(array):
            return [low, high], is_high.view(np.uint8)
        distinct, codes = np.unique(array, return_inverse=True)
        return list(distinct), codes
    seen: dict[object, int] = {}
    try:
        numbers = [seen.setdefault(label, len(seen)) for label in array.tolist()]
    except TypeError:
        raise InputError("each label in y must be a number or a text") from None
    return list(seen), np.array(numbers, dtype=np.intp)
