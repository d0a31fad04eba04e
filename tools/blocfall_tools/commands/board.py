"""`blocfall board`: list the ready boards, start a board file of your own, and check it."""

import os
from pathlib import Path

import click

from blocfall_tools import files
from blocfall_tools.config import boards
from blocfall_tools.errors import UserError, say, writing


@click.group()
def command() -> None:
    """List the ready boards, or make or check a board file of your own."""


@command.command(name="list")
def list_boards() -> None:
    """List the names that --board takes."""
    width = max(map(len, boards.names())) + 2
    for name in boards.names():
        about = boards.load(name).about
        say(f"{name:{width}}{about[0].upper()}{about[1:]}")
    say(f"\n{', '.join(boards.OTHER_PICOS)} are wired as pico is.")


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
    if str(file) in (*boards.names(), *boards.OTHER_PICOS):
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
    """Check a board file's settings and pins, and list every mistake."""
    board = boards.load(file)
    board.show_warnings()
    say(f"{file} is usable: chip {board.settings.CHIP}, display {board.settings.DISPLAY}.")
    if module := boards.own_controls(board.settings):
        say(f"Its controls are a module of your own: flash it with --add {module}.py.")
