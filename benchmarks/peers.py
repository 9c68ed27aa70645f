"""The other tools, each given the best formulation that we know."""

from itertools import product

import numpy as np
import z3
from scipy.optimize import linprog
from timing import CAP, seconds, seconds_once


def signed(X, y):
    return np.column_stack([X, np.ones(len(X))]) * np.where(y, 1.0, -1.0)[:, None]


def primal(X, y, **options):
    a = signed(X, y)
    return linprog(np.zeros(a.shape[1]), -a, -np.ones(len(a)), bounds=(None, None), options=options)


def dual(X, y, **options):
    a = np.vstack([signed(X, y).T, np.ones(len(X))])
    return linprog(np.zeros(len(X)), A_eq=a, b_eq=np.eye(len(a))[-1], options=options)


def linprog_seconds(problems):
    """The mean time of the better form: with presolve off if that helps, and with it on."""
    best = {False: CAP, True: CAP}
    for presolve, form in product(best, (dual, primal)):
        if presolve and best[False] > 10:  # on large dense data it only ever adds time
            return best[False], None
        options = {"presolve": presolve, "time_limit": min(CAP, max(1.0, 2 * best[presolve]))}
        statuses = []

        def run(form=form, options=options, statuses=statuses):
            statuses.extend(form(X, y, **options).status for X, y in problems)

        taken = seconds(run) / len(problems)
        if set(statuses) <= {0, 2}:  # a run that gives no verdict does not count
            best[presolve] = min(best[presolve], taken)
    return min(best.values()), best[True]


def z3_seconds(X, y, limit=10):
    """Plain z3 on every inequality, or None if it runs out of time."""
    if X.size > 300_000:
        return None
    outcome = []

    def run():
        solver = z3.SolverFor("QF_LRA", ctx=z3.Context())
        solver.set(timeout=limit * 1000)
        text = [f"(declare-const w{j} Real)" for j in range(X.shape[1] + 1)]
        for row in signed(X, y):
            terms = (f"(* {np.format_float_positional(v)} w{j})" for j, v in enumerate(row) if v)
            text.append(f"(assert (>= (+ 0 {' '.join(terms)}) 1))")
        solver.from_string("".join(text))
        outcome.append(solver.check())

    taken = seconds_once(run)
    return None if outcome[0] == z3.unknown else taken
