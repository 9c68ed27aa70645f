"""Whole commands, from the start of Python to its exit. Memory is read as on Linux.

python benchmarks/commands.py [startup large_csv everyday]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
from timing import compare, duration, heading, main, row
from workloads import by_a_plane, gaussian, rng, threshold_function, with_flips

COMMAND = [sys.executable, "-m", "separability"]
# A child starts with its parent's peak memory, so a small parent stands between.
MEASURED = (
    "import resource, subprocess, sys, time; start = time.perf_counter(); "
    "subprocess.run(sys.argv[1:], check=True, capture_output=True); "
    "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def run(command, times=3):
    """The median time, and the peak memory in bytes."""
    runs = [
        subprocess.check_output([sys.executable, "-c", MEASURED, *command]) for _ in range(times)
    ]
    taken, peaks = zip(*(map(float, output.split()) for output in runs), strict=True)
    return median(taken), 1024 * max(peaks)


def startup():
    heading("Command", "separability", "`import scipy.optimize`", "Times faster", "Target")
    theirs = run([sys.executable, "-c", "import scipy.optimize"], 7)[0]
    for arguments in ("--help", "solve xor", "solve or"):
        compare(f"`{arguments}`", run(COMMAND + arguments.split(), 7)[0], theirs, 1)


def write_csv(name, X, y, style):
    np.savetxt(name, np.column_stack([X, y]), [style] * X.shape[1] + ["%d"], ",")


def large_csv():
    heading(
        "1,000,000 x 20",
        "File",
        "`solve`",
        "`loadtxt`",
        "Time ratio (at most 2)",
        "Memory ratio (at most 3)",
    )
    for style, places, spoilt in (
        ("%.6f", 6, False),
        ("%.6f", 6, True),
        ("%.3f", 3, False),
        ("%.17g", 20, False),
    ):
        X, y = by_a_plane(rng.normal(size=(1_000_000, 20)).round(places))
        write_csv("large.csv", X, with_flips(y) if spoilt else y, style)
        size = Path("large.csv").stat().st_size
        ours, peak = run([*COMMAND, "solve", "large.csv"])
        theirs = median(loadtxt_seconds() for _ in range(3))
        name = f"`{style}`, {'not ' * spoilt}separable"
        row(
            name,
            f"{size / 1e6:.0f} MB",
            duration(ours),
            duration(theirs),
            f"{ours / theirs:.1f}",
            f"{peak / size:.1f}",
        )


def loadtxt_seconds():
    start = perf_counter()
    np.loadtxt("large.csv", delimiter=",")
    return perf_counter() - start


def everyday():
    heading("Command", "Time")
    X, y = gaussian(100_000, 20)
    write_csv("points.csv", X, y, "%.17g")
    write_csv("noisy.csv", X, with_flips(y), "%.4f")
    Path("wide.txt").write_text("".join(map(str, threshold_function(16).astype(int))))
    for arguments in (
        "explain xor",
        "explain xor -o xor.pdf",
        "explain wide.txt -o wide.pdf",
        "explain parity-16 -o parity.pdf",
        "explain points.csv -o points.pdf",
        "explain noisy.csv -o noisy.pdf",
        "solve noisy.csv --certificate proof.json",
        "verify noisy.csv proof.json",
        "solve majority-1001",
        "solve parity-100",
        "lab",
        "train 11000100",
        "train parity-6 --rule mlp",
        "plot handout-curved",
        "count 7",
        "exercises 120 -o class",
        "exercises 120 -o printed --format pdf",
        "mark class class/key-answers.xlsx",
    ):
        row(f"`{arguments}`", duration(run(COMMAND + arguments.split(), 1)[0]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main([startup, large_csv, everyday])
