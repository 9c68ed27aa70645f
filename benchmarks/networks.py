"""The hidden units that `smallest_network` needs, beside scikit-learn's trained networks.

python benchmarks/networks.py
"""

import warnings
from time import perf_counter

from sklearn.datasets import make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from timing import duration, heading, main, row
from workloads import cube, rng

import separability as sep

SECONDS = 10


def majority_of_planes(planes, inputs):
    X = cube(inputs)
    return X, ((X - 0.5) @ rng.normal(size=(inputs, planes)) > 0).sum(axis=1) > planes / 2


def random_table(inputs):
    return cube(inputs), rng.random(2**inputs) < 0.5


def fewest_tanh_units(X, y):
    """Double the width until a network fits, and then narrow it for as long as time allows.

    Its units stay tanh, which is an easier task than steps.
    """
    X, deadline = (X - X.mean(axis=0)) / X.std(axis=0), perf_counter() + SECONDS
    best, units, seed = None, 2, 0
    while perf_counter() < deadline and units > 1:
        seed += 1
        net = MLPClassifier(units, "tanh", solver="lbfgs", max_iter=500, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            if net.fit(X, y).score(X, y) == 1:
                best = units
        units = best - 1 if best else min(2 * units, 128)
    return best or "none"


def networks():
    peer = f"MLPClassifier's tanh units in {SECONDS} s"
    heading("`smallest_network`", "Units", "At least", "Time", peer, "Target")
    works = {
        "a majority of 3 planes, 10 inputs": (majority_of_planes(3, 10), 3),
        "a majority of 5 planes, 10 inputs": (majority_of_planes(5, 10), 6),
        "a random table of 7 inputs": (random_table(7), 8),
        "a random table of 8 inputs": (random_table(8), 12),
        "500 moons": (make_moons(500, noise=0.1, random_state=rng.integers(2**31)), ""),
    }
    for name, ((X, y), target) in works.items():
        start = perf_counter()
        found = sep.smallest_network(X, y, timeout=SECONDS)
        taken = duration(perf_counter() - start)
        assert (found.predict(X) == y).all()
        row(name, found.hidden_units, found.at_least, taken, fewest_tanh_units(X, y), target)


if __name__ == "__main__":
    main([networks])
