"""Arrays, data frames and lists as one array, with no number changed on the way."""

from typing import Any

import numpy as np

from separability.model import limits
from separability.model.arguments import in_order
from separability.model.errors import InputError
from separability.model.numbers import Array


def as_array(data: Any) -> Array:
    """A flat list is one column."""
    if np.ma.is_masked(data):
        raise InputError("X has masked cells; fill them in, or leave their rows out")
    if hasattr(data, "toarray"):
        limits.check_cells(*data.shape)
        data = data.toarray()
    kinds = set(getattr(data, "dtypes", ())) if hasattr(data, "columns") else set()
    if len(kinds) > 1 or not all(isinstance(kind, np.dtype) for kind in kinds):
        pick = data.iloc if hasattr(data, "iloc") else data
        array = _join([_column(pick[:, j]) for j in range(len(data.columns))])
    elif hasattr(data, "__array__"):
        array = _column(data)
    else:
        array = _from_lists(data)
    if array.ndim not in (1, 2):
        raise InputError(f"X must be a table of rows, but it has {array.ndim} dimensions")
    return array[:, None] if array.ndim == 1 else array


def widened(values: Array) -> Array:
    """Narrow floats as the float64s that print the same. Plain conversion would add digits."""
    if values.dtype.kind != "f" or values.itemsize >= 8:
        return values
    with np.printoptions(legacy=False):
        return values.astype(bytes).astype(float)


def _column(values: Any) -> Array:
    """pandas's nullable types, unless told their own, may come out as Python floats."""
    own = getattr(getattr(values, "dtype", None), "numpy_dtype", None)
    return np.asarray(values, None if own is None or values.isna().any() else own)


def _join(columns: list[Array]) -> Array:
    """Columns of mixed types side by side, without the rounding of numpy's own promotion."""
    if len({column.dtype for column in columns}) == 1:
        return np.column_stack(columns)
    for kind, bits in ((np.int64, 62), (np.float32, 24), (np.float64, 53)):
        columns = list(map(widened, columns)) if kind is np.float64 else columns
        others = (c for c in columns if c.dtype != kind)
        if all(c.dtype.kind in "biu" and (abs(c.astype(float)) < 2**bits).all() for c in others):
            return np.stack(columns, axis=1, dtype=kind, casting="unsafe")
    return np.column_stack([np.fromiter(c, dtype=object, count=len(c)) for c in columns])


def _from_lists(data: Any) -> Array:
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
