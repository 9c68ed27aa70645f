"""A proof in one line, for the command."""

from separability.model.problem import Problem
from separability.model.proof import Proof
from separability.reports.document import Inline
from separability.reports.voice import Voice

_WRITTEN_OUT = 10**9  # a larger multiplier is left to the certificate


def proof_in_a_line(say: Voice, problem: Problem, proof: Proof) -> list[Inline]:
    times = proof.multipliers
    short = max(times.values()) < _WRITTEN_OUT

    def side(fires: bool) -> list[Inline]:
        names = [
            problem.row_name(row) + (f" (x{times[row]})" if short and times[row] > 1 else "")
            for row in proof.rows
            if problem.label(row) == fires
        ]
        return say(f"format.{problem.noun}s", count=len(names), names=", ".join(names))

    return say("answer.proof" if short else "answer.long_proof", yes=side(True), no=side(False))
