"""Truth tables."""

import inspect
import re
from collections.abc import Callable, Iterable
from itertools import product
from operator import index
from typing import Any, Literal

import numpy as np

from separability.arithmetic import bitsets
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.model.names import input_names, split_names
from separability.model.problems.caveats import NO_CAVEATS
from separability.model.problems.points import Points
from separability.support import limits
from separability.support.errors import InputError, quoted
from separability.support.showing import Displayable
from separability.support.validation import in_order
lazy from separability.model.boolean.expression import evaluated, with_inputs

_ON = str.maketrans("xX-", "000", " ,_\t\r\n")
_OFF = str.maketrans("01xX-", "10000", " ,_\t\r\n")
NOT_A_TABLE = re.compile(r"[^01xX\- ,_\t\r\n]")


class TruthTable(Displayable):
    """A Boolean function, given by its outputs from row 0..0 upward.

    The first input is the highest bit of the row's number. ``str(table)`` gives the outputs, and
    ``len(table)`` counts the rows that are not don't-cares.

    Parameters
    ----------
    outputs : str or array-like
        One output for each of the ``2**n`` rows. A text has 0, 1, and ``x`` or ``-`` for a
        don't-care. A list has 0 and 1, or -1 and 1, and None for a don't-care.
    inputs : sequence of str, optional
        The names of the inputs, by default x1, x2, and so on.
    name : str, default ""
        The name of the function in reports.

    Attributes
    ----------
    dimension : int
        The number of inputs.
    inputs : tuple of str
        The names of the inputs.
    positives : int
        The number of rows on which the neuron must fire.
    rows : ndarray of int
        The numbers of the rows that have an output, in order.
    points : Points
        Those rows as labelled points.
    is_full : bool
        Whether every possible row has an output.

    Raises
    ------
    InputError
        If an output is none of those values, their number is not a power of two, or there are more
        than 26 inputs.

    Examples
    --------
    >>> import separability as sep
    >>> sep.solve(sep.TruthTable([0, 1, 1, 0])).separable
    False
    >>> sep.solve(sep.TruthTable("011x")).separable
    True
    >>> sep.TruthTable.from_expression("a and not b")
    TruthTable('0010', inputs=('a', 'b'))
    """

    __slots__ = ("caveats", "dimension", "inputs", "name", "off", "on")
    kind = "table"
    noun: Literal["row"] = "row"
    is_boolean, levels = True, (0, 1)
    sides = ("0", "1")

    def __init__(self, outputs: Any, inputs: Iterable[str] | None = None, name: str = "") -> None:
        size, on, off = _from_text(outputs) if isinstance(outputs, str) else _from_values(outputs)
        if size & (size - 1) or not size:
            raise InputError(
                f"the table has {size:,} outputs, which is not a power of two; "
                "give one output for each row (2, 4, 8, 16, ...)"
            )
        self._fill(size.bit_length() - 1, on, off, inputs, name)

    def _fill(self, n: int, on: int, off: int, inputs: Iterable[str] | None, name: str) -> None:
        limits.check_inputs(n)
        self.dimension, self.on, self.off = n, on, off
        self.inputs, self.name, self.caveats = input_names(inputs, n), name, NO_CAVEATS

    @classmethod
    def of(
        cls, n: int, on: int, off: int | None = None, inputs: Any = None, name: str = ""
    ) -> TruthTable:
        """Build a table from the bitsets of the rows that give 1 and 0.

        Parameters
        ----------
        n : int
            The number of inputs.
        on : int
            The on-set: bit r is set if row r gives 1.
        off : int, optional
            The off-set, by default all the other rows.
        inputs : sequence of str, optional
            The names of the inputs, by default x1, x2, and so on.
        name : str, default ""
            The name of the function in reports.

        Returns
        -------
        TruthTable
            The table of the function.
        """
        self = cls.__new__(cls)
        self._fill(n, on, bitsets.everything(n) ^ on if off is None else off, inputs, name)
        return self

    @classmethod
    def from_int(
        cls, value: int, inputs: int | Iterable[str], first_input_lowest: bool = False
    ) -> TruthTable:
        """Build a table from an integer whose bit r is the output of row r.

        Parameters
        ----------
        value : int
            The outputs, so that AND is ``from_int(8, 2)``.
        inputs : int or sequence of str
            The number of inputs, or their names.
        first_input_lowest : bool, default False
            Whether the first input is the lowest bit of r, as in kitty and ABC, or the highest.

        Returns
        -------
        TruthTable
            The table of the function.
        """
        n, names = _count_and_names(inputs)
        if not isinstance(value, int | np.integer) or not 0 <= value <= bitsets.everything(n):
            raise InputError(f"a table of {n} inputs is an integer from 0 to 2**{2**n} - 1")
        on = bitsets.with_inputs_reversed(index(value), n) if first_input_lowest else index(value)
        return cls.of(n, on, inputs=names)

    @classmethod
    def from_minterms(
        cls, minterms: Iterable[int], inputs: int | Iterable[str], dont_cares: Iterable[int] = ()
    ) -> TruthTable:
        """Build a table from the numbers of the rows that give 1.

        Parameters
        ----------
        minterms : iterable of int
            The rows that give 1. The first input is the highest bit of a row's number.
        inputs : int or sequence of str
            The number of inputs, or their names.
        dont_cares : iterable of int, default ()
            The rows that may give either output.

        Returns
        -------
        TruthTable
            The table of the function.
        """
        n, names = _count_and_names(inputs)
        on, free = _row_set(minterms, n), _row_set(dont_cares, n)
        if on & free:
            raise InputError(f"row {bitsets.first(on & free)} is both a minterm and a don't-care")
        return cls.of(n, on, bitsets.everything(n) ^ on ^ free, names)

    @classmethod
    def from_function(
        cls, function: Callable[..., object], inputs: int | Iterable[str] | None = None
    ) -> TruthTable:
        """Tabulate a Python function by calling it on every row.

        Parameters
        ----------
        function : callable
            It takes 0 or 1 for each input, and returns a truth value, or None for a don't-care. A
            result of -1 counts as false.
        inputs : int or sequence of str, optional
            The number of inputs, or their names. The default is the function's required parameters.

        Returns
        -------
        TruthTable
            The table of the function.
        """
        if inputs is None:
            try:
                parameters = inspect.signature(function).parameters.values()
            except TypeError, ValueError:
                raise InputError("give a function, and say how many inputs with inputs=") from None
            if any(p.kind is p.VAR_POSITIONAL for p in parameters):
                raise InputError("the function takes *args; say how many with inputs=")
            inputs = [p.name for p in parameters if p.default is p.empty]
        n, names = _count_and_names(inputs)
        results = (function(*row) for row in product((0, 1), repeat=n))
        return cls([r if r is None or isinstance(r, str) else _truth(r) for r in results], names)

    @classmethod
    def from_expression(cls, expression: Any, inputs: Iterable[str] | None = None) -> TruthTable:
        """Tabulate a Boolean expression.

        Parameters
        ----------
        expression : str or sympy expression
            An expression such as ``"a and not b"``. A text is parsed, never run.
        inputs : sequence of str, optional
            The inputs in order. The default is the expression's own, in alphabetical order.

        Returns
        -------
        TruthTable
            The table of the function.
        """
        tree, names = with_inputs(expression, None if inputs is None else split_names(inputs))
        return cls.from_tree(tree, names, " ".join(str(expression).split()))

    @classmethod
    def from_tree(cls, tree: Any, names: tuple[str, ...], name: str) -> TruthTable:
        """Tabulate an expression that is already parsed.

        Parameters
        ----------
        tree : object
            The syntax tree from the library's parser.
        names : tuple of str
            The names of the inputs.
        name : str
            The name of the function in reports.

        Returns
        -------
        TruthTable
            The table of the function.
        """
        limits.check_inputs(n := len(names), "the expression")
        # -1 has every bit set, so `~` negates a set of rows of any size.
        on = evaluated(tree, dict(zip(names, bitsets.one_rows(n), strict=True)), -1)
        return cls.of(n, on & bitsets.everything(n), inputs=names, name=name)

    def __len__(self) -> int:
        """The number of rows that are not don't-cares."""
        return (self.on | self.off).bit_count()

    def __str__(self) -> str:
        size = 1 << self.dimension
        codes = bitsets.unpack(self.on, size) + 2 * bitsets.unpack(self.off, size).view(np.uint8)
        return bytes(np.frombuffer(b"x10", np.uint8)[codes]).decode()

    def __repr__(self) -> str:
        if self.dimension > 8:
            return f"<TruthTable of {self.dimension} inputs>"
        return f"TruthTable({str(self)!r}, inputs={self.inputs})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TruthTable) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[int, int, int]:
        return self.dimension, self.on, self.off

    @property
    def is_full(self) -> bool:
        return (self.on | self.off) == bitsets.everything(self.dimension)

    @property
    def positives(self) -> int:
        return self.on.bit_count()

    @property
    def rows(self) -> Array:
        return bitsets.members(self.on | self.off)

    @property
    def points(self) -> Points:
        """The rows that are not don't-cares, in the order of `rows`."""
        if len(self) > limits.LISTED_ROWS:
            raise InputError(
                f"this needs {len(self):,} rows listed, past the limit of {limits.LISTED_ROWS:,}"
                "; at any size you can solve, verify, explain and ask for the minimal weights"
            )
        return self.take(self.rows)

    def take(self, rows: Array) -> Points:
        """Select some rows as labelled points.

        Parameters
        ----------
        rows : ndarray of int
            The numbers of rows that are not don't-cares.

        Returns
        -------
        Points
            Those rows, in the order given.
        """
        fires = bitsets.unpack(self.on, 1 << self.dimension)[rows]
        return Points.of(Matrix(bitsets.coordinates(rows, self.dimension)), fires, self.inputs)

    def label(self, row: int) -> bool | None:
        """Say whether the neuron must fire on a row.

        Parameters
        ----------
        row : int
            The row's number, counted from 0.

        Returns
        -------
        bool or None
            The row's output, or None for a don't-care or a row that is not there.
        """
        if row < 0:
            return None
        return True if self.on >> row & 1 else False if self.off >> row & 1 else None

    def point(self, row: int) -> tuple[int, ...]:
        """Give the exact values of a row's inputs.

        Parameters
        ----------
        row : int
            The row's number, counted from 0.

        Returns
        -------
        tuple of int
            One value for each input.
        """
        return tuple(row >> i & 1 for i in reversed(range(self.dimension)))

    def row_name(self, row: int) -> str:
        """Name a row as reports and messages do.

        Parameters
        ----------
        row : int
            The row's number, counted from 0.

        Returns
        -------
        str
            Its input bits, such as ``"01"``.
        """
        return "".join(map(str, self.point(row))) or "()"


class VotingTable(TruthTable):
    """The table of a voting rule, whose reports speak of members and coalitions."""

    __slots__ = ()
    kind = "vote"


def _truth(value: Any) -> bool:
    """Python's truth, except that -1 is false, as in a table of -1 and +1."""
    return bool(value) and bool(value != -1)


def _from_text(text: str) -> tuple[int, int, int]:
    """The number of rows, the on-set and the off-set of a table typed like `01x0`."""
    if bad := NOT_A_TABLE.search(text):
        raise InputError(
            f"character {bad.start() + 1} of the table is {bad[0]!r}; "
            "use 0, 1, and x for a don't-care"
        )
    on, off = text.translate(_ON)[::-1], text.translate(_OFF)[::-1]
    return len(on), int(on or "0", 2), int(off or "0", 2)


def _from_values(outputs: Any) -> tuple[int, int, int]:
    """The number of rows, the on-set and the off-set for a list or an array of outputs."""
    if not isinstance(outputs, np.ndarray):
        if not np.iterable(outputs):
            raise InputError("give the outputs as a text or a list; for an integer use from_int")
        outputs = np.fromiter(in_order(outputs, "the outputs"), dtype=object)
    if outputs.ndim != 1 or np.ma.is_masked(outputs):
        raise InputError("the outputs must be a flat list; for rows with labels use Points")
    size = len(outputs)
    if outputs.dtype == bool:
        on = bitsets.pack(outputs)
        return size, on, on ^ (1 << size) - 1
    if outputs.dtype.kind in "iuf":
        on = bitsets.pack(outputs == 1)
        for silent in (0, -1):
            if (on | (off := bitsets.pack(outputs == silent))).bit_count() == size:
                return size, on, off
    values = outputs.tolist()
    symbols = {1: "1", 0: "0", -1: "0", None: "x"} | {c: c for c in "01xX-"}
    for row, value in enumerate(values):
        if value.__hash__ is None or value not in symbols:
            raise InputError(
                f"output {row} is {quoted(value)}; use 0 and 1, or -1 and 1, "
                "and None for a don't-care"
            )
    if 0 in values and -1 in values:
        raise InputError("the outputs mix 0 and -1; use one of them, and None for a don't-care")
    return _from_text("".join([symbols[value] for value in values]))


def _count_and_names(inputs: int | Iterable[str]) -> tuple[int, tuple[str, ...] | None]:
    """The number of inputs and their names, if any, from either a count or the names."""
    names = split_names(inputs) if isinstance(inputs, Iterable) else None
    n = inputs if names is None else len(names)
    if not isinstance(n, int | np.integer) or n < 0:
        raise InputError("inputs must be the number of inputs, or their names")
    limits.check_inputs(int(n))
    return int(n), names


def _row_set(rows: Iterable[int], n: int) -> int:
    """The bitset of these row numbers, each checked to be a row of n inputs."""
    if not np.iterable(rows):
        raise InputError(f"give the rows as a list, such as [{rows}]")
    flags = np.zeros(1 << n, bool)
    for row in rows:
        if not isinstance(row, int | np.integer) or not 0 <= row < len(flags):
            raise InputError(f"{quoted(row)} is no row of {n} inputs; they are 0 to {2**n - 1}")
        flags[int(row)] = True
    return bitsets.pack(flags)
