"""One whole run of gradient descent on a network of a fixed shape, with snapshots along the way."""

import numpy as np

from separability.learners.layers import Adam, Layers, loss
from separability.learners.rules.mlp import MLP, hidden_widths, standardised
from separability.learners.setting_up import generator
from separability.model.problems.points import Points
from separability.support.budget import Budget

EPOCHS = 2_000
_RATE = 0.04  # of Adam; slow enough to watch the boundary bend, and quick enough for spirals
STARTS = 6  # so that a poor fit is due to the network's size, and not to a local minimum
_SNAPSHOTS = 40
_BATCH = 512  # rows; with more, an "epoch" is one step on a random batch of this size


def training_run(
    points: Points, hidden: tuple[int, ...], seed: int = 0, budget: Budget | None = None
) -> list[MLP]:
    """Snapshots of the best of a few runs, at epochs that are evenly spaced in their logarithm."""
    x, centre, spread = standardised(points.matrix)
    sizes = [points.dimension, *hidden_widths(hidden, points.dimension), 1]
    rng, budget, targets = generator(seed), budget or Budget(), points.fires[:, None].astype(float)
    nets = Layers(sizes, rng, batch=(STARTS,))
    adam, kept = Adam(nets.parameters), {0: nets.parameters.copy()}
    wanted = set(np.rint(np.geomspace(1, EPOCHS, _SNAPSHOTS)).astype(int).tolist())
    for epoch in range(1, EPOCHS + 1):
        rows = slice(None) if len(x) <= _BATCH else rng.integers(len(x), size=_BATCH)
        budget.check(nets.parameters.size * min(len(x), _BATCH))
        adam.step(nets.backward(nets.forward(x[rows]), targets[rows]), _RATE)
        if epoch in wanted:
            kept[epoch] = nets.parameters.copy()

    def snapshot(epoch: int, start: int) -> MLP:
        net = Layers(sizes, rng)
        net.parameters[:] = kept[epoch][start]
        sums = net.forward(x)[-1]
        wrong = np.flatnonzero((sums > 0) != targets).tolist()
        losses = [loss(sums, targets)]
        return MLP(net, points.inputs, centre, spread, losses, STARTS, epoch, _RATE, wrong, points)

    best = min(range(STARTS), key=lambda start: snapshot(EPOCHS, start).losses[0])
    return [snapshot(epoch, best) for epoch in kept]
