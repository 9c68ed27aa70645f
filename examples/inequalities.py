"""The five truth tables of the first handout: a report and a figure for each, in output/."""

from pathlib import Path

import separability as sep

output = Path("output")
for name in ("or", "handout-plane", "handout-delta", "xor", "handout-curved"):
    print(f"{name}: {sep.solve(name)}\n{sep.inequalities(name)}")
    sep.explain(name).save(output / f"{name}.html")
    sep.explain(name, lang="es").save(output / f"{name}-es.html")
    sep.plot(name).savefig(output / f"{name}.png")

print("The handout's own weights:")
print("  OR:", sep.verify("or", sep.Neuron([0.7, 0.7], 0.5)))
print("  three inputs:", sep.verify("handout-plane", sep.Neuron([-0.6, -1.5, 0.6], -0.5)))

# XOR takes two lines, one for each hidden neuron.
sep.plot("xor", kind="lines").savefig(output / "xor-two-lines.png")
