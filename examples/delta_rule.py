"""The first handout's delta-rule example, digit for digit."""

from pathlib import Path

import separability as sep

rows = [0b00, 0b01, 0b11, 0b10, 0b01, 0b10, 0b01]
trace = sep.delta_rule("1100", weights=[0.2, -0.5], threshold=0.1, e=0.1, order=rows)
print(trace)

output = Path("output")
trace.save(output / "regla-delta.html", lang="es")
sep.animate(trace, output / "delta-rule.gif")
