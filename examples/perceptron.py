"""The second handout: its experiment on 50 + 50 Gaussian points, and its other figures."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import separability as sep

rng = np.random.default_rng(1)
output = Path("output")
output.mkdir(exist_ok=True)


def clouds(*means):
    X = np.vstack([rng.normal(mean, 0.4**0.5, (50, 2)) for mean in means])
    return X, np.repeat([f"C{k + 1}" for k in range(len(means))], 50)


apart = sep.Points(*clouds((1, -1), (3, 2)), inputs=["x", "y"])
trace = sep.perceptron(apart, weights=[-1, 1], bias=0)
w1, w2 = map(float, trace.neuron.weights)
b = -float(trace.neuron.threshold)
print(f"{trace!r}\nThe boundary is y = {-w1 / w2:.4f} x {-b / w2:+.4f}")
sep.plot(trace).savefig(output / "perceptron.png")
sep.animate(trace, output / "perceptron.gif")
sep.plot(trace, kind="network").savefig(output / "neuron.png")

mixed = sep.Points(*clouds((1, -1), (2, 0)), inputs=["x", "y"])
print(repr(sep.perceptron(mixed)))
figure = Figure((11, 5), layout="constrained")
for points, ax in zip((apart, mixed), figure.subplots(1, 2), strict=True):
    sep.plot(points, ax=ax)
figure.savefig(output / "two-clouds.png")

X, y = clouds((0, 4), (5, 0), (-5, -2))
layer = sep.perceptron_layer(X, y)
print("A layer of three perceptrons is right on", (layer.predict(X) == y).sum(), "of 150 points")
deep = sep.train_mlp(sep.Dataset(X, y), hidden=[5, 5])
sep.plot(deep, kind="network").savefig(output / "layers.png")
