"""The first handout's 16-32-30 network, on 30 figures of 16 x 16 pixels.

The handout does not say how 256 pixels become 16 inputs: here they are the means of the 4 x 4
blocks. A figure is accepted when its output reaches 0.8. So that the network learns to reject,
it is also trained on pictures that are no figure, with every output at 0.
"""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import separability as sep

ACCEPT = 0.8
rng = np.random.default_rng(0)
y, x = np.mgrid[:16, :16] - 7.5
radius, box = np.hypot(x, y), np.maximum(abs(x), abs(y))

TURNED = {  # each in four rotations
    "half": x < 0,
    "triangle": x + y < 0,
    "corner": (x < -4) | (y < -4),
    "tee": (y < -4) | (abs(x) < 2),
    "cup": (abs(x) > 4) | (y > 4),
}
FIGURES = {
    f"{name} {90 * k}": np.rot90(shape, k) for name, shape in TURNED.items() for k in range(4)
}
FIGURES |= {
    "disc": radius < 7,
    "dot": radius < 4,
    "frame": box > 4,
    "plus": (abs(x) < 2) | (abs(y) < 2),
    "cross": abs(abs(x) - abs(y)) < 2,
    "slash": abs(x + y) < 3,
    "backslash": abs(x - y) < 3,
    "column": abs(x) < 4,
    "band": abs(y) < 4,
    "chequer": x * y > 0,
}
PICTURES = np.array(list(FIGURES.values()))


def inputs(pictures):
    return pictures.reshape(-1, 4, 4, 4, 4).mean(axis=(2, 4)).reshape(-1, 16)


def noisy_copies(each, flipped):
    which = np.repeat(np.arange(len(PICTURES)), each)
    return PICTURES[which] ^ (rng.random((len(which), 16, 16)) < flipped), which


def static(count):
    return rng.random((count, 16, 16)) < rng.random((count, 1, 1))


def patches(count):
    return np.kron(rng.random((count, 4, 4)) < 0.5, np.ones((4, 4), bool))


def blots(count):
    centres, sizes = rng.uniform(-8, 8, (2, count, 3, 1, 1)), rng.uniform(2, 5, (count, 3, 1, 1))
    return (np.hypot(x - centres[0], y - centres[1]) < sizes).any(axis=1)


def recognise(pictures):
    """Each picture's figure, or -1 where none is accepted."""
    outputs = network.outputs(inputs(pictures))
    return np.where(outputs.max(axis=1) >= ACCEPT, outputs.argmax(axis=1), -1)


copies = [noisy_copies(20, flipped) for flipped in (0, 0.05, 0.1, 0.15)]
junk = np.concatenate([static(400), patches(1200)])
X = inputs(np.concatenate([*(pictures for pictures, _ in copies), junk]))
targets = np.vstack([*(np.eye(30)[which] for _, which in copies), np.zeros((len(junk), 30))])
network = sep.MLP.fit(X, targets, hidden=32, confidence=ACCEPT, max_steps=6000)
print(repr(network), "of", len(X))

for flipped in (0.05, 0.1, 0.2):
    pictures, which = noisy_copies(100, flipped)
    found = recognise(pictures)
    print(
        f"{flipped:.0%} of pixels flipped: {(found == which).mean():.1%} right, "
        f"{(found == -1).mean():.1%} rejected, {((found != which) & (found >= 0)).mean():.1%} wrong"
    )
for name, make in (("Static", static), ("Patches", patches), ("Blots, a kind never seen", blots)):
    print(f"{name}: {(recognise(make(3000)) == -1).mean():.1%} rejected")

output = Path("output")
output.mkdir(exist_ok=True)
sheet = Figure((9, 5.2), layout="constrained")
for ax, (name, picture) in zip(sheet.subplots(3, 10).flat, FIGURES.items(), strict=True):
    ax.imshow(picture, cmap="gray_r")
    ax.set(xticks=[], yticks=[])
    ax.set_title(name, fontsize=8)
sheet.savefig(output / "figures.png")
sep.plot(network, kind="network").savefig(output / "classifier.png")
