"""The maximum margin of wide data, beside SVC. The rows are drawn to resemble text embeddings.

python benchmarks/margins.py
"""

import numpy as np
from sklearn.svm import SVC
from timing import compare, heading, main, seconds
from workloads import rng

import separability as sep


def embeddings(rows, columns, apart):
    """Float32 rows of unit length, with a shared direction and a decaying spectrum."""
    y = rng.random(rows) < 0.5
    spectrum = np.arange(1, columns + 1) ** -0.25
    shared, topic = rng.normal(size=(2, columns)) * spectrum
    X = rng.normal(size=(rows, columns)) * spectrum + shared / 2 + np.outer(y - 0.5, topic) * apart
    X = X @ np.linalg.qr(rng.normal(size=(columns, columns)))[0]
    return (X / np.linalg.norm(X, axis=1, keepdims=True)).astype(np.float32), y


def wide():
    heading("`max_margin`, wide", "separability", "SVC, C = 10^6", "Times faster", "Target")
    for rows, columns, apart in ((1200, 384, 0.17), (2000, 768, 0.12)):
        X, y = embeddings(rows, columns, apart)
        found = sep.max_margin(X, y)
        gap = found.at_most / found.margin - 1
        assert sep.verify(sep.Points(X, y), found) and gap < 1e-6
        ours = seconds(lambda X=X, y=y: sep.max_margin(X, y))
        theirs = seconds(lambda X=X, y=y: SVC(kernel="linear", C=1e6).fit(X, y))
        name = f"{rows:,} x {columns}, {len(found.support)} support vectors, gap {gap:.0e}"
        compare(name, ours, theirs, 1)


if __name__ == "__main__":
    main([wide])
