"""How often random labels would be separable (Cover, 1965)."""

from fractions import Fraction
from numbers import Real

from separability.arithmetic.numbers import rounded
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
    """The share of all labellings that a plane separates, for points in general position.

    Give a problem, or the numbers of rows and inputs. For other points it is an upper bound.

    >>> chance("xor"), chance(202, 100)
    (Fraction(7, 8), Fraction(1, 2))
    """
    if isinstance(problem, Real) or isinstance(y, Real):
        rows = whole_number(problem, "the number of rows")
        d = whole_number(y if dimension is None else dimension, "the dimension")
    else:
        problem = as_problem(problem, y)
        rows, d = len(problem), problem.dimension
    if d >= rows - 1:
        return Fraction(1)
    limits.check_cells(rows, min(d, rows - d) // 64 + 1, "Cover's sum")
    total, ways = 0, 1
    for k in range(d + 1):
        check_overtime()
        total, ways = total + ways, ways * (rows - 1 - k) // (k + 1)
    return _Share(total, 1 << rows - 1)
