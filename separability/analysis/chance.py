"""How often random labels would be separable (Cover, 1965)."""

from fractions import Fraction
from numbers import Real

from separability.arithmetic.numbers import rounded
from separability.model.problems.recoded import free_dimension
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.support import limits
from separability.support.budget import check_overtime
from separability.support.validation import whole_number

_SHORT_BITS = 1024  # of a denominator; a longer one tells a reader nothing


class _Share(Fraction):
    """A Fraction that prints even when it has more digits than Python will write."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(Fraction(self)) if self._is_short else f"<Fraction, about {self!s}>"

    def __str__(self) -> str:
        return super().__str__() if self._is_short else f"{rounded(self, 6):g}"

    def __format__(self, spec: str, /) -> str:
        return super().__format__(spec) if spec else str(self)

    @property
    def _is_short(self) -> bool:
        return self.denominator.bit_length() <= _SHORT_BITS


def chance(
    problem: ProblemLike | int, y: Labelling | int | None = None, *, dimension: int | None = None
) -> Fraction:
    """Give the probability that random labels on so many points are linearly separable.

    For n points in general position in d dimensions, Cover's theorem [1]_ gives the sum of
    ``comb(n - 1, k)`` for k from 0 to d, divided by ``2**(n - 1)``. For other points this is an
    upper bound. Only the numbers of rows and inputs matter, and you may give those instead.

    Parameters
    ----------
    problem : ProblemLike or int
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
        An integer is the number of rows.
    y : array-like, str or int, optional
        A label for each row of X, or the name of the data frame's column that holds them.
        After a number of rows, it is the number of inputs.
    dimension : int, optional
        The number of inputs, in place of `y`. It is used only with a number of rows.

    Returns
    -------
    Fraction
        The exact share of all labellings that a hyperplane separates.

    Raises
    ------
    InputError
        If the problem cannot be used, a count is not a whole number, or the sum is too large.

    References
    ----------
    .. [1] T. M. Cover, "Geometrical and statistical properties of systems of linear
       inequalities with applications in pattern recognition", IEEE Transactions on Electronic
       Computers 14, 1965.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> sep.chance(X, y)
    Fraction(7, 8)
    >>> sep.chance(202, dimension=100)
    Fraction(1, 2)
    """
    if isinstance(problem, Real) or isinstance(y, Real):
        rows = whole_number(problem, "the number of rows")
        d = whole_number(y if dimension is None else dimension, "the dimension")
    else:
        problem = as_problem(problem, y)
        rows, d = len(problem), free_dimension(problem)
    if d >= rows - 1:
        return Fraction(1)
    limits.check_cells(rows, min(d, rows - d) // 64 + 1, "Cover's sum")
    total, ways = 0, 1
    for k in range(d + 1):
        check_overtime()
        total, ways = total + ways, ways * (rows - 1 - k) // (k + 1)
    return _Share(total, 1 << rows - 1)
