"""`multiclass` on twenty classes, beside logistic regression and HiGHS.

python benchmarks/classes.py [scores overlap]
"""

import numpy as np
from analyses import all_three_by_highs
from sklearn.linear_model import LogisticRegression
from timing import compare, duration, heading, main, row, seconds, seconds_once
from workloads import rng

import separability as sep

CLASSES = 20


def scores():
    """Logistic regression answers only the argmax question, and proves nothing."""
    heading("`multiclass`, with scores", "separability", "Logistic regression", "Its fit", "Target")
    X = rng.normal(size=(2000, 64))
    y = (X @ rng.normal(size=(64, CLASSES))).argmax(axis=1)
    assert sep.multiclass(X, y).argmax
    peer = LogisticRegression(alpha=1e-6, max_iter=1000)
    ours, theirs = seconds(lambda: sep.multiclass(X, y)), seconds(lambda: peer.fit(X, y))
    row("2,000 x 64", duration(ours), duration(theirs), f"{peer.score(X, y):.1%}", "2 s")


def overlap():
    """Clouds in which every pair is separable, though no scores exist."""
    heading("`multiclass`, with no scores", "separability", "HiGHS", "Times faster", "Target")
    for rows, columns, apart in ((2000, 64, 0.32), (3000, 128, 0.19)):
        y, found = np.arange(rows) % CLASSES, []
        X = rng.normal(size=(rows, columns)) + apart * rng.normal(size=(CLASSES, columns))[y]
        ours = seconds_once(lambda X=X, y=y, found=found: found.append(sep.multiclass(X, y)))
        assert all(found[0].pairs.values()) and not found[0].argmax
        theirs = seconds_once(lambda X=X, y=y: all_three_by_highs(X, y))
        compare(f"{rows:,} x {columns}", ours, theirs, "20 s")


if __name__ == "__main__":
    main([scores, overlap])
