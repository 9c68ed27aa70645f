"""A proof in one line, for the command."""

from separability.model.problems.problem import Problem
from separability.model.problems.symbolic import names_of_ones
from separability.model.proof import Proof
from separability.reports.document import Inline
from separability.reports.voice import Voice

_NAMED = 40  # rows
_WRITTEN_OUT = 10**9  # a larger multiplier is left to the certificate


def proof_in_a_line(say: Voice, problem: Problem, proof: Proof) -> list[Inline]:
    times = proof.multipliers
    if len(times) > _NAMED:
        firing = sum(bool(problem.label(row)) for row in times)
        return say("answer.many_rows", yes=firing, no=len(times) - firing)
    short = max(times.values()) < _WRITTEN_OUT

    is_vote = problem.kind == "vote"

    def name(row: int) -> str:
        members = names_of_ones(problem.inputs, problem.point(row)) if is_vote else None
        return problem.row_name(row) if members is None else f"{{{members}}}"

    def side(fires: bool) -> list[Inline]:
        names = [
            name(row) + (f" (x{times[row]})" if short and times[row] > 1 else "")
            for row in proof.rows
            if problem.label(row) == fires
        ]
        if is_vote:
            return [", ".join(names)]
        return say(f"format.{problem.noun}s", count=len(names), names=", ".join(names))

    key = "answer.trade" if is_vote else "answer.proof"
    return say(key if short else "answer.long_proof", yes=side(True), no=side(False))
