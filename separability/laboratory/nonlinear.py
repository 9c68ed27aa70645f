"""The two ways past a problem that is not separable: new features, and a hidden layer."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

import numpy as np

from separability.analysis.conflicts import SamePointTwice
from separability.analysis.smallest_network import SmallestNetwork, smallest_network
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Number, absolute, rounded, show
from separability.laboratory.remembering import remembered
from separability.model.names import numbered
from separability.model.neuron import Neuron
from separability.model.nonlinear.algebra import Node
from separability.model.nonlinear.features import lifted_by_trees, off_centre
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.model.problems.recoded import Lifted
from separability.reports import formulas as f
from separability.reports.document import Math
from separability.reports.embedding import Json, neuron_values, slider_values
from separability.reports.scales import Scale, Slider
from separability.reports.voice import Voice
from separability.reports.writers.markdown import unicode
from separability.solver.acceptance import checked
from separability.solver.verdict import solve
from separability.support.budget import Budget
from separability.support.errors import Undecided

type Feature = list[tuple[int, ...]]
"""A sum of terms. A term is the product of the inputs at these places."""

_SEARCH_SHARE = 0.3  # of the usual effort; more finds no smaller network for any built-in shape

# Where each hidden neuron starts. The first ones pass the inputs on as they are.
_DIRECTIONS = (
    *((1, 0, 0), (0, 1, 0), (-1, -1, 1), (1, -1, 1)),
    *((1, 1, -1), (-1, 1, 1), (2, 1, 0), (1, 2, 1)),
)


def features(say: Voice, problem: Problem) -> Json:
    """Return the features that the lab offers, and a neuron on the fewest that suffice."""
    offered, d = _offered(problem), problem.dimension
    origin = _origin(problem)
    names = [_name(feature, problem, origin) for feature in offered]
    sliders = Scale(_lifted(problem, offered, origin), problem.is_boolean).sliders[d:-1]
    listing = [
        {"name": name, "terms": terms, "scale": scale}
        for name, terms, scale in zip(names, offered, slider_values(sliders), strict=True)
    ]
    for chosen in _subsets(len(offered)):
        lifted = _lifted(problem, [offered[k] for k in chosen], origin)
        if neuron := solve(lifted).neuron:
            cube = problem.is_boolean
            neuron = Scale.reaching(lifted, cube, neuron).snapped(neuron) or neuron
            values = neuron_values(say, checked(lifted, off_centre(lifted, neuron)))
            used = say.listing([names[k] for k in chosen])
            note = say("lab.features_do" if chosen else "lab.no_feature_needed", names=used)
            lifting = {"features": chosen, "neuron": values, "note": unicode(note)}
            return {"features": listing, "origin": list(map(show, origin)), "lifting": lifting}
    return {
        "features": listing,
        "origin": list(map(show, origin)),
        "lifting": {"note": say.language("lab.features_fail")},
    }


def _offered(problem: Problem) -> list[Feature]:
    """List the candidate features: products of inputs, and squares or the inputs' sum.

    A table's squares would add nothing. Nor does a sum, which is offered to show just that.
    """
    places = range(problem.dimension)
    products: list[Feature] = [[t] for n in (2, 3) for t in combinations(places, n)]
    if problem.is_boolean:
        return [*products, [(j,) for j in places]]
    squares: Feature = [(j, j) for j in places]
    return [*products[:3], *([square] for square in squares), squares]


def _subsets(count: int) -> Iterator[tuple[int, ...]]:
    """Yield every subset of range(count), the smallest first."""
    return (chosen for size in range(count + 1) for chosen in combinations(range(count), size))


def _origin(problem: Problem) -> list[Number]:
    """Return the point on which the features are centred.

    Far from 0, a square is almost a straight line. So such inputs count from their middle.
    """
    scale = Scale(problem.points, problem.is_boolean)
    return [
        Slider(Fraction(10) ** rounded(span, 20).adjusted() / 10, None).nearest(centre)
        if absolute(centre) > span
        else 0
        for centre, span in zip(scale.centre, scale.spans, strict=True)
    ]


def _name(feature: Feature, problem: Problem, origin: list[Number]) -> str:
    """Write a feature as text, such as `x1·x2`. Inputs with long names go by their numbers."""
    short = all(len(name) <= 3 for name in problem.inputs)
    names = problem.inputs if short else numbered(problem.dimension)

    def factor(j: int, power: int) -> str:
        shifted = unicode(f.linear([1, -origin[j]], [f.name(names[j]), Math()]))
        return (f"({shifted})" if origin[j] else shifted) + ("²" if power == 2 else "")

    return " + ".join("·".join(factor(j, t.count(j)) for j in sorted(set(t))) for t in feature)


def _lifted(problem: Problem, chosen: list[Feature], origin: list[Number]) -> Lifted:
    """Return the problem with the `chosen` features, centred on `origin`, as further inputs."""
    inputs = [Node("input", value=j) for j in range(problem.dimension)]
    shifted = [
        Node("sum", (x, Node("number", value=-at))) for x, at in zip(inputs, origin, strict=True)
    ]
    trees = inputs + [
        Node("sum", tuple(Node("product", tuple(shifted[j] for j in term)) for term in feature))
        for feature in chosen
    ]
    return lifted_by_trees(problem, numbered(len(trees)), trees)


def hidden_layer(say: Voice, problem: Problem, scale: Scale) -> Json:
    """Return starting values for the hidden neurons, and a correct network if one fits."""
    starts = [neuron_values(say, scale.across(direction)) for direction in _DIRECTIONS]
    unsolved = {"starts": starts, "hidden": [], "note": say.language("lab.no_network_found")}
    if isinstance(found := _smallest(problem), str):
        return unsolved | {"note": say.language(found)}
    if found.hidden_units > len(starts):
        return unsolved
    network, note = found.network, say.language("network.none_needed")
    if found.hidden_units:
        note = say.language("lab.network_does", count=found.hidden_units)
        if found.proved:
            note += f" {say.language('network.proved')}"
    else:
        network = Network([network.output], Neuron([1], 0.5))
    patterns = network.hidden_outputs(problem)
    hidden = [
        _snapped(Points.of(problem.points.matrix, fires), problem.is_boolean, neuron)
        for neuron, fires in zip(network.hidden, patterns.T, strict=True)
    ]
    seen = Points.of(Matrix(patterns.astype(np.int8)), problem.points.fires)
    output = _snapped(seen, True, network.output)
    checked(problem, Network(hidden, output))
    values = [neuron_values(say, neuron) for neuron in hidden]
    return {"starts": starts, "hidden": values, "output": neuron_values(say, output), "note": note}


@remembered
def _smallest(problem: Problem) -> SmallestNetwork | str:
    """Return the smallest network found, or else the key of the sentence that says why none is."""
    try:
        return smallest_network(problem, timeout=Budget.unasked().share(_SEARCH_SHARE))
    except SamePointTwice:
        return "network.impossible"
    except Undecided:
        return "lab.no_network_found"


def _snapped(points: Points, cube: bool, neuron: Neuron) -> Neuron:
    """Round a neuron to the sliders' steps, or keep it as it is if it would stop separating."""
    return Scale(points, cube).snapped(neuron) or neuron
