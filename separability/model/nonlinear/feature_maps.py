"""Whole families of features: the monomials up to a degree, and the columns of a kernel."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, perm, prod
from statistics import median_low
from typing import Any, Literal

import numpy as np
lazy from flint import arb, fmpq
lazy from scipy.spatial.distance import cdist

from separability.arithmetic import balls
from separability.arithmetic.linear_algebra import primitive
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import (
    Array,
    Number,
    approximate,
    brief,
    exact,
    over_common_denominator,
    rounded,
)
from separability.arithmetic.polynomials import Monomial, Terms
from separability.model.names import free_letter, input_names
from separability.model.neuron import Neuron
from separability.model.nonlinear.algebra import Node
from separability.model.nonlinear.feature_values import ExactColumn, as_matrix
from separability.model.nonlinear.features import lifted, lifted_by_trees
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import KernelLifted, Lifted
from separability.support import limits
from separability.support.errors import InputError, quoted
from separability.support.validation import whole_number

type Kernel = Literal["poly", "rbf"]

_KERNEL_DEGREE = 2  # by default, as in the textbooks' XOR
_KERNEL_DIGITS = 15  # a perfect fit has huge weights, which would magnify any coarser rounding
_MOST_EXPONENT = 100  # exp(-100) is 0 to any number of digits that is kept


@dataclass(frozen=True)
class FeatureMap:
    """The new features that a caller asks for: by their text, by a degree, or by a kernel."""

    features: Any = None
    degree: int | None = None
    kernel: Kernel | None = None
    gamma: object = None
    digits: int | None = None

    def __post_init__(self) -> None:
        if self.kernel not in (None, "poly", "rbf"):
            raise InputError(f"there is no kernel {quoted(self.kernel)}; use poly or rbf")
        if self.features is not None and (self.degree is not None or self.kernel):
            raise InputError("give either a list of features, or a degree or a kernel")
        if self.kernel == "rbf" and self.degree is not None:
            raise InputError("the rbf kernel has no degree; its width is set by gamma")
        if self.gamma is not None and not self.kernel:
            raise InputError("gamma belongs to a kernel; name one, either poly or rbf")
        if self.digits is not None and not 0 < whole_number(self.digits, "digits") <= 15:
            raise InputError("features are rounded to between 1 and 15 digits")

    def __bool__(self) -> bool:
        return self.features is not None or self.degree is not None or self.kernel is not None

    def __call__(self, problem: Problem) -> Lifted:
        """The problem in these features."""
        gamma = None if self.gamma is None else exact(self.gamma)
        if gamma is not None and gamma <= 0:
            raise InputError(f"gamma is {brief(gamma)}; give a number above 0")
        if self.kernel == "rbf":
            return gaussian_kernel(problem, gamma, self.digits or _KERNEL_DIGITS)
        if self.kernel == "poly":
            degree = _KERNEL_DEGREE if self.degree is None else self.degree
            return polynomial_kernel(problem, checked_degree(degree), gamma or 1)
        if self.degree is not None:
            return monomials(problem, checked_degree(self.degree))
        if not self:
            raise InputError("give features such as 'x1, x2, x1*x2', or degree=3, or kernel='rbf'")
        return lifted(problem, self.features, self.digits or limits.FEATURE_DIGITS)


def checked_degree(degree: object) -> int:
    """A polynomial's degree as an int, or an error if it is out of range."""
    if (whole := whole_number(degree, "the degree", least=1)) > limits.POWER:
        raise InputError(f"the degree is {whole:,}, and the limit is {limits.POWER}")
    return whole


def monomials_up_to(problem: Problem, degree: int) -> list[Monomial]:
    """The monomials of degree 1 to `degree`. A bit's powers add nothing, and are left out."""
    d, degrees = problem.dimension, range(1, degree + 1)
    count = sum(comb(d, k) for k in degrees) if problem.is_boolean else comb(d + degree, d) - 1
    if count > limits.FEATURES:
        raise InputError(
            f"degree {degree} in {d:,} inputs passes the limit of {limits.FEATURES:,} features; "
            "lower it, or use fewer inputs"
        )
    limits.check_cells(len(problem), count, "the features")
    choose = combinations if problem.is_boolean else combinations_with_replacement
    return [monomial for k in degrees for monomial in choose(range(d), k)]


def monomials(problem: Problem, degree: int) -> Lifted:
    """Map a problem to all its monomials of degree 1 to `degree`."""
    chosen = monomials_up_to(problem, degree)
    bases = [f"({name})" if "*" in name or "^" in name else name for name in problem.inputs]
    names = [
        "*".join(bases[j] + f"^{k}" * (k > 1) for j, k in Counter(monomial).items())
        for monomial in chosen
    ]
    trees = [Node("product", tuple(Node("input", value=j) for j in m)) for m in chosen]
    result = lifted_by_trees(problem, input_names(names, len(names)), trees)
    result.description = "capacity.degree", {"degree": degree}
    return result


def polynomial_kernel(problem: Problem, degree: int, gamma: Number) -> KernelLifted:
    """Map each row x to K(x, r) = (1 + gamma x.r)^degree for every row r, exactly."""
    x, scale = _integer_rows(problem)
    bottom = gamma.denominator * scale**2
    gram = (bottom + gamma.numerator * (x @ x.T)) ** degree
    matrix = as_matrix([ExactColumn(column, bottom**degree) for column in gram])
    result = KernelLifted(problem, matrix, _kernel_names(problem))
    result.gamma, result.degree = gamma, degree
    result.in_floats = partial(_polynomial_in_floats, _floats(problem), approximate(gamma), degree)
    result.description = "kernel.poly", {"degree": degree}
    return result


def gaussian_kernel(problem: Problem, gamma: Number | None, digits: int) -> KernelLifted:
    """Map each row x to K(x, r) = exp(-gamma |x - r|^2) for every row r, to so many decimals."""
    x, scale = _integer_rows(problem)
    lengths = (x * x).sum(axis=1)
    distances = lengths[:, None] + lengths - 2 * (x @ x.T)
    if gamma is None:  # by the median heuristic, which no outlier can sway
        apart = distances[distances != 0].tolist()
        gamma = exact(rounded(Fraction(2 * scale**2, median_low(apart)), 1)) if apart else 1
    rate = Fraction(gamma, scale**2)
    with balls.working_at(128):
        value_at = {d: _decay(d * rate, digits) for d in set(distances.flat)}
    gram = np.array([value_at[d] for d in distances.flat]).reshape(distances.shape)
    result = KernelLifted(problem, Matrix(gram), _kernel_names(problem))
    result.gamma, result.caveats = gamma, problem.caveats.rounded_to(digits)
    result.entry_error = Fraction(1, 10**digits)
    result.in_floats = partial(_gaussian_in_floats, _floats(problem), approximate(gamma))
    result.description = "kernel.rbf", {"gamma": brief(gamma)}
    return result


def _decay(exponent: Fraction, decimals: int) -> float:
    """exp(-exponent) to so many decimals. Ball arithmetic gives the same on every machine."""
    if exponent > _MOST_EXPONENT:
        return 0.0
    value = arb(fmpq(-exponent.numerator, exponent.denominator)).exp() * 10**decimals
    return float(int((value.mid() + 0.5).floor().unique_fmpz()) / 10**decimals)


def _integer_rows(problem: Problem) -> tuple[Array, int]:
    """The rows as Python's integers over one denominator, if they are few enough for a kernel."""
    if not 0 < len(problem) <= limits.KERNEL_ROWS:
        raise InputError(
            f"a kernel takes 1 to {limits.KERNEL_ROWS:,} rows, and there are {len(problem):,}; "
            "use fewer, or a degree without a kernel"
        )
    x, scale = problem.points.matrix.integers()
    return x.astype(object), scale


def _kernel_names(problem: Problem) -> tuple[str, ...]:
    letter = free_letter("kzu", problem.inputs)
    return tuple(f"{letter}{j + 1}" for j in range(len(problem)))


def _floats(problem: Problem) -> Array:
    return problem.points.matrix.floats()


@np.errstate(all="ignore")
def _polynomial_in_floats(rows: Array, gamma: float, degree: int, x: Array) -> Array:
    return np.asarray((1 + gamma * x @ rows.T) ** degree)


def _gaussian_in_floats(rows: Array, gamma: float, x: Array) -> Array:
    return np.asarray(np.exp(-gamma * cdist(x, rows, "sqeuclidean")))


def expansion(lifted: KernelLifted, degree: int, neuron: Neuron) -> Terms:
    """A neuron on a polynomial kernel of this degree, as a polynomial in the original inputs."""
    *weights, bias = neuron.plane
    rows = [lifted.original.point(row) for row in lifted.numbers.tolist()]

    def coefficient(monomial: Monomial) -> Fraction:
        """By the multinomial theorem, applied to each (1 + gamma x.r)^degree."""
        ways = perm(degree, len(monomial)) // prod(map(factorial, Counter(monomial).values()))
        total = sum(w * prod(r[j] for j in monomial) for w, r in zip(weights, rows, strict=True))
        return Fraction(ways * lifted.gamma ** len(monomial) * total + bias * (not monomial))

    monomials = [
        monomial
        for k in range(degree, -1, -1)
        for monomial in combinations_with_replacement(range(lifted.original.dimension), k)
    ]
    whole = primitive(over_common_denominator(list(map(coefficient, monomials)))[:-1])
    return dict(zip(monomials, whole, strict=True))
