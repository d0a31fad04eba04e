"""Options that several subcommands share."""

import click

port = click.option(
    "--port",
    metavar="PORT",
    help="The board's serial port, such as /dev/ttyACM0 or COM3, if several are connected.",
)
