"""The option `--no-bias`, which several subcommands share."""

import click

no_bias_option = click.option(
    "--no-bias", is_flag=True, help="The threshold is 0: the boundary goes through the origin."
)
