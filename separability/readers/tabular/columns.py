"""One column of a table, and what its cells are: numbers, classes, names, or all the same."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from separability.arithmetic.numbers import Array
from separability.model.problems.labels import (
    FEW_CLASSES,
    MISSING,
    TRUE_WORDS,
    TRUTH_WORDS,
    Labels,
    meaning,
    spell_yes_and_no,
)
from separability.readers.naming import find_columns, unique_names
from separability.readers.quantities import are_measurements, is_amount
from separability.readers.reading import Options
from separability.readers.tabular.cells import NO_TEXT, Cells, place
from separability.support import limits
from separability.support.errors import InputError, listed, quoted

_SAMPLE_ROWS = 64  # enough to rule out most columns without a pass over all rows
_MOST_SPELLINGS = 4 * limits.CLASSES  # more are too many for classes, so are not worth merging
_GENOTYPE = re.compile(r"(?:([a-z])\1++)++")  # AaBb, and the credit ratings Aaa and AAA
_NUMBER = re.compile(r"[-+−]?[0-9]{1,99}(?:[.,][0-9]{0,99})?(?:[eE][-+]?[0-9]{1,2})?")
_LETTERS_OF_A_WORD = 3  # fewer make a symbol, in which case may matter


class Column:
    """One column of a table's cells, with the tests from which its role is inferred."""

    def __init__(self, cells: Cells, index: int, name: str, match_case: bool | None) -> None:
        self.cells, self.index, self.name, self.match_case = cells, index, name, match_case
        self.heading = cells.layout.header[index] if cells.layout.header else None
        self.is_categorical = False  # said so by the caller, or by the format

    def __str__(self) -> str:
        return quoted(self.name)

    def error(self, row: int, message: object) -> InputError:
        """An error that names the line and the column of the cell in this row."""
        return InputError(f"{place(self.cells.lines[row], self.name)}: {message}")

    @property
    def numbers(self) -> Array:
        """Each row's number, or 0 where the cell is a text."""
        return self.cells.numbers[:, self.index]

    @property
    def codes(self) -> Array | None:
        """Each row's text code (`NO_TEXT` for a number), or None if the column has no text."""
        return self.cells.codes.get(self.index)

    @cached_property
    def texts(self) -> dict[int, str]:
        """The cells that are not plain numbers, by their codes."""
        present = [] if self.codes is None else np.unique(self.codes).tolist()
        return {code: self.cells.texts[code] for code in present if code != NO_TEXT}

    @cached_property
    def filled_texts(self) -> dict[int, str]:
        """The `texts` that are not missing values. In a categorical column, only a blank is one."""
        missing = {""} if self.is_categorical else MISSING
        return {code: text for code, text in self.texts.items() if text.casefold() not in missing}

    @cached_property
    def missing_rows(self) -> Array:
        """The rows whose value is missing."""
        absent = self.texts.keys() - self.filled_texts.keys()
        return np.flatnonzero(np.isin(self.codes, list(absent)) if self.codes is not None else [])

    @property
    def plain_rows(self) -> Array:
        """The rows that hold a plain number."""
        rows = np.arange(len(self.cells))
        return rows if self.codes is None else rows[self.codes == NO_TEXT]

    @cached_property
    def values(self) -> Array:
        """The distinct plain numbers."""
        return np.unique(self.numbers if self.codes is None else self.numbers[self.plain_rows])

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is to be read as numbers, and not as categories or truth values."""
        if self.is_categorical or not (texts := list(self.filled_texts.values())):
            return not self.is_categorical
        if np.isin(self.values, (0, 1)).all() and {t.casefold() for t in texts} <= TRUTH_WORDS:
            return False
        return are_measurements(texts + ["0"] * min(len(self.values), len(texts)))

    @cached_property
    def size(self) -> int:
        """How many different values it has."""
        if len(self.filled_texts) > _MOST_SPELLINGS or not self.filled_texts:
            return len(self.values) + len(self.filled_texts)
        numbers = [str(value).removesuffix(".0") for value in self.values.tolist()]
        return len(set(category_keys([*self.filled_texts.values(), *numbers], self.match_case)[0]))

    @property
    def is_constant(self) -> bool:
        return len(np.unique(self.numbers[:_SAMPLE_ROWS])) < 3 and self.size < 2

    @property
    def is_two_valued(self) -> bool:
        """Whether it has exactly two values and none missing. The first rows rule out most."""
        if (
            len(np.unique(self.numbers[:_SAMPLE_ROWS])) > 3
            or self.size != 2
            or len(self.missing_rows)
        ):
            return False
        return len(self.classes().names) == 2  # floats may have hidden a difference

    @property
    def all_differ(self) -> bool:
        """Whether no two rows share a value."""
        return self.size == len(self.cells) - len(self.missing_rows)

    @property
    def holds_measurements(self) -> bool:
        """Whether it holds measurements that are not whole numbers, such as 0.5 or a date."""
        if not self.is_numeric:
            return False
        keys = category_keys(list(self.filled_texts.values()), True)[0]
        odd = [key for key in keys if isinstance(key, str) and is_amount(key)]
        return bool(odd) or bool((self.values != np.rint(self.values)).any())

    @cached_property
    def holds_classes(self) -> bool:
        """Whether it has a few values that rows share, and is no measurement."""
        rows = len(self.cells)
        few = 1 < self.size <= min(max(FEW_CLASSES, rows / 2), limits.CLASSES)
        return few and not (self.all_differ and rows > 3) and not self.holds_measurements

    def spelling(self, row: int) -> str:
        """The cell in this row, as it was written."""
        return next(self.cells.written(np.array([row])))[self.index]

    @cached_property
    def spellings(self) -> tuple[list[str], Array]:
        """The distinct cells, and each row's place among them."""
        spellings, rows = list(self.texts.values()), self.plain_rows
        places = np.zeros(len(self.cells), np.int32)
        if self.codes is not None:
            places[:] = np.searchsorted(list(self.texts), self.codes)
        whole = not self.cells.inexact[self.index] and (self.values == np.rint(self.values)).all()
        if whole and not self.is_categorical:  # compared by value, so one spelling of each will do
            which = self.values.searchsorted(self.numbers[rows]).astype(np.int32)
            numerals = [self.spelling(row) for row in rows[_first_places(which, len(self.values))]]
        else:
            seen: dict[str, int] = {}
            written = (cells[self.index] for cells in self.cells.written(rows))
            which = np.array([seen.setdefault(cell, len(seen)) for cell in written], np.int32)
            numerals = list(seen)
        places[rows] = len(spellings) + which
        return spellings + numerals, places

    def classes(self, rows: Array | slice = slice(None)) -> Labels:
        """Its values on these rows as class labels, each named by its first spelling."""
        spellings, places = self.spellings
        first = _first_places(places := places[rows], len(spellings))
        present = np.flatnonzero(first < len(places))
        present = present[np.argsort(first[present])]
        texts = [spellings[k] for k in present]
        keys, doubt = category_keys(texts, self.match_case, self.is_categorical)
        if doubt:
            raise InputError(f"column {self}: {doubt}")
        names: dict[Hashable, str] = {}
        for key, text in zip(keys, texts, strict=True):
            names.setdefault(key, text)
        order, codes = {key: code for code, key in enumerate(names)}, np.zeros(len(first), np.int16)
        codes[present] = [order[key] for key in keys]
        return Labels.sorted(list(names.values()), codes[places])

    @cached_property
    def words(self) -> frozenset[object]:
        """Its distinct values, each normalised by `meaning`; or none, if there are many."""
        if self.size > FEW_CLASSES:
            return frozenset()
        return frozenset([*map(meaning, self.filled_texts.values()), *self.values.tolist()])


def _first_places(codes: Array, count: int) -> Array:
    """The index at which each code first occurs, or `len(codes)` if it never does."""
    first = np.full(count, len(codes), np.int32)
    np.minimum.at(first, codes, np.arange(len(codes), dtype=np.int32))
    return first


@dataclass(frozen=True)
class Candidates:
    """The columns among which the label or the outputs are sought.

    `chosen` are those that the caller named as inputs, and `asked` the one named as the label.
    """

    columns: list[Column]
    chosen: set[Column]
    asked: Column | None

    @property
    def free(self) -> list[Column]:
        """The columns that the caller has not named as inputs."""
        return [column for column in self.columns if column not in self.chosen]


def columns_of(cells: Cells, options: Options) -> list[Column]:
    """The columns that have a name or a value. Those with no name are x1, x2, and so on."""
    header = cells.layout.header or [""] * cells.layout.width
    blank = cells.texts.index("") if "" in cells.texts else None
    used = [
        j
        for j, name in enumerate(header)
        if name or j not in cells.codes or (cells.codes[j] != blank).any()
    ]
    names = unique_names([" ".join(header[j].split()) or f"x{k}" for k, j in enumerate(used, 1)])
    columns = [Column(cells, j, n, options.match_case) for j, n in zip(used, names, strict=True)]
    for k in find_columns([*options.categorical, *cells.layout.nominal], names):
        columns[k].is_categorical = True
    return columns


def category_keys(
    spellings: list[str], match_case: bool | None, verbatim: bool = False
) -> tuple[list[Hashable], str | None]:
    """Decide which spellings name the same category, by giving each a key to compare.

    Also returns a message if it is unclear whether case matters. `1.0` is `1`, unless the numbers
    are `verbatim`. `3.10` is never `3.1`.
    """
    texts = [_tidied(text) for text in spellings]
    keys: list[Hashable] = [text if verbatim else _whole_number(text) for text in texts]
    if match_case:
        return keys, None
    folded = [key.casefold() if isinstance(key, str) else key for key in keys]
    if spell_yes_and_no(map(str, folded)):
        return [str(key) in TRUE_WORDS for key in folded], None
    variants = defaultdict(set)
    for key, caseless in zip(keys, folded, strict=True):
        variants[caseless].add(str(key))
    symbols = [
        sorted(group) for key, group in variants.items() if len(group) > 1 and _is_symbol(key)
    ]
    if match_case is False or not symbols:
        return folded, None
    if len(variants) == 1 or all(_GENOTYPE.fullmatch(group[0].lower()) for group in symbols):
        return keys, None
    doubt = (
        f"{listed(symbols[0])} may be one category or several; "
        "say which with --ignore-case or --match-case"
    )
    return keys, doubt


def _tidied(text: str) -> str:
    """Normalise a category's Unicode and spacing, and drop a final full stop, as in `>50K.`."""
    return re.sub(r"(?<=[^\W\d])\.$", "", unicodedata.normalize("NFKC", " ".join(text.split())))


def _whole_number(text: str) -> Hashable:
    """The integer that a text spells, or else the text itself."""
    value = meaning(text) if _NUMBER.fullmatch(text) else text
    return value if isinstance(value, int) else text


def _is_symbol(caseless: Hashable) -> bool:
    """Whether it is a symbol such as `a`, `mW` or `Aa`, in which case may carry meaning."""
    text = str(caseless)
    return sum(map(str.isalpha, text)) < _LETTERS_OF_A_WORD or bool(_GENOTYPE.fullmatch(text))
