"""What every subcommand shares: output, progress, and errors as exit statuses."""

import re
import warnings
from pathlib import Path
from typing import Any

import click

from separability import __version__
from separability.support.errors import SeparabilityError, Undecided
from separability.support.printing import printable
from separability.support.progress import show_progress
lazy from separability.reports.report import Report

# Exit statuses.
REJECTED = 1
BAD_INPUT = 2
UNDECIDED = 3


def out(text: object, err: bool = False) -> None:
    """Queue text for printing, which waits until the progress bar is gone."""
    click.get_current_context().meta.setdefault("output", []).append((str(text).rstrip("\n"), err))


def note(text: str) -> None:
    """Queue a message for standard error, with its unprintable characters escaped."""
    out(printable(text), err=True)


def complain(error: BaseException, about: str = "") -> int:
    """Report an error, and return the exit status that it calls for."""
    undecided = isinstance(error, Undecided)
    note(f"{'' if undecided else 'error: '}{about}{error}")
    return UNDECIDED if undecided else BAD_INPUT


class _Group(click.Group):
    """The top command, which shows progress, prints the queued output and sets the exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        """List the subcommands in the order in which they were added, not alphabetically."""
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Keep what was typed, so that an error can show the command to run."""
        ctx.meta["arguments"] = list(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        try:
            with show_progress(), warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
                status = super().invoke(ctx)
        except SeparabilityError as error:
            status = complain(error)
        except KeyboardInterrupt:
            status = complain(Undecided("undecided: interrupted"))
        except MemoryError:
            status = complain(SeparabilityError("there is not enough memory for this input"))
        for text, err in ctx.meta.get("output", ()):
            click.echo(text, err=err)
        ctx.exit(status or 0)


class WithLists(click.Command):
    """Lets `--weights` and the like take several numbers, negative ones too."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Join the numbers after such an option into one argument, before click parses them."""
        merged: list[str] = []
        for arg in args:
            listing = len(merged) > 1 and merged[-2] in (
                "--weights",
                "--order",
                "--inputs",
                "--targets",
                "--degrees",
                "--hidden",
            )
            if listing and re.fullmatch(r"[-+−–]?[.,]?\d[-+−\d.,/eE]*", arg):
                merged[-1] += f" {arg}"
            else:
                merged.append(arg)
        return super().parse_args(ctx, merged)


_SETTINGS: dict[str, Any] = {"help_option_names": ["-h", "--help"], "max_content_width": 96}


@click.group(cls=_Group, context_settings=_SETTINGS)
@click.version_option(__version__, message="separability %(version)s")
def command() -> None:
    """Can one neuron compute this? An exact answer, with a proof either way.

    \b
    A PROBLEM is one of:
      a name         xor, and, or, nand, nor, xnor, implies, not, parity-N, majority-N,
                     handout-plane, handout-curved, handout-delta
      a shape        moons, circles, spirals, blobs, checkerboard; moons-200 for 200 points
      a table        0110: the outputs from row 00 up, with x for a don't-care
      an expression  "a and not b", "A'B + C", "f(a,b,c) = Σm(1,3,5)", 0xe8
      a voting body  "[3; 2, 1, 1]"
      a file         CSV, TSV, xlsx, ARFF, libsvm, FANN, npz, PLA, .truth, Logisim or Digital;
                     - is standard input

    \b
    Start with:  separability explain xor
    Exit status: 0 answered, 1 rejected by verify, 2 bad input, 3 undecided
    """


def deliver(report: Report, output: Path | None) -> None:
    """Save a report to the output file, or print it if there is none."""
    if output is None:
        out(report)
        return
    report.save(output)
    note(f"Wrote {output}.")
