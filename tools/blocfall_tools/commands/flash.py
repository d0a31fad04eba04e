"""`blocfall flash`: the game, onto a connected board."""

from pathlib import Path

import click

from blocfall_tools import boards
from blocfall_tools.commands import _options


@click.command()
@_options.board(
    note="By default the one already on the board, or else the standard one for its chip."
)
@_options.port
@_options.micropython
@_options.model
@click.option("--yes", "-y", is_flag=True, help="Do not ask before overwriting.")
def command(
    board: str | None, port: str | None, micropython: Path | None, model: str | None, yes: bool
) -> None:
    """Put the game on a connected board, and start it.

    If the board has MicroPython 1.24 or later, only what has changed is copied, and scores and
    settings are kept. A main.py or board.py of your own is first saved on this computer.

    A Pico in BOOTSEL mode, or an ESP32 with no MicroPython, gets MicroPython too. That replaces
    all that is on the board, so you are asked first.
    """
    from blocfall_tools.device import blank, flash

    asked = None if board is None else boards.load(board)
    flash.flash(port, blank.Request(asked, micropython, model, yes))
