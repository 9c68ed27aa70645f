"""Minimises the squared hinge loss over the comparisons of several classes, in floats.

This is the loss of Weston and Watkins (1999), with no penalty on the weights. All the scores are
one dense product, so Kesler's matrix is never formed.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
lazy from scipy.sparse.linalg import LinearOperator, cg

from separability.arithmetic.numbers import Array
from separability.arithmetic.rows import Plane
from separability.solver.floats.newton import line_search
from separability.support.budget import Budget
from separability.support.progress import announce

_TRUNCATED_STEPS = 40  # by conjugate gradients, which are enough unless the margin is thin
_GRADIENT_STEPS = 12  # in each of those
_NEWTON_STEPS = 150  # with the whole Hessian; a search that needs more is left to the fallback
_STALLED = 1e-3  # a truncated step that promises less than this share of the loss is the last
_CONVERGED = 1e-18  # the same for Newton's steps, whose residuals must cancel to many digits
_ENOUGH = 0.25  # every comparison's lead must reach this
_DAMPING = 1e-11  # of the largest diagonal entry; it keeps the Hessian solvable
_DEPENDENT = 1e-10  # a singular value, as a share of the first
_BLAS_GAIN = 20  # multiplications that a matrix product makes in the time of one operation
_STRETCHES = 2.0 ** np.arange(1000)  # the largest weights to try, up to the end of the floats


class Hinge:
    """The loss on whitened rows, and the best weights so far, with a column for each class.

    A value for each comparison is held in an array of rows by rival classes.
    """

    def __init__(self, x: Array, codes: Array, classes: int, budget: Budget) -> None:
        self.codes, self.budget = codes, budget
        self._centre = x.mean(axis=0)
        self._centred = x - self._centre
        widths = abs(self._centred).max(axis=0)
        widths[np.ptp(x, axis=0) == 0] = np.inf
        work = 4 * x.size * min(x.shape) // _BLAS_GAIN
        left, spreads, axes = budget.call(np.linalg.svd, self._centred / widths, False, work=work)
        kept = spreads > _DEPENDENT * spreads[0]
        self._whitening = axes[kept].T / spreads[kept] / widths[:, None]
        self._bias_input = len(x) ** -0.5  # so that its column has length 1, like the others
        self.x = np.column_stack([left[:, kept], np.full(len(x), self._bias_input)])
        self.weights = np.zeros((self.x.shape[1], classes))
        self.comparisons = codes[:, None] != np.arange(classes)
        self._own = np.arange(len(x)), codes

    def residuals(self, among: Array) -> Array:
        """How far the lead of each of these comparisons falls short of 1."""
        return np.asarray(np.maximum(1 - self._leads(self.x @ self.weights), 0) * among)

    def separates(self, among: Array) -> bool:
        """Whether the weights win all of these comparisons clearly."""
        return bool(self.residuals(among).max() < 1 - _ENOUGH)

    def approach(self) -> None:
        """Move toward the minimum by cheap, truncated Newton steps."""
        self._descend(self.comparisons, self._truncated_step, _TRUNCATED_STEPS, _STALLED)

    def minimise(self, among: Array) -> None:
        """Run Newton's method on these comparisons, until it wins them all or has converged."""
        self._descend(among, self._newton_step, _NEWTON_STEPS, _CONVERGED)

    def integer_planes(self) -> Iterator[list[Plane]]:
        """Roundings of the weights for the original columns that seem to win, smallest first."""
        weights, biases = self._whitening @ self.weights[:-1], self.weights[-1] * self._bias_input
        for stretch in _STRETCHES / abs(weights).max():
            self.budget.check(self.comparisons.size * len(weights) // _BLAS_GAIN)
            whole = np.rint(stretch * weights)
            shifts = self._centre @ whole
            planes = np.vstack([whole, np.rint(stretch * biases - shifts)])
            if not np.isfinite(planes).all():
                return
            leads = self._leads(self._centred @ whole + (planes[-1] + shifts))
            if (leads[self.comparisons] > 0).all():
                yield [list(map(int, plane)) for plane in planes.T.tolist()]

    def _descend(
        self, among: Array, step_for: Callable[[Array, Array], Array], steps: int, stalled: float
    ) -> None:
        """Take steps with a line search, each from the active comparisons and the gradient."""
        for _ in range(steps):
            short = (1 - self._leads(self.x @ self.weights)) * among
            residuals = np.maximum(short, 0)
            if residuals.max() < 1 - _ENOUGH:
                return
            lost = np.count_nonzero(residuals >= 1)
            announce(f"Solving for the largest score: {lost:,} comparisons fail")
            downhill = self._totals(residuals)
            step = step_for(residuals > 0, downhill)
            if not np.vdot(step, downhill) > stalled * np.vdot(residuals, residuals):
                return
            self.weights += step * line_search(short[among], self._leads(self.x @ step)[among])

    def _leads(self, scores: Array) -> Array:
        """By how much each row's own class outscores each rival."""
        return np.asarray(scores[self._own][:, None] - scores)

    def _totals(self, multipliers: Array) -> Array:
        """Each class's weighted sum of rows: the product with Kesler's matrix transposed."""
        signed = -multipliers
        signed[self._own] = multipliers.sum(axis=1)
        return np.asarray(self.x.T @ signed)

    def _truncated_step(self, active: Array, downhill: Array) -> Array:
        """A few conjugate gradient steps toward Newton's, from products with the Hessian."""

        def curvature(direction: Array) -> Array:
            self.budget.check(active.size * (4 + 2 * len(downhill) // _BLAS_GAIN))
            leads = self._leads(self.x @ direction.reshape(downhill.shape))
            return self._totals(leads * active).ravel()

        hessian = LinearOperator((downhill.size, downhill.size), curvature, dtype=float)
        step: Array = cg(hessian, downhill.ravel(), maxiter=_GRADIENT_STEPS)[0]
        return step.reshape(downhill.shape)

    def _newton_step(self, active: Array, downhill: Array) -> Array:
        """Newton's step, with the Hessian assembled from a block for each pair of classes."""
        size, classes = downhill.shape
        rows, rivals = active.nonzero()
        self.budget.check(len(rows) * size**2 // _BLAS_GAIN)
        pairs = np.sort([self.codes[rows], rivals], axis=0)
        order = np.lexsort(pairs)
        starts = np.flatnonzero(np.diff(pairs[:, order], prepend=-1).any(axis=0))
        blocks = np.zeros((classes, size, classes, size))
        for start, end in pairwise([*starts, len(order)]):
            (a, b), x = pairs[:, order[start]], self.x[rows[order[start:end]]]
            gram = x.T @ x
            blocks[a, :, a] += gram
            blocks[b, :, b] += gram
            blocks[a, :, b] = blocks[b, :, a] = -gram
        hessian = blocks.reshape(downhill.size, -1)
        hessian.flat[:: len(hessian) + 1] += _DAMPING * hessian.diagonal().max()
        work = len(hessian) ** 3 // (2 * _BLAS_GAIN)
        step = self.budget.call(np.linalg.solve, hessian, downhill.T.ravel(), work=work)
        return step.reshape(classes, size).T
