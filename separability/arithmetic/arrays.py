"""Arrays, columns and lists as one array, with no number changed on the way."""

from typing import Any

import numpy as np
lazy import narwhals as nw

from separability.arithmetic.numbers import Array
from separability.support import limits
from separability.support.errors import InputError
from separability.support.validation import in_order


def as_array(data: Any) -> Array:
    """The caller's X as a dense two-dimensional array. A flat list is one column."""
    if np.ma.is_masked(data):
        raise InputError("X has masked cells; fill them in, or leave their rows out")
    if hasattr(data, "toarray"):
        limits.check_cells(*data.shape)
        data = data.toarray()
    array = np.asarray(data) if hasattr(data, "__array__") else _from_lists(data)
    if array.ndim not in (1, 2):
        raise InputError(f"X must be a table of rows, but it has {array.ndim} dimensions")
    return array[:, None] if array.ndim == 1 else array


def widened(values: Array) -> Array:
    """Narrow floats as the float64s that print the same. Plain conversion would add digits."""
    if values.dtype.kind != "f" or values.itemsize >= 8:
        return values
    with np.printoptions(legacy=False):
        return values.astype(bytes).astype(float)


def column_array(column: Any) -> Array:
    """An array or a data frame's column, as an array. A type that numpy lacks becomes objects."""
    if isinstance(column, np.ndarray):
        return np.asarray(column)

    series = nw.from_native(column, allow_series=True, pass_through=True)
    if isinstance(series, nw.DataFrame) and len(series.columns) == 1:
        series = series.get_column(series.columns[0])
    if not isinstance(series, nw.Series):
        return np.asarray(column)
    kind, native = series.dtype, series.to_native()
    if isinstance(getattr(native, "dtype", None), np.dtype) and native.dtype.kind in "biuf":
        return np.asarray(native)
    in_numpy = kind.is_float() or kind.is_integer() or kind == nw.Boolean
    if in_numpy and kind not in (nw.Int128, nw.UInt128) and not series.null_count():
        return np.asarray(series.to_numpy())
    values = np.fromiter(series.to_list(), dtype=object, count=len(series))
    values[series.is_null().to_numpy()] = None
    return values


def side_by_side(columns: list[Array]) -> Array:
    """Stack columns of mixed types, without the rounding of numpy's own type promotion."""
    if len({column.dtype for column in columns}) == 1:
        return np.column_stack(columns)
    for kind, bits in ((np.int64, 62), (np.float32, 24), (np.float64, 53)):
        columns = list(map(widened, columns)) if kind is np.float64 else columns
        others = (c for c in columns if c.dtype != kind)
        if all(c.dtype.kind in "biu" and (abs(c.astype(float)) < 2**bits).all() for c in others):
            return np.stack(columns, axis=1, dtype=kind, casting="unsafe")
    return np.column_stack([np.fromiter(c, dtype=object, count=len(c)) for c in columns])


def _from_lists(data: Any) -> Array:
    """An array from a list of rows, holding Python objects where numpy's types would round."""
    rows = [
        in_order(row, f"row {i} of X") if np.iterable(row) and not isinstance(row, str) else [row]
        for i, row in enumerate(in_order(data, "X"))
    ]
    width = len(rows[0]) if rows else 0
    for i, row in enumerate(rows):
        if len(row) != width:
            raise InputError(f"row {i} of X has {len(row)} values, but row 0 has {width}")
    cells = [value for row in rows for value in row]
    kinds = set(map(type, cells))
    plain = kinds <= {bool, int, float, np.float64} and (
        int not in kinds or all(abs(v) < 2**53 for v in cells if type(v) is int)
    )
    array = np.array(cells) if plain else np.fromiter(cells, dtype=object, count=len(cells))
    return array.reshape(len(rows), width)
