"""Seeded inputs. Set SEED in the environment to draw other ones."""

import os

import numpy as np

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
