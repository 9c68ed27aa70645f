"""`compare` and kernels, beside the same work done with scikit-learn and HiGHS.

python benchmarks/capacity.py [degrees widths kernels]
"""

import warnings
from functools import partial

import peers
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import PolynomialFeatures, scale
from sklearn.svm import SVC
from timing import compare, heading, main, seconds
from workloads import rng

import separability as sep
from separability.learners.descent import EPOCHS, STARTS

DEGREES, WIDTHS = [1, 3, 9], [1, 2, 3, 8]
warnings.simplefilter("ignore", ConvergenceWarning)


def moons(size):
    return sep.sample("moons", size, seed=int(rng.integers(2**31)))


def degrees():
    """The peer fits each degree and then asks HiGHS whether a perfect fit exists."""
    heading(
        "Degrees 1, 3 and 9", "separability", "scikit-learn and HiGHS", "Times faster", "Target"
    )
    for size in (100, 1_000, 20_000):
        points = moons(size)
        train, theirs = sep.compare(points, degrees=[1]).train, 0
        for degree in DEGREES:
            expand = PolynomialFeatures(degree, include_bias=False).fit_transform
            X = scale(expand(scale(train.matrix.values)))
            model = LogisticRegression(alpha=0, max_iter=1_000)
            theirs += seconds(partial(model.fit, X, train.fires)) + peers.highs_seconds(
                [(X, train.fires)]
            )
        compare(f"{size:,} moons", seconds(partial(sep.compare, points)), theirs, 2)


def widths():
    """The peer makes as many starts, of as many steps."""
    heading("Widths 1, 2, 3 and 8", "separability", "MLPClassifier", "Times faster", "Target")
    points = moons(200)
    train = sep.compare(points, degrees=[1]).train
    settings = {"max_iter": EPOCHS, "n_iter_no_change": EPOCHS, "learning_rate_init": 0.04}
    models = [MLPClassifier(width, "tanh", alpha=0, **settings) for width in WIDTHS]
    theirs = sum(seconds(partial(m.fit, scale(train.matrix.values), train.fires)) for m in models)
    compare("200 moons", seconds(partial(sep.compare, points, hidden=WIDTHS)), STARTS * theirs, 2)


def kernels():
    heading("RBF margin", "separability", "SVC, C = 10^9", "Times faster", "Target")
    for size in (100, 500):
        points = sep.sample("spirals", size, seed=int(rng.integers(2**31)))
        ours = seconds(lambda p=points: sep.max_margin(sep.lift(p, kernel="rbf", gamma=5)))
        theirs = seconds(partial(SVC(C=1e9, gamma=5).fit, points.matrix.values, points.fires))
        compare(f"{size} spirals", ours, theirs, 2)


if __name__ == "__main__":
    main([degrees, widths, kernels])
