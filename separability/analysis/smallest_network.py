"""The fewest threshold units in one hidden layer, with no shortcut from inputs to output.

A direct construction gives a network at once, and trained networks propose smaller ones. On few
rows z3 proves a lower bound, and finds the network that meets it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, count, pairwise
from typing import Any

import numpy as np

from separability.analysis.conflicts import SamePointTwice, same_point_twice
from separability.analysis.minimal_weights import smallest, some_neuron
from separability.analysis.trained_networks import trained_networks
from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array, ratio, short_between
from separability.arithmetic.polynomials import values_on
from separability.arithmetic.signs import sides
from separability.model.answer import as_labels
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Points
from separability.model.problems.problem import Problem
from separability.readers.given import Labelling, ProblemLike, as_problem
from separability.solver.acceptance import checked
from separability.solver.sampling import sample, spread
from separability.solver.smt.session import Z3, weighted_sum
from separability.solver.verdict import decide
from separability.support.budget import SEARCH_SECONDS, SECOND, Budget, Timeout
from separability.support.errors import Undecided
from separability.support.progress import announce
from separability.support.showing import Displayable

# Past these sizes, z3 is not asked for a smaller network.
_SEARCHED_ROWS = 256
_SEARCHED_UNITS = 12
_TINY_ROWS = 32  # up to which z3 goes before training, since it usually settles the question
_PROVABLE_ROWS = 64  # past these z3 seldom finishes, and so gets the lesser effort
_PROOF_EFFORT, _LESSER_PROOF_EFFORT = 20 * SECOND, 3 * SECOND
_TRAINING_EFFORT = 20 * SECOND
_WEIGHTS_EFFORT = SECOND // 20  # to minimise one unit's weights, past `_MINIMISED_ROWS`
_MINIMISED_ROWS = 16
_CHECKABLE = 2 * 10**9  # rows times units
_GLANCE = 2**14  # rows that rule out most directions, before all are projected
_TRIES = 24  # rows that may fail to join one unit


@dataclass(frozen=True)
class SmallestNetwork(Displayable):
    """The network with the fewest hidden units found, as `smallest_network` returns it.

    Parameters
    ----------
    problem : Problem
        The problem that was solved.
    network : Network
        A network of threshold units that is right on every row.
    at_least : int
        A proved lower bound on the number of hidden units.

    Attributes
    ----------
    hidden_units : int
        The network's number of hidden units, which is 0 for a separable problem.
    proved : bool
        Whether that number meets the lower bound, and so is minimal.

    Examples
    --------
    >>> import separability as sep
    >>> found = sep.smallest_network("xor")
    >>> found.hidden_units, found.at_least
    (2, 2)
    """

    problem: Problem = field(repr=False, compare=False)
    network: Network
    at_least: int

    @property
    def hidden_units(self) -> int:
        return len(self.network.units) - 1

    @property
    def proved(self) -> bool:
        return self.hidden_units == self.at_least

    def predict(self, X: Any) -> Array:
        """Classify the rows of X exactly.

        Parameters
        ----------
        X : array-like, shape (n_rows, n_inputs)
            The rows to classify.

        Returns
        -------
        ndarray
            A label for each row, from those that y had, or else True and False.
        """
        return as_labels(self.problem, self.network.predict(X))


def smallest_network(
    problem: ProblemLike, y: Labelling | None = None, *, timeout: Timeout = SEARCH_SECONDS
) -> SmallestNetwork:
    """Find a network with the fewest hidden units that computes the problem.

    The network has one hidden layer of threshold units with integer weights, and no shortcut
    from the inputs to the output. A direct construction gives a first network. Trained tanh
    networks, hardened into steps and checked exactly, then propose smaller ones. On up to 256
    rows, z3 tries to prove that fewer units cannot do. The search has a fixed seed and a fixed
    effort, so it may end unproved before the timeout, and given the time it repeats exactly.

    Parameters
    ----------
    problem : ProblemLike
        The rows X, with `y` beside them; or a whole problem, such as ``"xor"`` or a `Points`.
    y : array-like or str, optional
        A label for each row of X, or the name of the data frame's column that holds them.
    timeout : float or None, default 30.0
        The seconds to search for, after which the best answer so far is returned. None sets
        no limit.

    Returns
    -------
    SmallestNetwork
        The `network` for the `problem`, its number of `hidden_units`, a lower bound
        `at_least` on that number, and whether the minimum is `proved`.

    Raises
    ------
    InputError
        If one point is in both classes, or the problem or an option cannot be used.
    Undecided
        If no network small enough to check is found in time.

    Examples
    --------
    >>> import separability as sep
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> found = sep.smallest_network(X, y)
    >>> found.hidden_units, found.proved, found.predict(X).tolist()
    (2, True, [0, 1, 1, 0])
    """
    with Budget.of(timeout) as budget:
        problem = as_problem(problem, y)
        if isinstance(verdict := decide(problem, Budget()), Neuron):
            return SmallestNetwork(problem, Network((), verdict), 0)
        return _smallest(problem, budget)


def _smallest(problem: Problem, budget: Budget) -> SmallestNetwork:
    """The search, for a problem that is not separable."""
    points = problem.points
    x, denominator = points.matrix.compact_integers()
    if clash := same_point_twice(problem, x):
        a, b = map(problem.row_name, clash.rows)
        raise SamePointTwice(
            f"{problem.noun}s {a} and {b} are one point in both classes, so no network computes "
            "this; correct or remove one of them"
        )
    search = _Search(points, x, _constructed(points, x, denominator, budget))
    steps = [search.prove, search.train]
    for step in steps if len(points) <= _TINY_ROWS else reversed(steps):
        with suppress(Undecided):
            step(budget.share(0.9))  # the rest is for the next step, and for the weights
    with suppress(Undecided):
        search.shrink_weights(budget)
    announce("Working")
    return SmallestNetwork(problem, checked(problem, search.best), search.at_least)


def _constructed(points: Points, x: Array, denominator: int, budget: Budget) -> Network:
    """The smaller of the two networks that are built without search."""
    most = _CHECKABLE // len(points)
    best = parallel_network(points, x, denominator, most)
    if (most := len(best.hidden) - 1 if best else most) > 1:
        with suppress(Undecided):
            best = decision_list_network(points, most, budget.share(0.5)) or best
    if best is None:
        raise Undecided(f"undecided: every network found has more than {most:,} hidden units")
    return best


@dataclass
class _Search:
    """The best network and lower bound so far, which outlast a step that runs out of budget."""

    points: Points
    x: Array
    best: Network
    at_least: int = 2
    is_trained: bool = False

    def _is_open(self) -> bool:
        """Show the present bounds, and tell whether they still differ."""
        announce(f"{len(self.best.hidden):,} hidden units, at least {self.at_least}")
        return self.at_least < len(self.best.hidden)

    def train(self, budget: Budget) -> None:
        """Lower the number of units, by hardening trained networks."""
        if self._is_open():
            most, budget = len(self.best.hidden) - 1, budget.limited(_TRAINING_EFFORT)
            for network in trained_networks(self.points, most, budget):
                self.best, self.is_trained = network, True
                if not self._is_open():
                    return

    def prove(self, budget: Budget) -> None:
        """Raise the lower bound with z3, until it finds a network of that size."""
        rows = len(self.points)
        budget = budget.limited(_PROOF_EFFORT if rows <= _PROVABLE_ROWS else _LESSER_PROOF_EFFORT)
        while self._is_open() and rows <= _SEARCHED_ROWS and self.at_least < _SEARCHED_UNITS:
            if found := _network_of_size(self.points, self.x, self.at_least, budget):
                self.best = found
            else:
                self.at_least += 1

    def shrink_weights(self, budget: Budget) -> None:
        """Give each unit small integer weights, keeping the rows that it fires on."""
        is_tiny = len(self.points) <= _MINIMISED_ROWS

        def fit(points: Points) -> Neuron:
            if not points.matrix.is_binary:  # only bits yield minimal weights quickly
                return some_neuron(points)
            return smallest(points, Budget() if is_tiny else budget.limited(_WEIGHTS_EFFORT)).neuron

        if is_tiny or self.is_trained:
            patterns = self.best.hidden_outputs(self.points.matrix)
            self.best = _from_patterns(self.points, patterns, fit)


def _from_patterns(points: Points, patterns: Array, fit: Callable[[Points], Neuron]) -> Network:
    """The network whose hidden units fire as in the columns of `patterns`."""
    hidden = tuple(fit(Points.of(points.matrix, column)) for column in patterns.T)
    return Network(hidden, fit(Points.of(Matrix.of(patterns), points.fires)))


def _network_of_size(points: Points, x: Array, k: int, budget: Budget) -> Network | None:
    """Ask z3 for a network of k hidden units. None means that there is none.

    Negating and sorting the units makes the output's weights positive and descending.
    """
    z3, rows = Z3(budget), range(len(points))
    terms = points.matrix.integer_rows(points.rows)
    on = [z3.declare("Bool", [f"h{u}_{i}" for i in rows]) for u in range(k)]
    for u in range(k):
        unknowns = z3.declare("Real", [f"w{u}_{j}" for j in range(points.dimension + 1)])
        sums = [weighted_sum(row, unknowns) for row in terms]
        z3.require([f"(ite {on[u][i]} (>= {sums[i]} 1) (<= {sums[i]} (- 1)))" for i in rows])
    *votes, quota = z3.declare("Real", [f"v{u}" for u in range(k + 1)])
    z3.require([f"(>= {a} {b})" for a, b in pairwise([*votes, "0"])])
    for i in rows:
        total = " ".join(f"(ite {on[u][i]} {votes[u]} 0)" for u in range(k))
        z3.require(
            [f"(>= (+ {total}) (+ {quota} 1))" if points.fires[i] else f"(<= (+ {total}) {quota})"]
        )
    _add_implied_constraints(z3, points, x, on)
    if not z3.satisfiable():
        return None
    return _from_patterns(points, np.array([z3.truths(unit) for unit in on]).T, some_neuron)


def _add_implied_constraints(z3: Z3, points: Points, x: Array, on: list[list[str]]) -> None:
    """Add redundant constraints, such as each unit's unateness, to spare z3 most arithmetic."""
    moves: dict[tuple[int, ...], list[tuple[int, int]]] = {}
    for a, b in combinations(range(len(x)), 2):
        moved = np.count_nonzero(x[a] != x[b])
        if points.fires[a] != points.fires[b] and (len(x) <= 16 or moved == 1):
            yes, no = (a, b) if points.fires[a] else (b, a)
            z3.require([f"(or {' '.join(f'(and {h[yes]} (not {h[no]}))' for h in on)})"])
        if moved == 1:
            step = tuple(int(q) - int(p) for p, q in zip(x[a], x[b], strict=True))
            moves.setdefault(step, []).append((a, b))
    # The same move cannot turn a unit on in one place and off in another.
    repeated = [pairs for pairs in moves.values() if len(pairs) > 1]
    for u, h in enumerate(on):
        ways = z3.declare("Bool", [f"up{u}_{k}" for k in range(len(repeated))])
        for up, pairs in zip(ways, repeated, strict=True):
            z3.require([f"(=> {up} {h[a]} {h[b]})" for a, b in pairs])
            z3.require([f"(=> (not {up}) {h[b]} {h[a]})" for a, b in pairs])


def parallel_network(points: Points, x: Array, denominator: int, most: int) -> Network | None:
    """Build a network of at most `most` parallel hyperplanes, or give None.

    It projects the rows onto a line, and puts a unit wherever the output changes.
    """
    for direction in _directions(points.dimension):
        for rows in (sample(points.fires, _GLANCE), slice(None)):
            sums = values_on(x[rows], {(j,): w for j, w in enumerate(direction)}, Budget())
            yes, no = np.unique(sums[points.fires[rows]]), np.unique(sums[~points.fires[rows]])
            if is_mixed := bool(len(np.intersect1d(yes, no))):
                break
            line = np.sort(np.concatenate([yes, no]))
            fires = np.isin(line, yes)
            if len(changes := np.flatnonzero(fires[1:] != fires[:-1])) > most:
                return None
        if not is_mixed:
            break
    cuts = zip(line[changes].tolist(), line[changes + 1].tolist(), strict=True)
    ends = ((ratio(a, denominator), ratio(b, denominator)) for a, b in cuts)
    hidden = tuple(Neuron(direction, short_between(*pair)) for pair in ends)
    sign = -1 if fires[0] else 1
    return Network(hidden, Neuron([sign * (-1) ** k for k in range(len(hidden))], ratio(sign, 2)))


def _directions(d: int) -> Iterator[list[int]]:
    """Yield directions to project onto: all ones, and then the powers of ever larger bases.

    All ones suits symmetric tables. A large enough base tells any distinct points apart.
    """
    for size in count():
        yield [2 ** (j * (2**size - 1)) for j in reversed(range(d))]


def decision_list_network(points: Points, most: int, budget: Budget) -> Network | None:
    """Build a network of at most `most` units greedily, as a decision list, or give None.

    Each unit cuts off rows of one class, and outvotes all the later ones.
    """
    hidden: list[Neuron] = []
    votes: list[int] = []
    every_row = points.matrix
    while points.fires.any() and not points.fires.all():
        cuts = [cut for side in (True, False) if (cut := _cut(points, side, budget))]
        if len(hidden) == most or not cuts:
            return None
        unit, side = max(cuts, key=lambda cut: cut[0].predict(points.matrix).sum())
        hidden.append(_without_ties(unit, every_row))
        votes.append(1 if side else -1)
        points = points.take(np.flatnonzero(~unit.predict(points.matrix)))
    weights = [vote << len(votes) - 1 - k for k, vote in enumerate(votes)]
    return Network(tuple(hidden), Neuron(weights, ratio(-1 if points.fires.any() else 1, 2)))


def _without_ties(unit: Neuron, matrix: Matrix) -> Neuron:
    """The unit, with its threshold raised just past any rows that lie on its hyperplane."""
    if (signs := sides(matrix, unit.plane)).all():
        return unit
    lowest = min(unit.total(matrix.row(row)) for row in np.flatnonzero(signs > 0).tolist())
    return Neuron(unit.weights, short_between(unit.threshold, lowest))


def _cut(points: Points, side: bool, budget: Budget) -> tuple[Neuron, bool] | None:
    """A unit that fires on many rows of one class, and on none of the other."""
    own, rivals = np.flatnonzero(points.fires == side), np.flatnonzero(points.fires != side)
    own = spread(own, _GLANCE)
    with np.errstate(all="ignore"):
        x = points.matrix.values[own].astype(float)
        centre = points.matrix.values[spread(rivals, _GLANCE)].mean(axis=0, dtype=float)
        seed = x[np.argmax(np.square(x - centre).sum(axis=1))]
        nearest = own[np.argsort(np.square(x - seed).sum(axis=1), kind="stable")]
    unit, caught, failures = None, np.zeros(len(points), bool), 0
    for row in nearest:
        if not caught[row] and failures < _TRIES:
            rows = np.concatenate([rivals, np.flatnonzero(caught), [row]])
            answer = decide(Points.of(points.matrix.take(rows), points.fires[rows] == side), budget)
            if isinstance(answer, Neuron):
                unit, caught = answer, answer.predict(points.matrix)
            else:
                failures += 1
    return (unit, side) if unit else None
