"""`blocfall board`: start a board file of your own, and check it."""

import os
from pathlib import Path

import click

from blocfall_tools import files
from blocfall_tools.config import boards
from blocfall_tools.errors import UserError, say, writing


@click.group()
def command() -> None:
    """Make or check a board file of your own."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path), default="my_board.py")
@click.option(
    "--from",
    "model",
    default="pico",
    show_default=True,
    metavar="NAME",
    help=f"The board to start from: {', '.join(boards.names())}.",
)
def new(file: Path, model: str) -> None:
    """Write a board file to edit.

    FILE is my_board.py unless you name another. An existing file is never overwritten.
    """
    if str(file) in boards.names():
        raise UserError(f"{file} is a board, not a file to write; give --from {file}")
    if file.suffix != ".py":
        raise UserError(f"'{file}' is not a board file's name; give one that ends in .py")
    source = boards.load(model).source
    if os.path.lexists(file):
        raise UserError(f"'{file}' is already there; edit it, or give another name")
    with writing(file):
        files.write(file, source.encode(), new=True)
    say(f"Wrote {file}, a copy of {model}. Edit it, then run:")
    argument = f'"{file}"' if " " in str(file) else file
    for step in ("board check", "wiring --board", "flash --board"):
        say(f"  blocfall {step} {argument}")


@command.command()
@click.argument("file")
def check(file: str) -> None:
    """Check a board file's settings and pins."""
    board = boards.load(file)
    board.show_warnings()
    say(f"{file} is usable: chip {board.settings.CHIP}, display {board.settings.DISPLAY}.")
