"""The published values that take too long for the tests, computed afresh.

python benchmarks/published.py [counts ordered largest_weights]
"""

from joblib import Parallel, delayed
from timing import duration, heading, main, row, seconds_once

import separability as sep
from separability.analysis.counting import regular_functions
from separability.arithmetic import bitsets
from separability.solver.tables import order


def shown(name, expected, work):
    found = []
    taken = seconds_once(lambda: found.append(work()))
    row(name, found[0], "yes" if found[0] == expected else "NO", duration(taken))


def counts():
    def census():
        found = sep.census(8, jobs=-1)
        return found.threshold_functions, found.classes, found.self_dual_classes

    heading("Value", "Computed", "As published", "Time")
    shown(
        "Threshold functions of 8 inputs, classes, self-dual classes of 9",
        (17561539552946, 2730166, 175428),
        census,
    )


def ordered():
    heading("Value", "Computed", "As published", "Time")
    shown("Ordered functions of 8 inputs", 16175190, lambda: sum(1 for _ in regular_functions(8)))


def largest_weight(n, functions):
    """Each class of n inputs is a self-dual class of n + 1 with an input fixed.

    Fixing it at 1 gives the dual of fixing it at 0, and duals have the same weights.
    """
    largest = 0
    for on in functions:
        if sep.solve(table := sep.TruthTable.of(n + 1, on)):
            outputs = bitsets.unpack(on, 2 ** (n + 1)).reshape((2,) * (n + 1))
            for i in {group[0] for group in order.boundary(table).groups} | {n}:
                neuron = sep.minimal_weights(outputs.take(0, axis=i).ravel(), timeout=None).neuron
                largest = max(largest, *neuron.weights)
    return largest


def largest_weights():
    def work(n):
        functions = list(regular_functions(n + 1, self_dual=True))
        parts = (delayed(largest_weight)(n, functions[k::64]) for k in range(64))
        return max(Parallel(n_jobs=-1)(parts))

    heading("Value", "Computed", "As published", "Time")
    for n, expected in ((7, 18), (8, 42)):
        shown(f"Largest weight in a minimal neuron of {n} inputs", expected, lambda n=n: work(n))


if __name__ == "__main__":
    main([counts, ordered, largest_weights])
