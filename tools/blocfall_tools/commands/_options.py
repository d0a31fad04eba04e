"""Options that several subcommands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from blocfall.core import MODES, RULE_SETS
from blocfall_tools.config import boards

_Command = TypeVar("_Command", bound=Callable[..., None])


def board(
    what: str = "The board", note: str = "", **settings: Any
) -> Callable[[_Command], _Command]:
    text = f"{what}: {', '.join(boards.names())}, or your own board file. {note}"
    return click.option("--board", metavar="NAME_OR_FILE", help=text.strip(), **settings)


def add(place: str, *, controls: bool = True) -> Callable[[_Command], _Command]:
    module = "; or install your controls module, a .py file" * controls
    text = f"Put your own rule set or drill, a .toml file, in {place}{module}. It may be repeated."
    file = click.Path(path_type=Path)
    return click.option("--add", metavar="FILE", multiple=True, type=file, help=text)


def remove(place: str) -> Callable[[_Command], _Command]:
    text = f"Take one of your own out of {place}. Its scores are kept."
    return click.option("--remove", metavar="NAME", multiple=True, help=text)


virtual_board = board("The virtual board", default="pico", show_default=True)
RULES_HELP = f"{', '.join(RULE_SETS)}, one that you have added, or your own .toml file."
rules = click.option("--rules", metavar="NAME_OR_FILE", help=f"The rule set: {RULES_HELP}")
mode = click.option("--mode", metavar="NAME", help=f"The mode: {', '.join(MODES)}.")
port = click.option(
    "--port",
    metavar="PORT",
    help="The board's serial port, such as /dev/ttyACM0 or COM3, if several are connected.",
)
micropython = click.option(
    "--micropython",
    metavar="IMAGE",
    type=click.Path(path_type=Path),
    help="For a blank board: MicroPython's .uf2 or .bin file. By default one is downloaded.",
)
model = click.option(
    "--model",
    type=click.Choice(["pico", "pico-w", "pico2", "pico2-w"]),
    help="For a blank board: the kind of Pico to download MicroPython for.",
)
