"""The learners beside scikit-learn's.

python benchmarks/learners.py [mlp perceptron rules]
"""

import tracemalloc
import warnings
from itertools import product

import numpy as np
from sklearn.datasets import make_moons
from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPClassifier
from timing import compare, duration, heading, main, row, seconds, seconds_once
from workloads import cube, gaussian, threshold_function, with_margin

import separability as sep

SEEDS = range(20)


def fit_sklearn(X, y, seed, **settings):
    """Restart until every row is right."""
    for attempt in range(30):
        model = MLPClassifier(random_state=100 * seed + attempt, **settings).fit(X, y)
        if (model.predict(X) == y).all():
            return


def mlp():
    warnings.simplefilter("ignore")
    heading("Perfect fit", "separability", "MLPClassifier", "Times faster", "Target")
    moons = make_moons(200, noise=0.1, random_state=1)
    parity = {n: (cube(n), cube(n).sum(axis=1) % 2) for n in (2, 4)}
    for name, (X, y) in {"XOR": parity[2], "Parity of 4": parity[4], "Two moons": moons}.items():
        assert all(sep.train_mlp(sep.Points(X, y), seed=seed).converged for seed in SEEDS)
        ours = seconds(
            lambda X=X, y=y: [sep.train_mlp(X, y, seed=s, confidence=0.6) for s in SEEDS]
        )
        scaled, times = (X - X.mean(axis=0)) / X.std(axis=0), {}
        for solver, activation, width in product(("lbfgs", "adam"), ("tanh", "relu"), (8, 32)):
            settings = {"solver": solver, "activation": activation, "hidden_layer_sizes": (width,)}
            settings |= {"tol": 1e-2, "learning_rate_init": 0.1, "alpha": 0}
            times[f"{solver}, {activation}, {width} units"] = seconds_once(
                lambda X=scaled, y=y, s=settings: [fit_sklearn(X, y, seed, **s) for seed in SEEDS]
            )
        best = min(times, key=times.get)
        compare(name, ours / len(SEEDS), times[best] / len(SEEDS), 2, best)


def perceptron_seconds(X, y):
    # scikit-learn is told the passes that it needs, and like ours makes one more to see it is done.
    passes = next(
        k for k in range(1, 99) if Perceptron(max_iter=k, tol=None).fit(X, y).score(X, y) == 1
    )
    assert sep.perceptron(sep.Points(X, y)).converged
    return (
        seconds(lambda: sep.perceptron(sep.Points(X, y))),
        seconds(lambda: Perceptron(max_iter=passes + 1, tol=None).fit(X, y)),
    )


def perceptron():
    heading("Perceptron", "separability", "scikit-learn", "Times faster", "Target")
    # The passes needed are a matter of luck on both sides, so one data set says little.
    runs = [perceptron_seconds(*with_margin(100_000, 20, 0.1)) for _ in range(10)]
    compare("100,000 x 20, margin 0.1, mean of 10 sets", *np.mean(runs, axis=0), 0.5)
    heading("Passes", "Peak memory")
    points = sep.Points(*gaussian(20_000, 5))
    for steps in (3_000, 12_000):
        tracemalloc.start()
        trace = sep.perceptron(points, max_steps=steps)
        row(trace.epochs, f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
        tracemalloc.stop()


def rules():
    heading("Work with no peer", "Time")
    table, points = sep.TruthTable(threshold_function(8)), sep.Points(*with_margin(10_000, 20, 0.3))
    for name, problem in {"XOR": "xor", "8 inputs": table, "10,000 x 20": points}.items():
        for function in (sep.delta_rule, sep.cross_check):
            row(
                f"`{function.__name__}`, {name}",
                duration(seconds(lambda f=function, p=problem: f(p))),
            )


if __name__ == "__main__":
    np.seterr(all="ignore")
    main([mlp, perceptron, rules])
