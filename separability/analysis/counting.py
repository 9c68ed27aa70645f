"""The number of threshold functions.

Those of n inputs match the self-dual ones of n + 1 one for one. Up to permuting and negating
inputs, each of these is regular: moving a 1 to an earlier input never turns it off. So list the
regular self-dual functions, decide each exactly, and add up the sizes of their classes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import factorial, prod

import numpy as np

from separability.arithmetic import bitsets
from separability.model.neuron import Neuron
from separability.model.problems.table import TruthTable
from separability.solver.batches import in_parts
from separability.solver.tables import order
from separability.solver.verdict import decide
from separability.support.budget import Budget
from separability.support.errors import InputError
from separability.support.progress import show_progress
from separability.support.validation import whole_number

MOST_INPUTS = 8


@dataclass(frozen=True)
class Census:
    """The numbers of threshold functions and of their classes, as `census` returns them.

    Parameters
    ----------
    inputs : int
        The number of inputs.
    threshold_functions : int
        The number of Boolean functions that one neuron can compute.
    classes : int
        Their number up to permuting and negating the inputs.
    self_dual_classes : int
        The number of such classes of self-dual threshold functions of one more input.

    Attributes
    ----------
    share : Fraction
        The fraction of all the Boolean functions that are threshold functions.

    Examples
    --------
    >>> import separability as sep
    >>> sep.census(2).share
    Fraction(7, 8)
    """

    inputs: int
    threshold_functions: int
    classes: int  # up to permuting and negating the inputs
    self_dual_classes: int  # of one more input

    @property
    def share(self) -> Fraction:
        """The fraction of all the Boolean functions that are threshold functions."""
        return Fraction(self.threshold_functions, 2**2**self.inputs)


def count(n: int, jobs: int = 1) -> int:
    """Count the threshold functions of n inputs.

    These are the Boolean functions that one neuron can compute [1]_, including the constants
    and those that ignore some inputs. The number is computed afresh, as by `census`.

    Parameters
    ----------
    n : int
        The number of inputs, from 0 to 8. The work grows very steeply with it.
    jobs : int, default 1
        The number of joblib workers; -1 takes every core.

    Returns
    -------
    int
        How many of the ``2**2**n`` Boolean functions are linearly separable.

    Raises
    ------
    InputError
        If `n` is not a whole number from 0 to 8, or `jobs` is zero or not an integer.

    References
    ----------
    .. [1] S. Muroga, Threshold Logic and Its Applications, Wiley, 1971.

    Examples
    --------
    >>> import separability as sep
    >>> sep.count(2), sep.count(3)
    (14, 104)
    """
    return census(n, jobs).threshold_functions


def census(n: int, jobs: int = 1) -> Census:
    """Count the threshold functions of n inputs, and their equivalence classes too.

    They match the self-dual threshold functions of n + 1 inputs one for one [1]_. Each regular
    self-dual function is decided exactly, and the sizes of their classes are added up.

    Parameters
    ----------
    n : int
        The number of inputs, from 0 to 8. The work grows very steeply with it.
    jobs : int, default 1
        The number of joblib workers; -1 takes every core.

    Returns
    -------
    Census
        The numbers of `inputs`, `threshold_functions`, `classes` and `self_dual_classes`, and
        the `share` of all Boolean functions that are threshold functions.

    Raises
    ------
    InputError
        If `n` is not a whole number from 0 to 8, or `jobs` is zero or not an integer.

    References
    ----------
    .. [1] S. Muroga, Threshold Logic and Its Applications, Wiley, 1971.

    Examples
    --------
    >>> import separability as sep
    >>> sep.census(3)
    Census(inputs=3, threshold_functions=104, classes=10, self_dual_classes=3)
    """
    n = countable(n)
    with show_progress():
        functions = list(regular_functions(n + 1, self_dual=True))
        parts = in_parts(partial(_tally, n), functions, jobs, f"Counting for {n} inputs", 512)
        return Census(n, *map(sum, zip(*parts, strict=True)))


def countable(n: int) -> int:
    """n as an int, or an error if that is too many inputs to count for."""
    if whole_number(n, "the number of inputs") > MOST_INPUTS:
        raise InputError(
            f"counting stops at {MOST_INPUTS} inputs: 9 would mean deciding over a billion "
            "functions, which is weeks of work; ask for 8 or fewer"
        )
    return int(n)


def regular_functions(n: int, self_dual: bool = False) -> Iterator[int]:
    """Yield the on-set of each regular function: monotone, with inputs in order of strength."""
    prefixes = bitsets.coordinates(np.arange(1 << n), n).cumsum(axis=1)
    above = [bitsets.pack((prefixes >= row).all(axis=1)) for row in prefixes]
    below = [bitsets.pack((prefixes <= row).all(axis=1)) for row in prefixes]
    # What follows from a row being on, and from its being off. Row ~r is row r negated.
    choices = [[(up, 0), (0, down)] for up, down in zip(above, below, strict=True)]
    if self_dual:
        pairs = [(above[r], below[~r]) for r in range(1 << n)]
        choices = [[p for p in (pairs[r], pairs[~r]) if not p[0] & p[1]] for r in range(1 << n)]
    everything, stack = bitsets.everything(n), [(0, 0)]
    while stack:
        on, off = stack.pop()
        if not (undecided := everything ^ on ^ off):
            yield on
            continue
        for more_on, more_off in choices[undecided.bit_length() - 1]:
            if not (on | more_on) & (off | more_off):
                stack.append((on | more_on, off | more_off))


def _tally(n: int, functions: Sequence[int]) -> tuple[int, int, int]:
    """Count the threshold functions, classes and self-dual classes that these on-sets stand for."""
    total = classes = self_dual = 0
    for on in functions:
        half = TruthTable.of(n, on & bitsets.everything(n))  # x1 = 0 determines the rest
        if isinstance(decide(half, Budget()), Neuron):
            edge = order.boundary(TruthTable.of(n + 1, on))
            assert isinstance(edge, order.Boundary)
            sizes = [len(group) for group in edge.groups]
            idle = n + 1 - sum(sizes)
            total += 2 ** sum(sizes) * factorial(n + 1) // prod(map(factorial, [*sizes, idle]))
            classes += 2 * len(sizes) + (idle > 0)  # fix an input of any group at 0 or at 1
            self_dual += 1
    return total, classes, self_dual
