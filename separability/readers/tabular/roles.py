"""What each column is for. docs/formats.md states these rules, in this order."""

from dataclasses import dataclass

from separability.readers.naming import find_columns
from separability.readers.reading import Options
from separability.readers.tabular import identifiers, label, outputs
from separability.readers.tabular.columns import Candidates, Column
from separability.readers.tabular.counts import find_response
from separability.support.errors import InputError

# The first of these rules that finds any columns has found the outputs, or the label.
_RULES = (
    outputs.declared_by_format,
    outputs.of_truth_table,
    outputs.named_as_outputs,
    label.asked_for,
    label.named,
    label.called_y,
    label.by_position,
)


@dataclass(frozen=True)
class Roles:
    """The columns, sorted by what they are for.

    A lone output is the label. `identifiers` are left out without being asked.
    """

    inputs: list[Column]
    outputs: list[Column]
    identifiers: list[Column]
    trials: Column | None = None


def assign(columns: list[Column], options: Options) -> Roles:
    """Decide which columns are inputs, which are outputs or the label, and which identifiers."""
    names = [column.name for column in columns]
    labels = [] if options.label is None else [options.label]
    chosen, ignored, asked = (
        [columns[j] for j in find_columns(wanted, names)]
        for wanted in (options.columns, options.ignore, labels)
    )
    trials = None if options.trials is None else columns[find_columns([options.trials], names)[0]]
    if trials:
        if trials in (*chosen, *asked):
            raise InputError(f"column {trials} holds the trials, so it is no input and no label")
        ignored.append(trials)
    if options.has_counts and not asked:
        asked = [find_response(_without(columns, ignored + chosen), trials)]
    if asked and asked[0] in chosen:
        raise InputError(f"column {asked[0]} is the label, so it cannot be an input")
    kept = _without(columns, _without(ignored, asked))
    names_of_rows = identifiers.among(kept, spared=chosen + asked)
    kept = _without(kept, names_of_rows)
    if len(kept) < 2 or not _without(kept, chosen):
        raise InputError(
            "it needs a column of inputs and a column of labels, "
            "separated by commas, semicolons, tabs or spaces"
        )
    candidates = Candidates(kept, set(chosen), asked[0] if asked else None)
    rules = (label.asked_for,) if options.has_counts else _RULES
    found = next(filter(None, (rule(candidates) for rule in rules)))
    inputs = [c for c in _without(kept, found) if c in candidates.chosen or not chosen]
    if not inputs:
        raise InputError("no column is left for the inputs; name them with --columns")
    if not chosen:
        identifiers.refuse_doubtful(inputs, found[0])
    if not chosen and len(found) == 1 and not options.has_counts:
        label.refuse_label_leak(found[0], inputs)
    return Roles(inputs, asked or found, [] if chosen else names_of_rows, trials)


def _without(columns: list[Column], others: list[Column]) -> list[Column]:
    unwanted = set(others)
    return [column for column in columns if column not in unwanted]
