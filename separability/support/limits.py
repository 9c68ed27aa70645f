"""Sizes past which input is refused. docs/formats.md states them for users."""

from separability.support.errors import InputError

TABLE_INPUTS = 26
LISTED_ROWS = 2**22  # of a table, for a question that needs them as points
WIDTH = 10_000  # inputs of an expression, a voting rule or a circuit
DIAGRAM_NODES = 500_000
TABLE_BITS = 2**33  # all the outputs of one file together
CELLS = 500_000_000
SPARSE_COLUMNS = 20_000_000  # each has a name and a weight
FILE_BYTES = 4 * 2**30
CLASSES = 1_000
DIGITS = 4_000
EXPONENT = 4_000
CERTIFICATE_DIGITS = 200_000
NESTING = 200
POWER = 64
FEATURE_DIGITS = 6  # kept of a value such as exp(x1), unless more are asked for
FEATURES = 10_000
KERNEL_ROWS = 2_000  # a Gram matrix has a row and a column for each
SAMPLE_ROWS = 10_000_000
UNITS = 10_000


def check_inputs(count: int, subject: str = "the table") -> None:
    """Refuse a truth table with too many inputs."""
    if count > TABLE_INPUTS:
        raise InputError(
            f"{subject} has {count:,} inputs, and a full truth table may have at most "
            f"{TABLE_INPUTS}; list only the rows that matter, as points or in a CSV file"
        )


def check_width(count: int) -> None:
    """Refuse a formula with too many inputs."""
    if count > WIDTH:
        raise InputError(f"there are {count:,} inputs, and the limit for a formula is {WIDTH:,}")


def check_unpacked(size: int) -> None:
    """Refuse a compressed file that unpacks to too many bytes."""
    if size > FILE_BYTES:
        raise InputError(f"unpacked, it is larger than the limit of {FILE_BYTES >> 30} GiB")


def check_sparse(columns: int) -> None:
    """Refuse a sparse matrix with too many columns."""
    if columns > SPARSE_COLUMNS:
        raise InputError(f"the data has {columns:,} columns, and the limit is {SPARSE_COLUMNS:,}")


def check_cells(rows: int, columns: int, subject: str = "the data") -> None:
    """Refuse a dense array with too many entries, before it is allocated."""
    if rows * columns > CELLS:
        raise InputError(
            f"{subject} would take {rows:,} rows of {columns:,} numbers, and the limit is "
            f"{CELLS:,} numbers; use fewer rows or columns"
        )
