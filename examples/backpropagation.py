"""A network with two hidden neurons learns XOR, by making it separable in their coordinates."""

from pathlib import Path

import separability as sep

mlp = sep.train_mlp("xor", hidden=2, confidence=0.95)
print(mlp)

output = Path("output")
output.mkdir(exist_ok=True)
for kind in ("network", "regions", "hidden", "errors"):
    sep.plot(mlp, kind=kind).savefig(output / f"xor-mlp-{kind}.png")

hidden = mlp.activations(sep.TruthTable("0110"))[0]
print("In the hidden layer:", sep.solve(sep.Points(hidden, [0, 1, 1, 0])))
