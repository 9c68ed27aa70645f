"""The other tools, each given the best formulation that we know."""

from itertools import product

import highspy
import numpy as np
from scipy import sparse
from timing import CAP, seconds

VERDICTS = (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kInfeasible)


def signed(X, y):
    ones, signs = np.ones((X.shape[0], 1)), np.where(y, 1.0, -1.0)[:, None]
    if sparse.issparse(X):
        return sparse.csr_array(sparse.hstack([X, ones]).multiply(signs))
    return np.hstack([X, ones]) * signs


def highs(a, cost, columns, rows, **options):
    """Minimise cost . v for v and a @ v within these bounds, with HiGHS called directly."""
    a, solver = sparse.csr_array(a), highspy.Highs()
    for name, value in {"output_flag": False, **options}.items():
        solver.setOptionValue(name, value)
    m, n = a.shape
    bounds = [np.full(size, end, float) for size, ends in ((n, columns), (m, rows)) for end in ends]
    by_rows, minimise = int(highspy.MatrixFormat.kRowwise), int(highspy.ObjSense.kMinimize)
    entries = a.indptr, a.indices, a.data, np.zeros(n, np.int32)
    solver.passModel(
        n, m, a.nnz, by_rows, minimise, 0.0, np.full(n, cost, float), *bounds, *entries
    )
    solver.run()
    return solver.getModelStatus() in VERDICTS


def primal(X, y, **options):
    return highs(signed(X, y), 0, (-np.inf, np.inf), (1, np.inf), **options)


def dual(X, y, **options):
    stack = sparse.vstack if sparse.issparse(X) else np.vstack
    a = stack([signed(X, y).T, np.ones((1, len(y)))])
    last = np.arange(a.shape[0]) == a.shape[0] - 1
    return highs(a, 0, (0, np.inf), (last, last), **options)


def konis(X, y, **options):
    a = signed(X, y)
    return highs(a, -a.sum(axis=0), (-1, 1), (0, np.inf), **options)


def highs_seconds(problems, forms=(dual, primal)):
    """The mean time of the best form, with presolve on or off."""
    best = CAP
    for presolve, form in product(("off", "on"), forms):
        if presolve == "on" and 10 < best < CAP:  # on large dense data it only ever adds time
            break
        options = {"presolve": presolve, "time_limit": min(CAP, max(0.5, 1.2 * best))}
        decided = []

        def run(form=form, options=options, decided=decided):
            decided.extend(form(X, y, **options) for X, y in problems)

        taken = seconds(run) / len(problems)
        if all(decided):  # a run that gives no verdict does not count
            best = min(best, taken)
    return best


def overlap(X, y, **options):
    """The dual form, which puts a multiplier of 1 or more on as many rows as it can."""
    a, counted = signed(X, y).T, np.repeat([1.0, 0.0], len(y))
    return highs(
        sparse.hstack([a, a]), -counted, (0, np.where(counted, 1, np.inf)), (0, 0), **options
    )
