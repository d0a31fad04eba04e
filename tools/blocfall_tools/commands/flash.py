"""`blocfall flash`: the game, onto a connected board."""

from pathlib import Path

import click

from blocfall_tools.commands import _options
from blocfall_tools.config import added, boards
from blocfall_tools.errors import UserError


@click.command()
@_options.board(
    note="By default the one already on the board, or else the standard one for its chip."
)
@_options.add("the board's menu")
@_options.remove("the board's menu")
@click.option(
    "--list", "only_list", is_flag=True, help="List your own that it has, and flash nothing."
)
@_options.port
@_options.micropython
@_options.model
@click.option("--debug", is_flag=True, help="Keep every file, name and line, for a crash's report.")
@click.option("--source", is_flag=True, help="Send the sources, to read and edit on the board.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask, even before erasing a whole board.")
def command(
    board: str | None,
    add: tuple[Path, ...],
    remove: tuple[str, ...],
    only_list: bool,
    port: str | None,
    micropython: Path | None,
    model: str | None,
    debug: bool,
    source: bool,
    yes: bool,
) -> None:
    """Put the game on a connected board, and start it.

    If the board has MicroPython 1.24 or later, only what has changed is copied. Scores, settings
    and what you have added are kept. A main.py or board.py of your own, and any source that you
    have edited on the board, is first saved on this computer.

    A Pico in BOOTSEL mode, or an ESP32 with no MicroPython, gets MicroPython too. That replaces
    all that is on the board, so you are asked first.
    """
    from blocfall_tools.device import blank, flash, own_files, ports

    if only_list:
        if board or add or remove or micropython or model or debug or source:
            raise UserError("--list changes nothing; give it alone, or with --port")
        own_files.show(ports.choose(port))
        return
    if debug and source:
        raise UserError("the sources have every name and line already; give --source or --debug")
    asked = None if board is None else boards.load(board, any_rules=True)
    own = added.check(add)
    flash.flash(port, blank.Request(asked, micropython, model, yes, own, remove, debug, source))
