"""`blocfall flash`: the game, onto a connected board."""

import click

from blocfall_tools import boards
from blocfall_tools.commands import _options


@click.command()
@_options.board(
    note="By default the one already on the board, or else the standard one for its chip."
)
@_options.port
def command(board: str | None, port: str | None) -> None:
    """Put the game on a connected board, and start it.

    The board needs MicroPython 1.24 or later. Only what has changed is copied, and scores and
    settings are kept. A main.py or board.py of your own is first saved on this computer.
    """
    from blocfall_tools.device import flash, ports

    asked = None if board is None else boards.load(board)
    flash.flash(ports.choose(port), asked)
