"""Decides millions of tables of up to 6 inputs, each held in one integer.

A table that is not unate is not separable. Of the others, those with the same Chow parameters, up
to permuting and negating inputs, have the same verdict (Chow, 1961). So one of each class is
solved, and its weights are handed to the rest, and checked on every row of each.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from separability.arithmetic import bitsets
from separability.arithmetic.numbers import Array
from separability.checker.claims import BUG
from separability.model.neuron import Neuron
from separability.model.problems.table import TruthTable
from separability.solver.result import Result
from separability.solver.verdict import solve
from separability.support.errors import InputError, quoted

MOST_INPUTS = 6
_SIFTED, _CHECKED = 2**15, 2**12  # tables at a time, so that the work stays in the cache
_COUNT_BITS = 7  # no count passes 64


@dataclass(frozen=True, repr=False, eq=False)
class Tables:
    """The verdicts and neurons of many truth tables, as `solve_tables` returns them.

    A table that is not separable has zeros for its neuron. Indexing with an integer gives a
    table's full `Result`, its proof included.

    Parameters
    ----------
    tables : ndarray of uint64, shape (n_tables,)
        The tables that were given.
    inputs : int
        The number of inputs of every table, from 0 to 6.
    first_input_lowest : bool
        Whether the first input is the lowest bit of a row's number.
    separable : ndarray of bool, shape (n_tables,)
        The verdict on each table.
    weights : ndarray of int16, shape (n_tables, inputs)
        The weights of each table's neuron.
    thresholds : ndarray of float, shape (n_tables,)
        The exact threshold t of each neuron, which fires when ``w.x > t``.

    Examples
    --------
    >>> import separability as sep
    >>> sep.solve_tables(range(16), 2)
    <16 tables of 2 inputs, 14 separable>
    """

    tables: Array
    inputs: int
    first_input_lowest: bool
    separable: Array
    weights: Array
    thresholds: Array

    def __len__(self) -> int:
        return len(self.tables)

    def __getitem__(self, k: int) -> Result:
        if not isinstance(k, int | np.integer):
            raise InputError("take one table at a time, or index the arrays, as in .weights[rows]")
        table = TruthTable.from_int(self.tables[k], self.inputs, self.first_input_lowest)
        neuron = self.neuron(k)
        return solve(table) if neuron is None else Result(table, neuron.named(table.inputs))

    def neuron(self, k: int) -> Neuron | None:
        """Give the neuron of one table.

        Parameters
        ----------
        k : int
            The table's index.

        Returns
        -------
        Neuron or None
            The neuron, or None if the table is not separable.
        """
        if not self.separable[k]:
            return None
        return Neuron(self.weights[k].tolist(), Fraction(self.thresholds[k]))

    def __repr__(self) -> str:
        return f"<{len(self):,} tables of {self.inputs} inputs, {self.separable.sum():,} separable>"


def solve_tables(tables: Any, inputs: int, first_input_lowest: bool = False) -> Tables:
    """Decide an array of truth tables of up to 6 inputs, each held in one integer.

    Tables with the same Chow parameters, up to permuting and negating inputs, have the same
    verdict [1]_. So one of each class is solved, and every neuron is checked on its own table.

    Parameters
    ----------
    tables : array-like of int, shape (n_tables,)
        The tables, as for `TruthTable.from_int`: bit r is the output on row r.
    inputs : int
        The number of inputs of every table, from 0 to 6.
    first_input_lowest : bool, default False
        Whether the first input is the lowest bit of a row's number, instead of the highest.

    Returns
    -------
    Tables
        The arrays `separable`, `weights` and `thresholds`, with an item for each table,
        beside the given `tables`, `inputs` and `first_input_lowest`. Indexing gives a
        `Result`.

    Raises
    ------
    InputError
        If `inputs` is out of range, or a table is not an integer of ``2**inputs`` bits.

    References
    ----------
    .. [1] C. K. Chow, "On the characterization of threshold functions", Symposium on Switching
       Circuit Theory and Logical Design, 1961.

    Examples
    --------
    >>> import separability as sep
    >>> found = sep.solve_tables([0b1000, 0b0110, 0b0100], 2)
    >>> found.separable.tolist(), found.weights[2].tolist(), found[1].proof.rows
    ([True, False, True], [1, -1], [0, 1, 2, 3])
    """
    given, n = _as_words(tables, inputs), int(inputs)
    separable = np.zeros(len(given), bool)
    weights, thresholds = np.zeros((len(given), n), np.int16), np.zeros(len(given))
    if len(places := _unate_tables(given, n)):
        words = given[places]
        keys, ranks, signs = _chow_keys(words, n)
        kinds = np.unique(keys)
        kind = kinds.searchsorted(keys)
        example = np.empty(len(kinds), np.intp)
        example[kind] = np.arange(len(kind))
        verdicts, sizes, levels = _solved(words[example], ranks[:, example], signs[:, example], n)
        chosen = verdicts[kind]  # the others have sizes and levels of 0
        own = sizes.take(kind * n + ranks) * signs
        offsets = levels[kind] + own.clip(max=0).sum(axis=0)
        _check(words, own, offsets, chosen, n)
        separable[places], thresholds[places], weights[places] = chosen, offsets, own.T
    weights = weights[:, ::-1] if first_input_lowest else weights
    return Tables(given, n, first_input_lowest, separable, weights, thresholds)


def _as_words(tables: Any, n: int) -> Array:
    """The caller's tables as 64-bit words, each checked to be a table of n inputs."""
    if not isinstance(n, int | np.integer) or not 0 <= n <= MOST_INPUTS:
        raise InputError(f"inputs is {quoted(n)}; give 0 to {MOST_INPUTS}, or use solve_many")
    n = int(n)
    # A list that mixes small and large integers would otherwise become floats.
    array = np.array(tables, object) if isinstance(tables, list | tuple) else np.asarray(tables)
    are_whole = array.dtype.kind in "iu" or (
        array.dtype == object and all(isinstance(each, int | np.integer) for each in array.flat)
    )
    if array.ndim != 1 or not are_whole or np.ma.is_masked(tables):
        raise InputError("give the tables as a flat array or list of integers")
    if len(array) and not 0 <= int(array.min()) <= int(array.max()) <= bitsets.everything(n):
        raise InputError(
            f"a table of {n} inputs is an integer from 0 to 2**{2**n} - 1; "
            "for signed 64-bit words, give tables.view('uint64')"
        )
    return array.astype(np.uint64)


def _unate_tables(words: Array, n: int) -> Array:
    """The indices of the unate tables, in which no input turns the output both on and off."""
    found = [np.empty(0, np.intp)]
    for start in range(0, len(words), _SIFTED):
        part = words[start : start + _SIFTED]
        places = np.arange(start, start + len(part))
        for i, zero in enumerate(bitsets.zero_rows(n)):
            changes = (part ^ (part >> 2 ** (n - 1 - i))) & np.uint64(zero)
            falls = changes & part
            if not (kept := (falls == 0) | (falls == changes)).all():
                kept = np.flatnonzero(kept)
                part, places = part[kept], places[kept]
        found.append(places)
    return np.concatenate(found)


def _chow_keys(words: Array, n: int) -> tuple[Array, Array, Array]:
    """Each table's key of sorted Chow parameters; and each input's rank and sign in each table."""
    ones, chow = np.bitwise_count(words).astype(np.int8), np.empty((n, len(words)), np.int8)
    for i, zero in enumerate(bitsets.zero_rows(n)):
        chow[i] = ones - 2 * np.bitwise_count(words & np.uint64(zero))
    strengths, ranks = abs(chow), np.zeros_like(chow)
    for i, j in combinations(range(n), 2):
        is_weaker = strengths[i] < strengths[j]
        ranks[i] += is_weaker
        ranks[j] += ~is_weaker
    keys = ones.astype(np.int64) << (_COUNT_BITS * n)
    for strength, rank in zip(strengths, ranks, strict=True):
        keys |= strength.astype(np.int64) << (_COUNT_BITS * rank)
    return keys, ranks, np.sign(chow)


def _solved(words: Array, ranks: Array, signs: Array, n: int) -> tuple[Array, Array, Array]:
    """Solve each table: verdicts, weights by rank and thresholds, as if all were monotone."""
    verdicts, levels = np.zeros(len(words), bool), np.zeros(len(words))
    sizes = np.zeros((len(words), n), np.int16)
    for k, word in enumerate(words.tolist()):
        if neuron := solve(TruthTable.of(n, word)).neuron:
            verdicts[k], sizes[k, ranks[:, k]] = True, signs[:, k] * neuron.weights
            levels[k] = neuron.threshold // 1 + 0.5 - sum(w for w in neuron.weights if w < 0)
    return verdicts, sizes, levels


def _check(words: Array, weights: Array, thresholds: Array, claimed: Array, n: int) -> None:
    """Check each claimed neuron on every row of its table.

    Halves below 2**22 add up exactly in float32, and these are below 2**18.
    """
    rows = np.zeros((n + 1, 64), np.float32)
    rows[:n, : 2**n], rows[n, : 2**n] = bitsets.coordinates(np.arange(2**n), n).T, -1
    for start in range(0, len(words), _CHECKED):
        part = slice(start, start + _CHECKED)
        leads = np.vstack([weights[:, part], thresholds[part]], dtype=np.float32).T @ rows
        computed = np.packbits((leads > 0).ravel(), bitorder="little").view("<u8")
        if ((computed != words[part]) & claimed[part]).any():
            raise AssertionError(BUG)
