"""`separation` on designs with fixed effects, beside one sparse linear program that checks nothing.

python benchmarks/fixed_effects.py [designs frame]
"""

import pandas as pd
import peers
from scipy.sparse import csr_array
from timing import compare, heading, main, seconds
from workloads import factor, gravity, panel

import separability as sep


def designs():
    heading("`separation`: kind and rows", "separability", "HiGHS", "Times faster", "Target")
    for name, (X, y), target in (
        ("Panel", panel(1000), 2),
        ("Gravity", gravity(30, 8), 2),
        ("Panel", panel(10_000), 1),
        ("Gravity", gravity(95, 8), 1),
    ):
        ours = seconds(lambda X=X, y=y: sep.separation(X, y))
        theirs = peers.highs_seconds([(X, y)], [peers.overlap])
        compare(f"{name}, {X.shape[0]:,} x {X.shape[1]:,}", ours, theirs, target)


def frame():
    heading("With the coefficients", "separability", "Konis's program", "Times faster", "Target")
    X, y = factor(20_000, 200)
    level = (X[:, 1:] @ range(1, 200)).astype(int)
    data = pd.DataFrame({"age": X[:, 0], "level": pd.Categorical(level)})
    ours = seconds(lambda: sep.separation(data, y).coefficients)
    theirs = peers.highs_seconds([(csr_array(X), y)], [peers.konis])
    compare("A data frame of 20,000 rows, with 200 levels", ours, theirs, 1)


if __name__ == "__main__":
    main([designs, frame])
