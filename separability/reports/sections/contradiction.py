"""Sections on a problem that is not separable: its Farkas certificate, and what that means."""

from collections.abc import Iterator

from separability.arithmetic.numbers import rounded
from separability.figures import gallery
from separability.model.problems.problem import Problem
from separability.model.proof import Proof
from separability.reports import formulas as f
from separability.reports.document import Block, Formula, Inline, Table, Text
from separability.reports.steps import Sum, class_sum, reversal, signed_sum
from separability.reports.voice import Voice

_MOST_SUMMED_ROWS = 12  # a proof with more rows is shown as convex combinations
_LONG_MULTIPLIER = 10**5  # and so is one with a multiplier this large
_SHOWN_SHARES = 18  # rows of each class that are then listed
_SHOWN_COORDINATES = 6  # of the point in both convex hulls that fit in a sentence


def proof_section(say: Voice, problem: Problem, proof: Proof) -> Iterator[Block]:
    """Show that the inequalities are infeasible, by adding up the proof's rows to 0 > 0."""
    yield say.heading("proof.heading")
    clash = say("proof.clash", count=len(proof.rows), rows=say.rows(problem, proof.rows))
    is_long = (
        len(proof.rows) > _MOST_SUMMED_ROWS or max(proof.multipliers.values()) >= _LONG_MULTIPLIER
    )
    if not proof.intercept:
        yield from _without_bias(say, problem, proof, clash, is_long)
        return
    if is_long:
        yield from _as_convex_combinations(say, problem, proof, clash)
        return
    yield say.paragraph(clash)
    sums = [class_sum(problem, proof, fires, say.convention) for fires in (True, False)]
    for key, part in zip(("proof.add_firing", "proof.add_silent"), sums, strict=True):
        repeated = any(times > 1 for _, times, _ in part.terms)
        yield say.paragraph(key, "proof.repeated" if repeated else None, count=len(part.terms))
        yield _sum_table(say, problem, part, repeated)
    yield say.paragraph("proof.subtract")
    yield Formula(f.math("0 > 0"))
    yield say.paragraph("proof.conclusion", offset=say.offset)


def _without_bias(
    say: Voice, problem: Problem, proof: Proof, clash: list[Inline], is_long: bool
) -> Iterator[Block]:
    """Add up the inequalities of a neuron with no bias, each turned to read `... > 0`."""
    if len(proof.rows) == 1:
        inequality = say.inequality(problem, proof.rows[0])
        rows = say.rows(problem, proof.rows)
        yield say.paragraph("no_bias.zero_row", rows=rows, inequality=inequality)
    else:
        repeated = max(proof.multipliers.values()) > 1
        turns = "no_bias.turn" if not all(map(problem.label, proof.rows)) else None
        if is_long:
            yield say.paragraph(clash, turns, "no_bias.shares")
            yield from _shares_table(say, problem, proof)
        else:
            yield say.paragraph(clash, turns, "proof.repeated" if repeated else None, "no_bias.add")
            yield _sum_table(say, problem, signed_sum(problem, proof, say.convention), repeated)
        yield say.paragraph("no_bias.cancel")
        yield Formula(f.math("0 > 0"))
    yield say.paragraph("no_bias.conclusion")


def _sum_table(say: Voice, problem: Problem, part: Sum, repeated: bool) -> Table:
    """Tabulate one class's inequalities and their sum, with multipliers if any is `repeated`."""
    cells: list[list[Text]] = [
        [problem.row_name(row), *[f.number(times)] * repeated, say.simplified(inequality)]
        for row, times, inequality in part.terms
    ]
    if summed := repeated or len(cells) > 1:
        cells.append([say("column.sum"), *[""] * repeated, say.simplified(part.total)])
    header = [say.row_heading(problem), *[say("column.times")] * repeated, say("column.inequality")]
    return Table(header, cells, "c" + "r" * (1 + repeated), total=summed)


def _as_convex_combinations(
    say: Voice, problem: Problem, proof: Proof, clash: list[Inline]
) -> Iterator[Block]:
    """Present a long proof as two convex combinations, one of each class, that are equal."""
    longest = rounded(max(proof.multipliers.values()), 20).adjusted() + 1
    yield say.paragraph(clash, "proof.shares", count=longest)
    yield from _shares_table(say, problem, proof)
    mean = say.weighted_sum(
        say.convention.feed_row(tuple(proof.shared_point(problem, problem.dimension)))
    )
    yield say.paragraph("proof.averaged")
    for fires in (True, False):
        yield Formula(say.compared(mean, say.convention.relation(fires)))
    yield say.paragraph("proof.subtract_averages", "proof.conclusion", offset=say.offset)


def _shares_table(say: Voice, problem: Problem, proof: Proof) -> Iterator[Block]:
    """Tabulate the largest shares of each class's rows in a proof."""
    parts = proof.shares()
    by_class = [
        sorted((r for r in parts if problem.label(r) == s), key=lambda r: -parts[r])
        for s in (True, False)
    ]
    cells = [
        [
            cell
            for rows in by_class
            for cell in (
                (problem.row_name(rows[i]), f"{rounded(parts[rows[i]], 3):g}")
                if i < len(rows)
                else ("", "")
            )
        ]
        for i in range(min(_SHOWN_SHARES, max(map(len, by_class))))
    ]
    header: list[Text] = []
    for fires in (True, False):
        header += [
            say("column.of", row=say.row_heading(problem), side=say.side(problem, fires)),
            say("column.share"),
        ]
    yield Table(header, cells, "rlrl")
    if left_out := sum(len(rows[_SHOWN_SHARES:]) for rows in by_class):
        yield say.paragraph("proof.smaller_shares", count=left_out)


def meaning_section(say: Voice, problem: Problem, proof: Proof) -> Iterator[Block]:
    """Explain a proof in words, and as a point in the convex hulls of both classes."""
    yield say.heading("meaning.heading")
    if say.convention.bipolar:
        problem, proof = say.convention.feed(problem), proof.by_place(problem.rows)
    yield say.paragraph(_in_words(say, problem, proof))
    point = [f.number(value, 8) for value in proof.shared_point(problem, _SHOWN_COORDINATES)]
    if problem.dimension == 1:
        value = f.name(problem.inputs[0]) + f.operator("=") + point[0]
        yield say.paragraph("meaning.intervals", point=value)
    elif point:
        cut = problem.dimension > _SHOWN_COORDINATES
        yield say.paragraph("meaning.geometry", point=f.vector(point, cut))
    if problem.dimension in (1, 2) or len(proof.rows) > 2:
        caption = gallery.verdict_caption(problem, proof)
        yield say.figure(caption, lambda words: gallery.verdict(problem, proof, words))


def _in_words(say: Voice, problem: Problem, proof: Proof) -> list[Inline]:
    """Return the simplest reading of a proof: identical points, a reversal, or equal averages."""
    if len(proof.rows) == 2:
        return say("meaning.twins", rows=say.rows(problem, proof.rows))
    if problem.dimension == 1 and len(proof.rows) == 3:
        low, middle, high = sorted(proof.rows, key=problem.point)
        if problem.label(low) == problem.label(high):
            ends = say.rows(problem, sorted((low, high)))
            return say("meaning.between", middle=say.rows(problem, [middle]), ends=ends)
    if not (found := reversal(problem, proof)):
        return say("meaning.average")
    moved = [j for j, step in enumerate(found.change) if step]
    moves = [
        say(
            "meaning.raising" if found.change[j] > 0 else "meaning.lowering",
            name=f.name(problem.inputs[j]),
        )
        for j in moved
    ]
    gain = say.weighted_sum(found.change)
    a, b, c, d = map(problem.row_name, (*found.turns_on, *found.turns_off))
    needs = {"up": gain + f.math(" > 0"), "down": gain + f.math(" < 0")}
    return say("meaning.reversal", change=say.listing(moves), a=a, b=b, c=c, d=d, **needs)
