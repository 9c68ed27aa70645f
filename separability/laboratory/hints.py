"""Hints, from the mildest to one that all but gives the answer."""

from collections.abc import Iterator
from itertools import combinations

from separability.analysis.critical_rows import nearest_rows
from separability.model.neuron import Neuron
from separability.model.problems.problem import Problem
from separability.reports import formulas as f
from separability.reports.document import Inline
from separability.reports.voice import Voice
from separability.solver.result import Result


def hints(say: Voice, result: Result, solution: Neuron | None) -> Iterator[list[Inline]]:
    """The problem is on the inputs as they are fed."""
    problem = result.problem
    if problem.levels:
        first = int(problem.rows[0])
        inequality = say.inequality(problem, first)
        yield say("hint.first", rows=say.rows(problem, [first]), inequality=inequality)
        for j in range(problem.dimension):
            yield from _about_input(say, problem, j)
    else:
        yield say("hint.look")
    if rows := close_rows(result, solution):
        yield say("hint.close", rows=say.rows(problem, rows))
    if solution is None:
        yield say("hint.add_up" if problem.levels else "hint.hulls", tab=say("lab.tab_proof"))
    else:
        pairs = zip(f.weights(problem.dimension), solution.weights, strict=True)
        values = say.listing([w + f.operator("=") + f.number(value, 40) for w, value in pairs])
        yield say("hint.try", values=values, offset=say.offset)


def close_rows(result: Result, solution: Neuron | None) -> list[int]:
    """Those of the proof, or those nearest to the solution's boundary."""
    if solution:
        return nearest_rows(result.problem, solution, 2)
    assert result.proof
    return result.proof.rows


def _about_input(say: Voice, problem: Problem, j: int) -> Iterator[list[Inline]]:
    """Two rows that differ in this input alone, and in their outputs, fix its weight's sign."""
    found: dict[str, tuple[int, int]] = {}
    for pair in combinations(problem.rows.tolist(), 2):
        low, high = sorted(pair, key=lambda row: problem.point(row)[j])
        moved = [a != b for a, b in zip(problem.point(low), problem.point(high), strict=True)]
        if moved[j] and sum(moved) == 1 and problem.label(low) != problem.label(high):
            found.setdefault("hint.rises" if problem.label(high) else "hint.falls", (low, high))
    name, weight = f.name(problem.inputs[j]), f.weights(problem.dimension)[j]
    for key, (low, high) in found.items():
        yield say(key, a=problem.row_name(low), b=problem.row_name(high), name=name, weight=weight)
    if not found and len(problem) == 2**problem.dimension:
        yield say("hint.idle", name=name, weight=weight)
