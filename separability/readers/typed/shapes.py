"""The built-in data sets with a shape, such as `moons` and `spirals-200`."""

import re
from collections.abc import Callable
from math import inf
from numbers import Real
from typing import NamedTuple

import numpy as np

from separability.arithmetic.numbers import Array
from separability.model.problems.points import Points
from separability.support import limits
from separability.support.errors import InputError, quoted
from separability.support.validation import whole_number

SIZE = 100
_TURNS = 1.5  # of each spiral; with more, no small network learns them
_SQUARES = 3  # along each side of the checkerboard

type _Rng = np.random.Generator


def _on_circle(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _moons(labels: Array, rng: _Rng) -> Array:
    arc = _on_circle(rng.uniform(0, np.pi, len(labels)))
    return np.where(labels[:, None], (1, 0.5) - arc, arc)


def _circles(labels: Array, rng: _Rng) -> Array:
    return _on_circle(rng.uniform(0, 2 * np.pi, len(labels))) * np.where(labels, 0.5, 1)[:, None]


def _spirals(labels: Array, rng: _Rng) -> Array:
    radii = np.sqrt(rng.uniform(0.02, 1, len(labels)))  # evenly along the arm, and off the centre
    return _on_circle(2 * np.pi * _TURNS * radii + np.pi * labels) * radii[:, None]


def _blobs(labels: Array, _: _Rng) -> Array:
    return np.where(labels[:, None], (1.0, 1.0), (-1.0, -1.0))


def _checkerboard(labels: Array, rng: _Rng) -> Array:
    corners = np.argwhere(np.ones((_SQUARES, _SQUARES)))
    is_odd = corners.sum(axis=1) % 2 == 1
    odd, even = (rng.choice(corners[side], len(labels)) for side in (is_odd, ~is_odd))
    return np.where(labels[:, None], odd, even) + rng.uniform(0.02, 0.98, (len(labels), 2))


class Shape(NamedTuple):
    """How to `place` a point of each given class, and the default noise that is added."""

    place: Callable[[Array, _Rng], Array]
    noise: float


SHAPES = {
    "moons": Shape(_moons, 0.25),
    "circles": Shape(_circles, 0.1),
    "spirals": Shape(_spirals, 0.03),
    "blobs": Shape(_blobs, 0.5),
    "checkerboard": Shape(_checkerboard, 0),
}
SHAPE_NAME = re.compile(rf"({'|'.join(SHAPES)})(?:-([0-9]{{1,9}})(?:-([0-9]{{1,9}}))?)?")


def sample(shape: str, size: int = SIZE, *, noise: float | None = None, seed: int = 0) -> Points:
    """Draw labelled points in the plane, in one of the shapes that courses use.

    The classes 0 and 1 alternate, so they are equally large. Coordinates have two decimals, or
    three past 100 points. Wherever a problem is wanted, the name ``"moons"`` stands for the
    default sample, ``"moons-200"`` for 200 points, and ``"moons-200-7"`` for those of seed 7.

    Parameters
    ----------
    shape : {"moons", "circles", "spirals", "blobs", "checkerboard"}
        Two interlocking half circles, two concentric circles, two spirals, two Gaussian
        clusters, or a board of three squares by three.
    size : int, default 100
        The number of points.
    noise : float, optional
        The standard deviation of the Gaussian noise on each coordinate. For the shapes in the
        order above, the default is 0.25, 0.1, 0.03, 0.5 and 0.
    seed : int, default 0
        Fixes the random choices.

    Returns
    -------
    Points
        The sample. Its coordinates are ``matrix.values``, and its labels are `fires`.

    Raises
    ------
    InputError
        If the shape is unknown, or a number is out of range.

    Examples
    --------
    >>> import separability as sep
    >>> circles = sep.sample("circles", 40, noise=0.05)
    >>> sep.solve(circles).separable, sep.solve(sep.lift(circles, degree=2)).separable
    (False, True)
    """
    if not isinstance(shape, str) or shape.lower() not in SHAPES:
        raise InputError(f"there is no shape {quoted(shape)}; the shapes are {', '.join(SHAPES)}")
    place, usual_noise = SHAPES[shape.lower()]
    if (size := whole_number(size, "the number of points", least=2)) > limits.SAMPLE_ROWS:
        raise InputError(f"a sample may have at most {limits.SAMPLE_ROWS:,} points")
    noise = usual_noise if noise is None else noise
    if not isinstance(noise, Real) or not 0 <= noise < inf:
        raise InputError(f"the noise is {quoted(noise)}; give a number from 0 up")
    rng, labels = np.random.default_rng(whole_number(seed, "the seed")), np.arange(size) % 2
    x = place(labels, rng) + rng.normal(0, noise, (size, 2))
    points = Points(x.round(2 if size <= SIZE else 3) + 0.0, labels)  # adding 0 turns -0.0 into 0.0
    points.name = shape.lower()
    return points


def named_sample(text: str) -> Points | None:
    """The sample that a name such as `moons-200` stands for, or None if it is no such name."""
    if not (match := SHAPE_NAME.fullmatch(text.strip().lower())):
        return None
    points = sample(match[1], int(match[2] or SIZE), seed=int(match[3] or 0))
    points.name = match[0]
    return points
