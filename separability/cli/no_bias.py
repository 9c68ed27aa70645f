"""The option `--no-bias`, which `solve`, `explain` and `verify` share."""

import click

no_bias_option = click.option(
    "--no-bias", is_flag=True, help="The threshold is 0: the boundary goes through the origin."
)
