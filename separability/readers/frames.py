"""Data frames, of pandas, polars and the like, as named columns of numbers."""

import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
lazy import narwhals as nw

from separability.arithmetic.arrays import column_array
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.model.names import numbered
from separability.model.problems.labels import (
    MISSING,
    TRUE_WORDS,
    Labels,
    is_blank,
    spell_yes_and_no,
)
from separability.readers.one_hot import Term, joined
from separability.readers.quantities import are_measurements, are_mostly_names
from separability.support import limits
from separability.support.errors import InputError, listed, quoted

_MOST_LEVELS = 100_000  # of a factor whose type is categorical, such as a fixed effect


@dataclass(frozen=True)
class _Factor:
    """A column of categories, with its `first` level if its type declares their order."""

    labels: Labels
    first: str | None = None


def is_frame(data: object) -> bool:
    """Whether the data is a data frame, or a single column of one."""
    if isinstance(data, np.ndarray | list):
        return False
    return any(hasattr(data, name) for name in ("columns", "to_frame", "categories"))


def without_label(data: Any, y: Any) -> tuple[Any, Any]:
    """The inputs and the labels, where y may name one of the frame's columns."""
    if not isinstance(y, str):
        _check_order(data, y)
        return data, y
    if y not in (frame := _frame(data)).columns:
        raise InputError(f"X has no column {quoted(y)}, only {listed(frame.columns)}")
    return frame.drop(y).to_native(), frame.get_column(y).to_native()


def _check_order(data: Any, y: Any) -> None:
    """Refuse pandas data whose X and y have the same index in different orders.

    pandas pairs rows by their index, and scikit-learn by their places.
    """
    if not (hasattr(data, "iloc") and hasattr(y, "iloc")) or data.index.equals(y.index):
        return
    if len(data) == len(y) and data.index.isin(y.index).all():
        raise InputError(
            "X and the column given beside it have the same index in different orders; "
            "pair them by index with .loc[X.index], or by place with .to_numpy()"
        )


def in_declared_order(column: Any) -> Labels | None:
    """A pandas Categorical or a polars Enum as labels in its own order, or None for other data."""
    if not _declares_order(column):
        return None
    series = _frame(column)[:, 0]
    if series.null_count():
        return Labels.of(column, verbatim=True)  # which refuses it, and names the row
    levels, codes = _levels(series)
    labels = Labels.of(levels, verbatim=True)
    return Labels(tuple(labels.names[k] for k in labels.codes), codes)


def _declares_order(column: Any) -> bool:
    kind: Any = getattr(column, "dtype", None)
    return hasattr(kind, "ordered") or type(kind).__name__ == "Enum"


def _levels(series: Any) -> tuple[Array, Array]:
    """The levels that a categorical column uses, in its own order, and each row's place in them."""
    native = series.to_native()
    if hasattr(native, "to_physical"):  # polars
        codes = native.to_physical().to_numpy()
    elif hasattr(getattr(native, "array", None), "codes"):  # pandas
        codes = native.array.codes
    else:
        codes = series.to_arrow().indices.to_numpy()
    row_of = np.full(int(codes.max(initial=0)) + 1, -1)
    row_of[codes] = np.arange(len(codes))
    is_used = row_of >= 0
    return column_array(series[row_of[is_used]]), (np.cumsum(is_used) - 1)[codes]


def to_matrix(data: Any) -> tuple[Array | Matrix, list[str] | None]:
    """A data frame as a numeric matrix, with its categories one-hot encoded.

    Also returns the names of the matrix's columns, if the frame has any.
    """
    return encoded(data)[:2]


def encoded(data: Any) -> tuple[Array | Matrix, list[str] | None, frozenset[str]]:
    """As `to_matrix`, and then the column of the first level of each factor that declares one."""
    frame = _frame(data)
    names = _names(frame)
    if _is_one_array(data):
        return np.asarray(data).reshape(frame.shape), names, frozenset()
    terms, inputs, declared = list[Term](), list[str](), set[str]()
    for name, column in zip(names or numbered(len(frame.columns)), frame.columns, strict=True):
        values = _values(frame.get_column(column), name)
        if isinstance(values, _Factor) and not values.labels.is_yes_no:
            terms.append(Term.of_factor(len(inputs) + values.labels.codes.astype(np.intp)))
            inputs += [f"{name}={level}" for level in values.labels.names]
            declared |= set() if values.first is None else {f"{name}={values.first}"}
        else:
            terms.append(Term(_numbers(values, name), len(inputs)))
            inputs.append(name)
    _refuse_repeated(inputs)
    plain = not names and tuple(inputs) == numbered(len(inputs))
    return joined(terms, len(frame), len(inputs)), None if plain else inputs, frozenset(declared)


def to_matrix_for(data: Any, inputs: tuple[str, ...]) -> Array | Matrix:
    """A data frame as a matrix with a column for each of these inputs, in their order.

    Columns are matched by name, or by position where either side has no names.
    """
    frame = _frame(data)
    names = _names(frame)
    columns = dict(zip(names or numbered(len(frame.columns)), frame.columns, strict=True))
    sources = [_source_column(name, columns) for name in inputs]
    if None in sources and (names is None or inputs == numbered(len(inputs))):
        return to_matrix(data)[0]
    if absent := [name for name, source in zip(inputs, sources, strict=True) if source is None]:
        raise InputError(
            f"X has no column for {listed(absent)}; rename its columns, or give an array"
        )
    terms, places = list[Term](), {name: j for j, name in enumerate(inputs)}
    for source in dict.fromkeys(filter(None, sources)):
        values = _values(frame.get_column(columns[source]), source, source not in places)
        if isinstance(values, _Factor) and source not in places:
            terms.append(Term.of_factor(_places_of(values.labels, source, places)))
        else:
            terms.append(Term(_numbers(values, source), places[source]))
    return joined(terms, len(frame), len(inputs))


def _frame(data: Any) -> Any:
    """Wrap any library's data frame or series as a narwhals frame, and check its names and size."""
    if not hasattr(data, "to_frame") and not hasattr(data, "columns"):  # a bare Categorical
        data = sys.modules["pandas"].Series(data)
    if hasattr(data, "iloc") and data.ndim == 2:
        _refuse_repeated(map(str, data.columns))
    frame = nw.from_native(data, allow_series=True, eager_only=False, pass_through=True)
    if isinstance(frame, nw.Series):
        return frame.to_frame()
    if not isinstance(frame, nw.DataFrame):
        raise InputError(f"X is a {type(data).__name__}; give a data frame that is in memory")
    limits.check_cells(*frame.shape)
    return frame


def _refuse_repeated(names: Iterable[str]) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"two inputs are named {quoted(repeated[0])}; rename one")


def _names(frame: Any) -> list[str] | None:
    """The frame's column names, or None if its columns are merely numbered."""
    named = any(isinstance(column, str) and column for column in frame.columns)
    return list(map(str, frame.columns)) if named else None


def _is_one_array(data: Any) -> bool:
    """Whether pandas holds it in numbers of one type, so that it need not be copied."""
    kinds = set(np.atleast_1d(data.dtypes)) if hasattr(data, "iloc") else set()
    return len(kinds) == 1 and all(isinstance(k, np.dtype) and k.kind in "biuf" for k in kinds)


def _values(series: Any, name: str, categorical: bool = False) -> Array | _Factor:
    """A column's numbers, or its categories. Dates, missing values and identifiers are refused."""
    if series.dtype.is_temporal():
        raise InputError(
            f"column {quoted(name)} holds dates or durations; give it as a number, or drop it"
        )
    if series.null_count():
        raise _no_value(int(np.argmax(series.is_null().to_numpy())), name)
    if series.dtype in (nw.Categorical, nw.Enum):
        return _factor(series, name)
    values = column_array(series)
    if categorical:
        return _Factor(Labels.of(values, verbatim=True, most=_MOST_LEVELS))
    if values.dtype != object or not all(isinstance(value, str) for value in values):
        return values
    if are_measurements(texts := set(values)):
        return values
    if are_mostly_names(len(texts), len(values)) or len(texts) == len(values) > 3:
        raise InputError(
            f"column {quoted(name)} has {len(texts):,} different texts, and as categories they "
            "would separate almost anything; drop it, or give it a categorical type"
        )
    words = {text: text.strip().casefold() for text in texts}
    if missing := sorted(text for text in texts if words[text] in MISSING):
        raise InputError(
            f"column {quoted(name)} holds {quoted(missing[0])}, which may be a missing value; "
            "leave such rows out, or give the column a categorical type"
        )
    if spell_yes_and_no(words.values()):
        return np.array([words[text] in TRUE_WORDS for text in values])
    if len(texts) > limits.CLASSES:
        raise InputError(
            f"column {quoted(name)} has {len(texts):,} different texts, too many to be classes; "
            "drop it, or give it a categorical type"
        )
    return _Factor(Labels.of(values))


def _factor(series: Any, name: str) -> _Factor:
    """A column of a categorical type, from its own codes."""
    levels, codes = _levels(series)
    if len(levels) > _MOST_LEVELS:
        raise InputError(
            f"column {quoted(name)} has {len(levels):,} levels, and the limit is "
            f"{_MOST_LEVELS:,}; merge some, or drop it"
        )
    if blank := [k for k, level in enumerate(levels) if is_blank(level)]:
        raise _no_value(int(np.argmax(codes == blank[0])), name)
    labels = Labels.of(levels, verbatim=True, most=_MOST_LEVELS)
    is_declared = len(levels) and _declares_order(series.to_native())
    first = labels.names[labels.codes[0]] if is_declared else None
    return _Factor(Labels(labels.names, labels.codes[codes]), first)


def _no_value(row: int, name: str) -> InputError:
    return InputError(
        f"row {row} of X has no value in column {quoted(name)}; fill it in, or leave it out"
    )


def _source_column(name: str, columns: dict[str, Any]) -> str | None:
    """The column that an input comes from: `colour=red` comes from `colour`."""
    stems = (name[:at] for at in range(len(name), 0, -1) if name[at : at + 1] in ("", "="))
    return next((stem for stem in stems if stem in columns), None)


def _numbers(values: Array | _Factor, column: str) -> Array:
    """A column that stands for one input: its numbers, or its yes and no."""
    if not isinstance(values, _Factor):
        return values
    if not values.labels.is_yes_no:
        raise InputError(f"column {quoted(column)} holds categories, but should hold numbers")
    return values.labels.indicators(column)[column]


def _places_of(categories: Labels, column: str, places: dict[str, int]) -> Array:
    """The place of each row's category among existing inputs. One that they lack is refused."""
    names = [f"{column}={name}" for name in categories.names]
    if unknown := [name for name in names if name not in places]:
        raise InputError(f"there is no weight for {listed(unknown)}; leave such rows out")
    return np.array([places[name] for name in names], np.intp)[categories.codes]
