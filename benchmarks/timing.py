"""Side-by-side timing, printed as the rows of a Markdown table."""

import sys
from statistics import median
from time import perf_counter

CAP = 60.0  # seconds that a peer may take; a ratio against a peer that ran out is a lower bound


def seconds(work, patience=0.4):
    """The median of as many runs as fit in `patience`. A quick first run only warms up."""
    times, start = [], perf_counter()
    while not times or (perf_counter() - start < patience and len(times) < 200):
        before = perf_counter()
        work()
        times.append(perf_counter() - before)
    if times[0] < 2 and len(times) == 1:
        return min(times[0], seconds_once(work))
    return median(times[1:] or times)


def seconds_once(work):
    before = perf_counter()
    work()
    return perf_counter() - before


def duration(value):
    unit, size = (
        ("s", 1) if value >= 0.9995 else ("ms", 1e-3) if value >= 9.995e-4 else ("µs", 1e-6)
    )
    return f"{value / size:.3g} {unit}"


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def compare(name, ours, theirs, target="", capped=True):
    over, ratio = "over " if capped and theirs >= CAP else "", theirs / ours
    shown = f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.1f}"
    row(name, duration(ours), over + duration(theirs), over + shown, target)


def main(sections):
    """Run the sections named on the command line, or all of them."""
    for section in sections:
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            section()
