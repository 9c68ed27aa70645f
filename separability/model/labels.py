"""Labels as people write them, turned into classes."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from separability.model import limits
from separability.model.arguments import in_order
from separability.model.errors import InputError, listed, quoted
from separability.model.numbers import NUMBER, Array, Number, exact, parse, show

TRUE_WORDS = frozenset({"1", "true", "t", "yes", "y", "sí", "si", "s", "v", "verdadero", "on"})
FALSE_WORDS = frozenset({"0", "false", "f", "no", "n", "falso", "off"})
MISSING = frozenset({"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat", "."})
_POSITIVE = TRUE_WORDS | {"positive", "pos", "positivo", "+"}
_NEGATIVE = FALSE_WORDS | {"-1", "negative", "neg", "negativo", "-"}


def key(label: object) -> "str | Number":
    """What labels are compared by: `Yes` is `yes`, and `1.0` is 1."""
    if not isinstance(label, str | int | np.integer | np.bool_):
        label = label.decode(errors="replace") if isinstance(label, bytes) else str(label)
    if not isinstance(label, str):
        return exact(label)
    text = re.sub(r"^([-+−]?\d+),(\d+)$", r"\1.\2", " ".join(label.split()))
    if NUMBER.fullmatch(text):
        return parse(text)
    return re.sub(r"(?<=\w)\.$", "", unicodedata.normalize("NFKC", text).casefold())


def _word(label: object) -> str:
    value = key(label)
    return value if isinstance(value, str) else show(value)


@dataclass(frozen=True, eq=False)
class Labels:
    """The classes in sorted order, and the class of each row."""

    names: tuple[str, ...]
    codes: Array

    @classmethod
    def of(cls, y: Any) -> "Labels":
        if isinstance(y, Labels):
            return y
        distinct, codes = _distinct(y)
        if len(distinct) > 4 * limits.CLASSES:
            raise InputError(
                f"the labels take {len(distinct):,} different values, too many to be classes; "
                "is that the right column?"
            )
        keys = [key(label) for label in distinct]
        for i, (label, value) in enumerate(zip(distinct, keys, strict=True)):
            if label is None or value in ("", "nan", "<na>", "nat"):
                row = int(np.argmax(codes == i))
                raise InputError(f"y[{row}] is missing; give a label, or leave the row out")
        words = set(map(_word, distinct))
        if len(words) > 2 and words <= TRUE_WORDS | FALSE_WORDS and max(map(len, words)) > 1:
            keys = [int(_word(label) in TRUE_WORDS) for label in distinct]  # yes, Y, no, N
        order = sorted(set(keys), key=lambda k: (isinstance(k, str), k))
        place = {value: i for i, value in enumerate(order)}
        spelling = dict(zip(reversed(keys), reversed(distinct), strict=True))
        names = tuple(_name(spelling[value]) for value in order)
        renumber = np.array([place[value] for value in keys], dtype=np.int16)
        in_order = (renumber == np.arange(len(keys))).all()
        return cls(names, codes if in_order else renumber[codes])

    @property
    def is_yes_no(self) -> bool:
        words = [_word(name) for name in self.names]
        yes, no = sum(w in _POSITIVE for w in words), sum(w in _NEGATIVE for w in words)
        return yes <= 1 and no <= 1 and yes + no == len(words)

    def index(self, label: object) -> int:
        words = [_word(name) for name in self.names]
        if _word(label) in words:
            return words.index(_word(label))
        for side in (TRUE_WORDS, FALSE_WORDS):
            if self.is_yes_no and _word(label) in side and side & set(words):
                return next(i for i, word in enumerate(words) if word in side)
        raise InputError(
            f"no row has the label {quoted(label)}; the labels are {listed(self.names)}"
        )

    def default_positive(self) -> int:
        """The class that fires unless one is named: the one that means yes, or the later one."""
        if len(self.names) > 2:
            raise InputError(
                f"there are {len(self.names)} classes ({listed(self.names)}); "
                "name the one to set against the rest with positive= or --positive"
            )
        words = [_word(name) for name in self.names]
        if self.is_yes_no:
            return next((i for i, word in enumerate(words) if word in _POSITIVE), len(words))
        return len(words) - 1


def _name(label: object) -> str:
    if isinstance(label, bytes):
        return label.decode(errors="replace")
    return str(label).strip() if isinstance(label, str | bool) else _word(label)


def _distinct(y: Any) -> tuple[Sequence[object], Array]:
    if not np.iterable(y) or np.ma.is_masked(y):
        raise InputError("y must be a list or an array with a label for each row")
    y = list(y) if isinstance(y, str) else y
    array = np.asarray(y) if hasattr(y, "__array__") else np.array(in_order(y, "y"), dtype=object)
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
