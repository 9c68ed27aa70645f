"""The report on a `Comparison`: a table of the errors, the proofs, and what they show."""

from collections.abc import Iterator

from separability.analysis.comparison import Comparison
from separability.figures.comparison import VERDICTS, comparison, name_of
from separability.reports.document import Block, Figure, Paragraph, Table, Text
from separability.reports.sections.statement import caveats
from separability.reports.voice import Voice


def comparison_blocks(say: Voice, found: Comparison) -> Iterator[Block]:
    """Tabulate each model's errors, name the rows of each proof, and point out overfitting."""
    words, held = say.language, len(found.test_rows)
    key = "capacity.split" if held else "capacity.whole"
    yield say.paragraph(key, "capacity.loss", train=len(found.problem) - held, test=held)
    yield from caveats(say, found.problem)
    counts = ["parameters", "training", "held_out"][: 3 if held else 2]
    cells: list[list[Text]] = [
        [
            name_of(fit, words),
            *map(words.integer, (fit.parameters, fit.train_errors, fit.test_errors)[: len(counts)]),
            words(f"capacity.{VERDICTS[fit.separable]}"),
        ]
        for fit in found.fits
    ]
    header = [say(f"capacity.{column}") for column in ("model", *counts, "perfect")]
    yield Table(header, cells, "l" + "r" * len(counts) + "l")
    yield Figure(lambda: comparison(found, words), say("capacity.caption"))
    for fit in found.fits:
        if fit.proof:
            rows = say.rows(found.problem, fit.proof.rows)
            yield say.paragraph("capacity.proof", name=name_of(fit, words), rows=rows)
    if any(fit.separable is None for fit in found.fits):
        yield say.paragraph("capacity.undecided")
    if held:
        yield _lesson(say, found)


def _lesson(say: Voice, found: Comparison) -> Paragraph:
    """Set the held-out errors beside those of a constant guess, and point out overfitting."""
    best = min(found.fits, key=lambda fit: (fit.test_errors, fit.parameters))
    largest = max(found.fits, key=lambda fit: fit.parameters)
    commoner = 2 * found.train.positives > len(found.train)
    overfits = largest.separable and largest.test_errors > 0
    return say.paragraph(
        "capacity.overfits" if overfits else None,
        "capacity.better" if overfits and best.test_errors < largest.test_errors else None,
        "capacity.baseline",
        name=name_of(largest, say.language),
        errors=largest.test_errors,
        best=name_of(best, say.language),
        fewer=best.test_errors,
        guessed=int((found.test.fires != commoner).sum()),
    )
