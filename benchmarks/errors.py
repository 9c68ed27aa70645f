"""`fewest_errors`, beside a big-M mixed-integer program in HiGHS.

python benchmarks/errors.py [proved bounded]

The named sets are read from ../shared/data/sets, and are left out where that is absent.
"""

from pathlib import Path
from time import perf_counter

import numpy as np
import peers
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp
from sklearn.datasets import load_iris, make_moons
from timing import duration, heading, main, row
from workloads import gaussian, rng, with_flips

import separability as sep

SETS = Path(__file__).parents[2] / "shared/data/sets"
PEER_SECONDS = 10
WEIGHT_BOUND = 100  # on standardised columns, with a margin of 1


def named(*pairs):
    for name, positive in pairs:
        if (path := SETS / f"{name}.csv").exists():
            yield name, sep.read(path, -1, positive, skip_incomplete=True)[positive]


def by_milp(points):
    """Its errors and its bound, which holds only for weights within the box."""
    X, rows = points.matrix.floats(), len(points)
    a = peers.signed((X - X.mean(axis=0)) / np.maximum(X.std(axis=0), 1e-9), points.fires)
    is_error = np.r_[np.zeros(a.shape[1]), np.ones(rows)]
    big_m = sparse.diags_array(1 + WEIGHT_BOUND * abs(a).sum(axis=1))
    found = milp(
        is_error,
        constraints=LinearConstraint(sparse.hstack([a, big_m]), 1),
        integrality=is_error,
        bounds=Bounds(np.where(is_error, 0, -WEIGHT_BOUND), np.where(is_error, 1, WEIGHT_BOUND)),
        options={"time_limit": PEER_SECONDS},
    )
    return "none" if found.x is None else f"{found.fun:.0f}, {np.ceil(found.mip_dual_bound):.0f}"


def table(problems):
    heading("`fewest_errors`", "Errors, at least", "Time", "MILP: errors, at least", "Time")
    sep.fewest_errors("parity-3")  # so that no import is timed
    for name, points in problems:
        start, found = perf_counter(), sep.fewest_errors(points)
        middle, theirs = perf_counter(), by_milp(points)
        ours = f"{len(found.rows)}, {found.at_least}"
        row(name, ours, duration(middle - start), theirs, duration(perf_counter() - middle))


def proved():
    X, y = load_iris(return_X_y=True)
    moons = sep.Points(*make_moons(700, noise=0.3, random_state=int(rng.integers(2**31))))
    table([("700 moons", moons), *named(("haberman", "2")), ("versicolor", sep.Points(X, y == 1))])


def bounded():
    X, y = gaussian(10_000, 20)
    sets = named(
        ("glass", "2"),
        ("pima-indians-diabetes", "1"),
        ("breast-cancer-wisconsin", "4"),
        ("new-thyroid", "1"),
        ("ionosphere", "g"),
    )
    table([*sets, ("10,000 x 20, 5% turned", sep.Points(X, with_flips(y, 0.05)))])


if __name__ == "__main__":
    main([proved, bounded])
