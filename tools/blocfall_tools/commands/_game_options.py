"""Options that `play` and `record` share."""

import click

from blocfall.core import MODES, RULE_SETS
from blocfall_tools import boards

rules = click.option("--rules", metavar="NAME", help=f"The rule set: {', '.join(RULE_SETS)}.")
mode = click.option("--mode", metavar="NAME", help=f"The mode: {', '.join(MODES)}.")
board = click.option(
    "--board",
    default="pico",
    show_default=True,
    metavar="NAME",
    help=f"The virtual board: {', '.join(boards.names())}, or your own board file.",
)
