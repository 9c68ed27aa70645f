"""Small threshold networks, proposed by training tanh networks and hardening their units.

A batch of networks trains at once while the slope of tanh grows. Each hidden unit is then replaced
by a step, and the exact solver looks for the output neuron. After a success, each network of the
batch loses a different unit of the winner, and trains on from there.
"""

from collections.abc import Iterator

import numpy as np

from separability.arithmetic.matrix import Matrix
from separability.arithmetic.numbers import Array
from separability.learners.layers import Adam, Layers
from separability.model.neuron import Neuron
from separability.model.nonlinear.network import Network
from separability.model.problems.points import Points
from separability.solver.sampling import sample, spread
from separability.solver.verdict import decide
from separability.support.budget import Budget

_NETWORKS = 16  # in a batch
_FIRST_UNITS, _MOST_UNITS = 4, 64  # the width doubles between these, until a network fits
_SLOPES = np.geomspace(1, 9, 8).tolist()  # of one round; the units are hardened after each
_STEPS = 50  # at each slope
_RATE = 0.1
_ROUNDS = 12  # that may fail at one width, before the search ends
_TRIAL = 3  # rounds that may fail before the width doubles
_SURVIVORS = 4  # the best networks of a round, which are hardened, and start the next
_SHRINK = 0.5  # of a survivor's weights, so that its saturated units learn again
_NOISE = 0.1  # added to the copies of a survivor, so that they part ways
_FIRST_ROWS, _ADDED_ROWS = 1024, 256  # trained on; rows that a proposal gets wrong join them
_WORK_OF_A_UNIT = 8  # in a step, for each row, beside the products with its inputs


def trained_networks(points: Points, most: int, budget: Budget) -> Iterator[Network]:
    """Yield ever smaller networks of at most `most` hidden units, each right on every row."""
    trainer, most = _Trainer(points, budget), min(most, _MOST_UNITS)
    units = min(_FIRST_UNITS, most)
    while not (found := trainer.fit(trainer.fresh(units), _TRIAL if units < most else _ROUNDS)):
        if units == most:
            return
        units = min(2 * units, most)
    while found:
        network, parent = found
        yield network
        found = trainer.fit(trainer.pruned(*parent), _ROUNDS) if len(network.hidden) > 2 else None


class _Trainer:
    """Trains batches of networks on a working set of standardised rows."""

    def __init__(self, points: Points, budget: Budget) -> None:
        self.points, self.budget = points, budget
        self.rng = np.random.default_rng(0)
        self.rows = sample(points.fires, _FIRST_ROWS)
        x = self._floats()
        self.centre, self.scale = x.mean(axis=0), x.std(axis=0)
        self.scale[self.scale == 0] = 1

    def _floats(self) -> Array:
        """The working rows, clipped so that their squares cannot overflow."""
        return np.asarray(self.points.matrix.take(self.rows).values, float).clip(-1e150, 1e150)

    def fresh(self, units: int) -> Layers:
        """A batch of random networks with this many hidden units."""
        return Layers([self.points.dimension, units, 1], self.rng, (_NETWORKS,), np.float32)

    def pruned(self, parents: Layers, winner: int) -> Layers:
        """A batch of copies of one network, each without one unit, the weakest votes first."""
        (weights, biases), (votes, offset) = ((w[winner], b[winner]) for w, b in parents.layers)
        batch, weakest = self.fresh(len(votes) - 1), np.argsort(abs(votes[:, 0]), kind="stable")
        hidden, output = batch.layers
        for k in range(_NETWORKS):
            kept = np.delete(weakest, k % len(votes))
            hidden[0][k], hidden[1][k] = weights[:, kept], biases[:, kept]
            output[0][k], output[1][k] = votes[kept], offset
        return batch

    def fit(self, batch: Layers, rounds: int) -> tuple[Network, tuple[Layers, int]] | None:
        """Train until a network hardens into a right one. Gives it and its place in the batch."""
        for _ in range(rounds):
            adam = Adam(batch.parameters)
            for batch.slope in _SLOPES:
                while True:
                    patterns, ranking = self._train(batch, adam)
                    if not (hardened := self._hardened(patterns, ranking[:_SURVIVORS])):
                        break
                    network, winner = hardened
                    outputs = network.predict(self.points.matrix)
                    if not len(wrong := np.flatnonzero(outputs != self.points.fires)):
                        return network, (batch, winner)
                    self.rows = np.union1d(self.rows, spread(wrong, _ADDED_ROWS))
            self._select(batch, ranking)
        return None

    def _train(self, batch: Layers, adam: Adam) -> tuple[Array, Array]:
        """Take some steps. Gives the rows that each unit fires on, and the networks, best first."""
        targets = self.points.fires[self.rows, None].astype(np.float32)
        with np.errstate(all="ignore"):  # a network that overflows only proposes badly
            x = ((self._floats() - self.centre) / self.scale).astype(np.float32)
            work = _NETWORKS * len(x) * batch.sizes[1] * (_WORK_OF_A_UNIT + x.shape[1] / 8)
            for _ in range(_STEPS):
                self.budget.check(work)
                adam.step(batch.backward(batch.forward(x), targets), _RATE / batch.slope**0.5)
            _, hidden, z = batch.forward(x)
            losses = (np.logaddexp(0, z) - targets * z).sum(axis=(1, 2))
        return hidden > 0, np.argsort(losses, kind="stable")

    def _hardened(self, patterns: Array, candidates: Array) -> tuple[Network, int] | None:
        """The first candidate whose steps compute the working rows, as an exact network."""
        working = self.points.take(self.rows)
        for k in candidates.tolist():
            output = decide(Points.of(Matrix.of(patterns[k]), working.fires), self.budget)
            if isinstance(output, Neuron):
                units = [decide(Points.of(working.matrix, on), self.budget) for on in patterns[k].T]
                hidden = tuple(unit for unit in units if isinstance(unit, Neuron))
                if len(hidden) == len(units):  # rounding may give a pattern that no plane cuts
                    return Network(hidden, output), k
        return None

    def _select(self, batch: Layers, ranking: Array) -> None:
        """Refill the batch with noisy copies of its best networks, each with one unit redrawn."""
        batch.parameters[:] = batch.parameters[np.resize(ranking[:_SURVIVORS], _NETWORKS)]
        batch.parameters *= _SHRINK
        batch.parameters += _NOISE * self.rng.standard_normal(batch.parameters.shape)
        (weights, biases), (votes, _) = batch.layers
        (new_weights, new_biases), (new_votes, _) = self.fresh(batch.sizes[1]).layers
        k, unit = np.arange(_NETWORKS), self.rng.integers(batch.sizes[1], size=_NETWORKS)
        weights[k, :, unit], biases[k, :, unit] = new_weights[k, :, unit], new_biases[k, :, unit]
        votes[k, unit] = new_votes[k, unit]
