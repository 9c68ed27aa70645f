"""The `separability` command. Each subcommand loads the library only when it runs."""

import io
import sys

from separability.cli.comparing import compare
from separability.cli.drawing import lab, plot
from separability.cli.explaining import explain
from separability.cli.homework import exercises, mark
from separability.cli.shell import command
from separability.cli.training import train
from separability.cli.verdicts import count, solve, verify

for subcommand in (explain, solve, verify, train, compare, plot, lab, count, exercises, mark):
    command.add_command(subcommand)


def main() -> None:
    """Run the `separability` command on the process's arguments."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a character
    # On Windows, click would expand the ~a and a*b of an expression as file names.
    command(prog_name="separability", windows_expand_args=False)
