"""The maximum margin of wide data, in floats. Nothing here is trusted: it only proposes.

The finite Newton method of Keerthi and DeCoste (2005) minimises the L2-SVM's objective,
ridge * |w|^2 + sum(max(0, 1 - margin)^2). As the ridge shrinks, that tends to the hard margin.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from separability.arithmetic.numbers import Array
from separability.support.budget import Budget
from separability.support.errors import Undecided
from separability.support.progress import announce

# Ridges are for rows scaled to a mean squared length of 1.
_FIRST_RIDGE, _POLISHING_RIDGE, _LAST_RIDGE = 1e-2, 1e-11, 1e-15
_GRADIENT_STEPS = 60  # together they cost about as much as one Newton step on all rows
_SHRINK, _LEAP = 0.1, 1e-3  # of the ridge; it leaps once the active set has stopped changing
_ROUGHLY = 20  # the ridge shrinks once the active set changes by less than one part in so many
_STEPS = 300  # of Newton's method; several times what well-scaled data needs
_LINE_STEPS = 20  # of the line search, which as a rule is exact after three or four
_AGREED = 1e-9  # the relative gap between the bounds at which the search ends
_SETTLED = 1e-7  # the gap that still counts as the optimum, if rounding allows no better
_SPARE = 1.1  # times the active rows are kept in the Gram matrix, as a few more may join


@dataclass
class Estimate:
    """The best plane and dual solution so far, with the bounds on the margin that they suggest.

    `weights` is None until a plane separates. `shares` has a value for each row.
    """

    shares: Array
    weights: Array | None = None
    lower: float = 0.0
    upper: float = inf

    @property
    def is_settled(self) -> bool:
        """Whether the bounds agree, so that the rows with a share are the support vectors."""
        return self.lower >= self.upper * (1 - _SETTLED) > 0


@np.errstate(all="ignore")
def estimate_margin(
    values: Array, fires: Array, budget: Budget, polishing: bool = False
) -> Estimate:
    """Approach the maximum margin of two classes.

    With `polishing`, nearly all of the rows are known to be support vectors.
    """
    # A repeated row would make the systems singular, so only its first copy takes part.
    keys = [(row.tobytes(), side) for row, side in zip(values, fires.tolist(), strict=True)]
    first = sorted({key: row for row, key in reversed(list(enumerate(keys)))}.values())
    if len(first) == len(values):
        return _estimate(values, fires, budget, polishing)
    best, shares = _estimate(values[first], fires[first], budget, polishing), np.zeros(len(values))
    shares[first] = best.shares
    return replace(best, shares=shares)


def _estimate(values: Array, fires: Array, budget: Budget, polishing: bool) -> Estimate:
    """`estimate_margin`, on rows that all differ."""
    best, sign = Estimate(np.zeros(len(values))), fires * 2.0 - 1.0
    if fires.all() or not fires.any():
        return best
    x = values - values.mean(axis=0, dtype=float)
    scale = float(np.linalg.norm(x)) / len(x) ** 0.5
    if not 0 < scale < inf:
        return best
    x /= scale
    newton, active = _Newton(x, sign, budget), np.ones(len(x), bool)
    w, margins, is_new_ridge = np.zeros(x.shape[1]), np.zeros(len(x)), False
    ridge = _POLISHING_RIDGE if polishing else _FIRST_RIDGE
    with suppress(Undecided, np.linalg.LinAlgError):
        if not polishing:
            w, margins = _conjugate_gradients(x, sign, ridge, budget)
            active = margins < 1
        for _ in range(_STEPS):
            if not active.any():
                break
            target, bias, duals = newton.solve(active, margins, ridge)
            scores = x @ target
            reached = (scores + bias) * sign

            half_gap = (scores[fires].min() - scores[~fires].max()) / 2
            if (lower := scale * half_gap / np.linalg.norm(target)) > best.lower:
                best.lower, best.weights = float(lower), target
            shares = np.maximum(duals, 0)
            shares /= np.where(fires, shares[fires].sum(), shares[~fires].sum())
            if (upper := scale * np.linalg.norm((shares * sign) @ x) / 2) < best.upper:
                best.upper, best.shares = float(upper), shares
            announce(f"A margin of {best.lower:.6g}, at most {best.upper:.6g}")
            if best.lower >= best.upper * (1 - _AGREED):
                break

            wanted = np.where(active, duals > 0, reached < 1)
            changes = np.count_nonzero(wanted != active)
            # Where the active rows nearly fix the plane, each change moves it far.
            freedom = min(active.sum(), abs(x.shape[1] - active.sum()))
            if changes:
                step = _line_search(w, target - w, margins, reached - margins, ridge)
                w, margins = w + step * (target - w), margins + step * (reached - margins)
                active = margins < 1
            elif ridge <= _LAST_RIDGE:
                break
            else:
                w, margins = target, reached
            shrink = _LEAP if is_new_ridge and not changes else _SHRINK
            if is_new_ridge := bool(changes <= freedom // _ROUGHLY):
                ridge = max(ridge * shrink, _LAST_RIDGE)
    return best


def _conjugate_gradients(
    x: Array, sign: Array, ridge: float, budget: Budget
) -> tuple[Array, Array]:
    """Rough weights and margins by Polak and Ribiere's method, so that few rows start active."""
    rough, constant = x.astype(np.float32), x.shape[1] ** -0.5  # the bias's input, like any other
    w, margins = np.zeros(x.shape[1]), np.zeros(len(x))
    direction, last = np.zeros(len(w) + 1), np.ones(len(w) + 1)
    for _ in range(_GRADIENT_STEPS):
        budget.check(2 * x.size)
        pulls = np.maximum(1 - margins, 0) * sign
        descent = np.append(pulls.astype(np.float32) @ rough - ridge * w, constant * pulls.sum())
        direction = descent + max(0, descent @ (descent - last) / (last @ last)) * direction
        rates = (rough @ direction[:-1].astype(np.float32) + constant * direction[-1]) * sign
        step = _line_search(w, direction[:-1], margins, rates, ridge)
        w, margins, last = w + step * direction[:-1], margins + step * rates, descent
    return w, margins


class _Newton:
    """Ridge regression of the labels on the active rows, which is one step of Newton's method."""

    def __init__(self, x: Array, sign: Array, budget: Budget) -> None:
        self.x, self.sign, self.budget = x, sign, budget
        self.kept, self.gram = np.zeros(len(x), bool), np.empty((0, 0))

    def solve(self, active: Array, margins: Array, ridge: float) -> tuple[Array, float, Array]:
        """The weights, the bias and each row's dual value, from the smaller of two systems."""
        count, width = int(active.sum()), self.x.shape[1]
        self.budget.check(count * width * min(count, width) + self.x.size)
        labels, duals = self.sign[active], np.zeros(len(self.x))
        if count > width + 1:
            rows = self.x[active]
            rows -= (centre := rows.mean(axis=0))
            w = _solve_with_ridge(rows.T @ rows, labels @ rows, ridge)
            duals[active] = (1 - labels * (rows @ w + labels.mean())) / ridge
            return w, labels.mean() - centre @ w, duals
        # The signed duals sum to 0, so adding 1 changes nothing but to make the matrix definite.
        ends = np.column_stack([labels, np.ones(count)])
        u, v = _solve_with_ridge(self._gram(active, margins) + 1, ends, ridge).T
        bias = u.sum() / v.sum()
        duals[active] = (u - bias * v) * labels
        return (duals * self.sign) @ self.x, bias, duals

    def _gram(self, active: Array, margins: Array) -> Array:
        """The active rows' Gram matrix, cut from the last one if that has them all."""
        if (active & ~self.kept).any():
            self.kept = active.copy()
            self.kept[np.argsort(margins)[: int(_SPARE * active.sum())]] = True
            rows = self.x[self.kept]
            self.gram = rows @ rows.T
        chosen = active[self.kept]
        return self.gram.compress(chosen, axis=0).compress(chosen, axis=1)


def _solve_with_ridge(system: Array, right: Array, ridge: float) -> Array:
    """Solve (system + ridge * I) v = right, overwriting the system."""
    system[np.diag_indices_from(system)] += ridge
    # Not scipy's Cholesky: its BLAS has threads of its own, which would contend with numpy's.
    return np.linalg.solve(system, right)


def _line_search(w: Array, direction: Array, margins: Array, rates: Array, ridge: float) -> float:
    """The step that minimises the objective, by Newton's method on its piecewise linear slope."""
    step, start, length = 0.0, w @ direction, direction @ direction
    for _ in range(_LINE_STEPS):
        pulling = rates * (margins + step * rates < 1)
        if not (curvature := ridge * length + pulling @ pulling) > 0:
            break
        step, last = float((pulling @ (1 - margins) - ridge * start) / curvature), step
        if step == last:
            break
    return step
