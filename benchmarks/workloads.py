"""Seeded inputs. Set SEED in the environment to draw other ones."""

import os

import numpy as np
from scipy.sparse import csr_array, hstack

rng = np.random.default_rng(int(os.environ.get("SEED", "2027")))


def cube(n):
    return (np.arange(2**n)[:, None] >> np.arange(n)[::-1] & 1).astype(np.int8)


def threshold_function(n):
    """Gaussian weights, and a threshold near the middle."""
    weights, sums = rng.normal(size=n), np.zeros(1)
    for weight in weights[::-1]:
        sums = np.concatenate([sums, sums + weight])
    return sums > weights.sum() / 2 + rng.uniform(-0.5, 0.5) * sums.std()


def with_flips(labels, share=0.01):
    """The labels with a few, and at least two, turned over."""
    flipped = labels.copy()
    rows = rng.choice(len(labels), max(2, int(share * len(labels))), replace=False)
    flipped[rows] = ~flipped[rows]
    return flipped


def by_a_plane(X):
    scores = np.concatenate([b @ w for w in [rng.normal(size=X.shape[1])] for b in blocks(X)])
    return X, scores > np.median(scores) + 1e-9


def blocks(X):
    return np.array_split(X, 1 + len(X) // 10_000)


def gaussian(rows, columns):
    """Points split by a random plane, with no gap made."""
    return by_a_plane(rng.normal(size=(rows, columns)))


def with_margin(rows, columns, margin, crowd=0):
    """Every point at least `margin` from a random plane, and `crowd` of them just that far."""
    X, normal = rng.normal(size=(rows, columns)), rng.normal(size=columns)
    normal /= np.linalg.norm(normal)
    heights = X @ normal
    wanted = heights + margin * np.sign(heights)
    wanted[:crowd] = margin * np.sign(heights[:crowd])
    order = rng.permutation(rows)
    return (X + np.outer(wanted - heights, normal))[order], heights[order] > 0


def zipf(levels, size):
    shares = 1 / np.arange(1, levels + 1)
    return rng.choice(levels, size, p=shares / shares.sum())


def bag_of_words(rows, words, length=90):
    """Counts of words that follow Zipf's law, and labels that owe nothing to them."""
    places = (
        np.repeat(np.arange(rows, dtype=np.int32), length),
        zipf(words, rows * length).astype(np.int32),
    )
    return csr_array((np.ones(rows * length), places), (rows, words)), rng.random(rows) < 0.5


def factor(rows, levels):
    """An age, and a column for each level but the commonest. One row in ten is positive."""
    ages, level = rng.integers(18, 90, rows), zipf(levels, rows)
    X = np.column_stack([ages, level[:, None] == np.arange(1, levels)]).astype(float)
    return X, rng.random(rows) < 0.1


def indicators(*factors):
    """A sparse column for each level of each factor."""
    blocks = [csr_array((np.ones(len(f)), (np.arange(len(f)), f))) for f in factors]
    return hstack(blocks, format="csr")


def panel(units, periods=8, covariates=10):
    """A logit with an effect for each unit. Some units never change, and so are separated."""
    unit = np.arange(units).repeat(periods)
    x = rng.normal(size=(len(unit), covariates))
    score = x @ rng.normal(size=covariates) / 3 + rng.normal(size=units)[unit]
    return hstack([x, indicators(unit)], format="csr"), score + rng.logistic(size=len(unit)) > 0


def gravity(countries, years):
    """Whether two countries trade, with effects for exporter-years, importer-years and pairs."""
    i, j, t = np.indices((countries, countries, years)).reshape(3, -1)
    factors = i * years + t, j * years + t, i * countries + j
    agreement = rng.random(len(t)) < 0.2
    score = agreement + sum(rng.normal(size=f.max() + 1)[f] for f in factors) / 2
    X = hstack([agreement[:, None].astype(float), indicators(*factors)], format="csr")
    return X, score + rng.logistic(size=len(t)) > 0
