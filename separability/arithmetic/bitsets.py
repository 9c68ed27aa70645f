"""Sets of truth-table rows as big integers: bit r stands for row r, and x1 is r's high bit."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from separability.arithmetic.numbers import Array

_FEW = 2**16  # rows; in a larger set, empty words are skipped


def everything(n: int) -> int:
    """The set of all the rows of a table of n inputs."""
    return (1 << (1 << n)) - 1


@lru_cache(maxsize=16)
def zero_rows(n: int, kind: Callable[[int], int] = int) -> tuple[int, ...]:
    """For each of n inputs, the rows where it is 0."""
    masks = [kind(everything(n - 1))] if n else []
    for i in range(n - 2, -1, -1):
        masks.append((masks[-1] ^ (masks[-1] << 2**i)) & everything(n))
    return tuple(masks)


def one_rows(n: int) -> list[int]:
    """For each of n inputs, the rows where it is 1."""
    return [mask << 2 ** (n - 1 - i) for i, mask in enumerate(zero_rows(n))]


def without(rows: int, others: int) -> int:
    """The set difference. `rows & ~others` is slower, since Python must copy a negative number."""
    return rows ^ (rows & others)


def pack(flags: Array) -> int:
    """The bitset of the positions at which a Boolean array is true."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def unpack(rows: int, size: int) -> Array:
    """The bitset as a Boolean array of this size."""
    packed = np.frombuffer(rows.to_bytes((size + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(bool)


def with_inputs_reversed(rows: int, n: int) -> int:
    """The same set of rows, renumbered with the n inputs in reverse order."""
    return pack(unpack(rows, 1 << n).reshape((2,) * n).T.ravel())


def members(rows: int) -> Array:
    """The row numbers in the set, in increasing order."""
    size = rows.bit_length()
    if size <= _FEW:
        return unpack(rows, size).nonzero()[0]
    words = np.frombuffer(rows.to_bytes((size + 63) // 64 * 8, "little"), "<u8")
    filled = (words != 0).nonzero()[0]
    bits = np.unpackbits(words[filled].view(np.uint8), bitorder="little").view(bool).nonzero()[0]
    return np.asarray(64 * filled[bits // 64] + bits % 64)


def first(rows: int) -> int:
    """The lowest row in the set. Subtracting 1 changes its bit and those below."""
    return (rows ^ (rows - 1)).bit_length() - 1


def coordinates(rows: Array, n: int) -> Array:
    """The n input bits of each of these row numbers."""
    return np.unpackbits(rows.astype(">u4").view(np.uint8)).reshape(-1, 32)[:, 32 - n :]


def row_numbers(bits: Array) -> Array:
    """The row number of each row of input bits: the inverse of `coordinates`."""
    numbers = np.zeros(len(bits), np.int64)
    for column in bits.T:
        numbers = 2 * numbers + (column == 1)
    return numbers


def at_least(weights: Sequence[int], quota: int) -> int:
    """The rows whose weighted sum reaches the quota.

    Each setting of the first half of the inputs leaves some of the quota for the second half.
    One comparison of those two short lists gives all the rows, in order.
    """
    half = len(weights) // 2
    reach = sum(map(abs, weights)) + abs(quota)
    kind = np.int32 if reach < 2**31 else np.int64 if reach < 2**63 else object
    needed = np.array(_subset_sums([-w for w in weights[:half]], quota), kind)
    return pack(np.array(_subset_sums(weights[half:], 0), kind) >= needed[:, None])


def _subset_sums(weights: Sequence[int], start: int) -> list[int]:
    """`start` plus the sum of each subset of the weights, in the order of a table's rows."""
    sums = [start]
    for weight in reversed(weights):
        sums += [total + weight for total in sums]
    return sums
