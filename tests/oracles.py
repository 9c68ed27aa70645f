"""Slow and plain ways to the same answers, which share no code with the package."""

from fractions import Fraction
from functools import cache
from itertools import product


def fractions(X):
    return [[Fraction(str(value)) for value in row] for row in X]


def cube(n):
    return list(product((0, 1), repeat=n))


def tables(n):
    return ["".join(bits) for bits in product("01", repeat=2**n)]


def rows_of(table):
    """The points and labels of a table given as text."""
    pairs = [
        (x, c == "1")
        for x, c in zip(cube(len(table).bit_length() - 1), table, strict=True)
        if c not in "x-"
    ]
    return [x for x, _ in pairs], [y for _, y in pairs]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def separable(X, y):
    """Fourier-Motzkin elimination on the strict inequalities."""
    rows = {
        tuple(v if label else -v for v in (*x, 1)) for x, label in zip(fractions(X), y, strict=True)
    }
    for _ in range(len(X[0]) + 1 if len(X) else 0):
        above = [[v / Fraction(r[0]) for v in r[1:]] for r in rows if r[0] > 0]
        below = [[v / Fraction(-r[0]) for v in r[1:]] for r in rows if r[0] < 0]
        sums = {tuple(p + q for p, q in zip(a, b, strict=True)) for a in above for b in below}
        rows = {r[1:] for r in rows if r[0] == 0} | sums
    return not rows


@cache
def threshold_tables(n, largest=3):
    """Every table that small integer weights compute, with the least sum of their sizes."""
    found = {}
    for w in sorted(
        product(range(-largest, largest + 1), repeat=n), key=lambda w: sum(map(abs, w))
    ):
        sums = [dot(w, x) for x in cube(n)]
        for t in {min(sums) - 1, *sums}:
            found.setdefault("".join("01"[s > t] for s in sums), sum(map(abs, w)))
    return found


def separates(neuron, X, y):
    leads = [dot(neuron.weights, x) - neuron.threshold for x in fractions(X)]
    return all(lead > 0 if label else lead < 0 for lead, label in zip(leads, y, strict=True))


def cancels(multipliers, X, y):
    rows = [(*fractions([X[i]])[0], 1) for i in multipliers]
    signed = [m if y[i] else -m for i, m in multipliers.items()]
    return min(multipliers.values()) > 0 and all(
        dot(signed, c) == 0 for c in zip(*rows, strict=True)
    )


def certified(result, X, y):
    if result.separable:
        return all(type(w) is int for w in result.neuron.weights) and separates(result.neuron, X, y)
    multipliers = result.proof.multipliers
    return len(multipliers) <= len(X[0]) + 2 and cancels(multipliers, X, y)


def random_points(rng, most_rows=7, most_columns=3, size=3):
    rows, columns = rng.randint(1, most_rows), rng.randint(1, most_columns)
    X = [[rng.randint(-size, size) for _ in range(columns)] for _ in range(rows)]
    return X, [rng.random() < 0.5 for _ in X]
