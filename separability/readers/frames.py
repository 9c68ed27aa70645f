"""Data frames, of pandas, polars and the like, as named columns of numbers."""

import sys
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
lazy import narwhals as nw

from separability.arithmetic.arrays import column_array, side_by_side
from separability.arithmetic.numbers import Array
from separability.model.names import numbered
from separability.model.problems.labels import MISSING, TRUE_WORDS, Labels, spell_yes_and_no
from separability.readers.quantities import are_measurements, are_mostly_names
from separability.support import limits
from separability.support.errors import InputError, listed, quoted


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
    kind: Any = getattr(column, "dtype", None)
    if not (hasattr(kind, "ordered") or type(kind).__name__ == "Enum"):
        return None
    labels = Labels.of(column, verbatim=True)
    used = set(_frame(column)[:, 0].unique().to_list())
    order = [labels.index(category) for category in kind.categories if category in used]
    return Labels(tuple(labels.names[k] for k in order), np.argsort(order)[labels.codes])


def first_levels(data: Any) -> set[str]:
    """The column `name=level` of the first level of each factor that declares an order."""
    frame = _frame(data)
    factors = (name for name in frame.columns if frame.schema[name] in (nw.Categorical, nw.Enum))
    ordered = ((name, in_declared_order(frame.get_column(name).to_native())) for name in factors)
    return {f"{name}={levels.names[0]}" for name, levels in ordered if levels}


def to_matrix(data: Any) -> tuple[Array, list[str] | None]:
    """A data frame as a numeric matrix, with its categories one-hot encoded.

    Also returns the names of the matrix's columns, if the frame has any.
    """
    frame = _frame(data)
    names = _names(frame)
    if _is_one_array(data):
        return np.asarray(data).reshape(frame.shape), names
    inputs: list[tuple[str, Array]] = []
    for name, column in zip(names or numbered(len(frame.columns)), frame.columns, strict=True):
        values = _values(frame.get_column(column), name)
        inputs += (
            values.indicators(name).items() if isinstance(values, Labels) else [(name, values)]
        )
    _refuse_repeated(coded := [name for name, _ in inputs])
    plain = tuple(coded) == numbered(len(coded)) and not names
    return _joined([values for _, values in inputs], len(frame)), None if plain else coded


def to_matrix_for(data: Any, inputs: tuple[str, ...]) -> Array:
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
    found: dict[str, Array] = {}
    for source in dict.fromkeys(filter(None, sources)):
        series = frame.get_column(columns[source])
        values = _values(series, source, categorical=source not in inputs)
        found |= (
            _indicators_for(values, source, inputs)
            if isinstance(values, Labels)
            else {source: values}
        )
    absent_category = np.zeros(len(frame), bool)
    return _joined([found.get(name, absent_category) for name in inputs], len(frame))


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


def _joined(columns: list[Array], rows: int) -> Array:
    limits.check_cells(rows, len(columns))
    return side_by_side(columns) if columns else np.empty((rows, 0))


def _values(series: Any, name: str, categorical: bool = False) -> Array | Labels:
    """A column's numbers, or its categories. Dates, missing values and identifiers are refused."""
    if series.dtype.is_temporal():
        raise InputError(
            f"column {quoted(name)} holds dates or durations; give it as a number, or drop it"
        )
    if series.null_count():
        row = int(np.argmax(series.is_null().to_numpy()))
        raise InputError(
            f"row {row} of X has no value in column {quoted(name)}; fill it in, or leave it out"
        )
    values = column_array(series)
    if categorical or series.dtype in (nw.Categorical, nw.Enum):
        return Labels.of(values, verbatim=True)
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
    return Labels.of(values)


def _source_column(name: str, columns: dict[str, Any]) -> str | None:
    """The column that an input comes from: `colour=red` comes from `colour`."""
    stems = (name[:at] for at in range(len(name), 0, -1) if name[at : at + 1] in ("", "="))
    return next((stem for stem in stems if stem in columns), None)


def _indicators_for(categories: Labels, column: str, inputs: tuple[str, ...]) -> dict[str, Array]:
    """One-hot encode a column for these existing inputs, and refuse a category that they lack."""
    if column in inputs:
        if not categories.is_yes_no:
            raise InputError(f"column {quoted(column)} holds categories, but should hold numbers")
        return categories.indicators(column)
    found = {f"{column}={name}": categories.codes == k for k, name in enumerate(categories.names)}
    if unknown := [name for name in found if name not in inputs]:
        raise InputError(f"there is no weight for {listed(unknown)}; leave such rows out")
    return found
