"""The plainest checker. It imports nothing of ours, and the fast checker is tested against it.

    python reference.py PROBLEM CERTIFICATE.json [--no-bias]

PROBLEM is a table such as 0110, or a file with a line such as `0.1,2,1` for each row: its inputs,
and then 1 if it must fire or 0 if it must not. It has no header.
Every answer in the certificate must hold. With --no-bias, the neuron's threshold is 0.
"""

import json
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any

Rows = dict[int, tuple[list[Fraction], bool]]
ONE = Fraction(1)


def holds(rows: Rows, answer: dict[str, Any], intercept: bool = True) -> bool:
    """Whether one answer, a neuron or a Farkas certificate, is right about the rows."""
    if answer["separable"]:
        weights, t = [Fraction(w) for w in answer["weights"]], Fraction(answer["threshold"])
        on_a_tie = {"wrong": None, "fires": True, "silent": False}[answer.get("tie", "wrong")]
        if not intercept:
            on_a_tie = None
            if t != 0:
                return False
        for x, fires in rows.values():
            total = sum(w * value for w, value in zip(weights, x, strict=True))
            if (on_a_tie if total == t else total > t) != fires:
                return False
        return True
    times = {int(row): int(count) for row, count in answer["multipliers"].items()}
    if not times or min(times.values()) <= 0 or not times.keys() <= rows.keys():
        return False
    constant = [ONE] if answer.get("intercept", True) else []  # the input that a bias weighs
    if intercept and not constant:
        return False
    # Add each row's (x, 1) so many times, with a minus sign if it must not fire: all must cancel.
    terms = [
        [(n if rows[i][1] else -n) * v for v in rows[i][0] + constant] for i, n in times.items()
    ]
    return all(sum(column) == 0 for column in zip(*terms, strict=True))


def read(problem: str) -> Rows:
    """Each row's inputs and whether it must fire, from a table or a file."""
    n = len(problem).bit_length() - 1
    if set(problem) <= set("01x-") and len(problem) == 2**n:
        lines = [[*f"{row:0{n}b}"[:n], output] for row, output in enumerate(problem)]
    else:
        text = Path(problem).read_text()
        lines = [line.replace(",", " ").split() for line in text.splitlines() if line.strip()]
    if len({len(line) for line in lines}) != 1:
        raise ValueError("there are no rows, or they differ in length")
    rows = ((i, line) for i, line in enumerate(lines) if line[-1] not in ("x", "-"))
    return {i: ([Fraction(v) for v in x], {"0": False, "1": True}[y]) for i, (*x, y) in rows}


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    try:
        rows, answers = read(sys.argv[1]), json.loads(Path(sys.argv[2]).read_text())["answers"]
        intercept = "--no-bias" not in sys.argv[3:]
        right = bool(answers) and all(holds(rows, answer, intercept) for answer in answers)
    except (ArithmeticError, LookupError, OSError, TypeError, ValueError) as error:
        sys.exit(f"not checked: {error!r}\n\n{__doc__}")
    print("verified" if right else "rejected")
    sys.exit(not right)
