"""New features of a problem's inputs. Polynomials stay exact, and other functions are rounded."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import gcd

import numpy as np

from separability.arithmetic.numbers import exact
from separability.arithmetic.polynomials import Terms
from separability.model.names import aliases, free_letter, input_names
from separability.model.neuron import Neuron
from separability.model.nonlinear.algebra import Node, split_outside_brackets
from separability.model.nonlinear.feature_values import (
    ExactColumn,
    NoValue,
    all_in_floats,
    as_matrix,
    exactly,
    is_exact,
)
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import KernelLifted, Lifted
from separability.support import limits
from separability.support.budget import check_overtime
from separability.support.errors import InputError, listed, quoted
from separability.support.validation import in_order
lazy from separability.model.nonlinear.grammar import parse_arithmetic

_EXAMPLE = "x1, x2, x1*x2"


def lifted(
    problem: Problem, features: str | Iterable[str], digits: int = limits.FEATURE_DIGITS
) -> Lifted:
    """Map a problem into the feature space given by text such as `x1, x2, x1*x2`."""
    texts = _listed_in(features) if isinstance(features, str) else features
    places = aliases(problem.inputs)
    named = [_named(str(text), problem.inputs, places) for text in in_order(texts, "the features")]
    if not 0 < len(named) <= limits.FEATURES:
        raise InputError(f"give 1 to {limits.FEATURES:,} features, such as {_EXAMPLE!r}")
    limits.check_cells(len(problem), len(named), "the features")
    names, trees = zip(*named, strict=True)
    return lifted_by_trees(problem, input_names(names, len(names)), trees, digits)


def lifted_by_trees(
    problem: Problem,
    names: tuple[str, ...],
    trees: Sequence[Node],
    digits: int = limits.FEATURE_DIGITS,
) -> Lifted:
    """Map a problem into the space of features that are already parsed."""
    x, scale = problem.points.matrix.integers()
    inputs = [ExactColumn(column.astype(object), scale) for column in x.T]
    columns = []
    for name, tree in zip(names, trees, strict=True):
        check_overtime()
        try:
            columns.append(exactly(tree, inputs, len(x), digits))
        except NoValue as trouble:
            row = f"{problem.noun} {problem.row_name(int(problem.rows[trouble.place]))}"
            raise InputError(
                f"on {row}, the feature {quoted(name)} has no finite value between "
                "1e-1000 and 1e1000; change it, or scale the inputs"
            ) from None
    result = Lifted(problem, as_matrix(columns), names)
    result.in_floats = partial(all_in_floats, trees)
    if not all(map(is_exact, trees)):
        result.caveats = problem.caveats.rounded_to(digits)
    return result


def _listed_in(text: str) -> list[str]:
    """Split a typed list of features, and refuse one whose commas or spaces are ambiguous."""
    bare = re.sub(r"""\([^()]*\)|"[^"]*"|'[^']*'""", "z", text)
    if comma := re.search(r"(?<![\w.^])(?<!\*\*)\d+,\d+", bare):
        raise InputError(
            f"{comma[0]} may be a decimal; write it with a point, or put a space after the comma"
        )
    texts = split_outside_brackets(text, ",;\n")
    if len(texts) == 1 and re.search(r"[^\W\d]\w*(\^\d+)?\s+[^\W\d]", bare):
        raise InputError(f"{quoted(text)} may be one feature or several; write * or a comma")
    return texts


def _named(text: str, inputs: tuple[str, ...], places: dict[str, int]) -> tuple[str, Node]:
    """Parse a feature into its name and tree. `r = x1^2` is named r, and others by their text."""
    if match := re.fullmatch(r"\s*([^\W\d]\w*)\s*=(.*)", text, re.DOTALL):
        return match[1], _resolved(parse_arithmetic(match[2], _EXAMPLE), inputs, places)
    tree, name = parse_arithmetic(text, _EXAMPLE), " ".join(text.split())
    if tree.kind == "name":
        name = tree.value
    return f"({name})" if tree.kind in ("sum", "minus") else name, _resolved(tree, inputs, places)


def _resolved(node: Node, inputs: tuple[str, ...], places: dict[str, int]) -> Node:
    """The tree with each name replaced by its input's index, and each Gaussian written out."""
    if node.kind == "name":
        names = [node.value] if node.value in places else re.findall(r"\D\d*", node.value)  # x1x2
        if not all(name in places for name in names):
            raise InputError(f"there is no input {quoted(node.value)}; they are {listed(inputs)}")
        return Node("product", tuple(Node("input", value=places[name]) for name in names))
    parts = tuple(_resolved(part, inputs, places) for part in node.parts)
    if node.kind in ("step", "sign"):
        raise InputError(f"{node.kind} makes a neuron, not a feature; give it in a network")
    return _gaussian(parts, len(inputs)) if node.kind == "gauss" else replace(node, parts=parts)


def _gaussian(parts: tuple[Node, ...], d: int) -> Node:
    """The tree of the radial basis function exp(-|x - centre|^2 / width^2)."""
    if len(parts) not in (d, d + 1):
        raise InputError(f"gauss takes the {d} coordinates of its centre, and then perhaps a width")
    gaps = (Node("sum", (Node("input", value=j), Node("minus", (parts[j],)))) for j in range(d))
    distance = Node("sum", tuple(Node("power", (gap,), 2) for gap in gaps))
    widths = tuple(Node("inverse", (Node("power", (width,), 2),)) for width in parts[d:])
    return Node("exp", (Node("minus", (Node("product", (distance, *widths)),)),))


def nonlinear_factor(terms: Terms) -> int:
    """The common factor of the nonlinear terms' coefficients, negative if they all are."""
    curved = [c for monomial, c in terms.items() if len(monomial) > 1]
    return gcd(*curved) * (1 if max(curved) > 0 else -1)


def with_nonlinear_part(problem: Problem, terms: Terms) -> Lifted:
    """Lift a problem to its inputs and one new feature: a polynomial's nonlinear terms."""
    curved = {monomial: c for monomial, c in terms.items() if len(monomial) > 1}
    common = nonlinear_factor(terms)
    inputs = [Node("input", value=j) for j in range(problem.dimension)]
    products = [
        Node("product", (Node("number", value=c // common), *(inputs[j] for j in monomial)))
        for monomial, c in curved.items()
    ]
    names = (*problem.inputs, free_letter("zuv", problem.inputs))
    return lifted_by_trees(problem, names, [*inputs, Node("sum", tuple(products))])


def off_centre(problem: Lifted, neuron: Neuron) -> Neuron:
    """Move the threshold if the boundary passes through the centre of a two-input table's square.

    Through the centre, XOR's boundary is two straight lines, and not a curve. With a kernel, that
    is the textbooks' answer, and is kept.
    """
    levels, firing = problem.original.levels, np.flatnonzero(problem.fires).tolist()
    is_square = problem.original.is_boolean and problem.original.dimension == 2
    if not (is_square and firing) or isinstance(problem, KernelLifted):
        return neuron
    middle = problem.in_floats(np.full((1, 2), sum(levels) / 2))[0]
    if not np.isfinite(middle).all() or neuron.total(list(map(exact, middle))) != neuron.threshold:
        return neuron
    lowest = min(neuron.total(problem.point(row)) for row in firing)
    return Neuron(neuron.weights, Fraction(neuron.threshold + lowest, 2))
