"""Puts MicroPython and the game on a board that has no MicroPython to talk to."""

from dataclasses import dataclass, field
from pathlib import Path

import click

from blocfall import __version__
from blocfall_tools.config import boards
from blocfall_tools.config.boards import BoardFile
from blocfall_tools.device import bootsel, esp_loader
from blocfall_tools.errors import UserError, say
from blocfall_tools.packaging import image, one_file, stock
from blocfall_tools.packaging.esp_bin import EspBin

_LOSS = "This replaces the program and every file on it, saved scores and settings included."


@dataclass(frozen=True)
class Request:
    """What the user asked of `flash`."""

    board: BoardFile | None
    micropython: Path | None
    model: str | None
    yes: bool
    add: image.Files = field(default_factory=dict)
    remove: tuple[str, ...] = ()
    debug: bool = False
    source: bool = False

    def warn_of_heap(self, chip: str) -> None:
        if chip == "esp32" and (self.debug or self.source):
            say(
                "Warning: an ESP32 may run out of memory with this build. For a crash's lines, "
                "set the environment variable BLOCFALL_LINE_NUMBERS=1 and use plain flash",
                err=True,
            )

    def confirm(self, question: str) -> None:
        try:
            agreed = self.yes or click.confirm(question)
        except click.Abort:  # Click raises this for Ctrl-C, and when there is no input.
            say()
            agreed = False
        if not agreed:
            raise UserError("nothing was changed; to go ahead, answer y, or add --yes")


def flash_pico(drive: bootsel.Drive, request: Request) -> None:
    say(f"Found an {drive.processor} in BOOTSEL mode, at {drive.folder}")
    micropython, board = _choose(drive.processor, request)
    content = one_file.combine(micropython, board, request.add, request.debug, request.source)
    request.confirm(f"{_LOSS} Install MicroPython and Blocfall?")
    bootsel.copy(content, drive)
    say(f"Blocfall {__version__} is starting. If it does not show, run `blocfall doctor`.")


def flash_esp32(port: str, chip: esp_loader.Chip, request: Request) -> None:
    say(f"Found an {chip.processor} on {port}, but no MicroPython that answers")
    micropython, board = _choose(chip.processor, request)
    assert isinstance(micropython, EspBin)
    if chip.flash_bytes and chip.flash_bytes < micropython.flash_bytes:
        raise UserError(
            f"this MicroPython needs {micropython.flash_bytes >> 20} MB of flash, and the board "
            f"has {chip.flash_bytes >> 20}; give --micropython one that is made for your board"
        )
    content = one_file.combine(micropython, board, request.add, request.debug, request.source)
    request.confirm(f"{_LOSS} Install MicroPython and Blocfall?")
    esp_loader.write(port, micropython.address, content)
    say(
        f"Blocfall {__version__} is starting. "
        "If it does not show, press the board's reset button, then run `blocfall doctor`."
    )


def _choose(processor: str, request: Request) -> tuple[stock.Image, BoardFile]:
    models = [model for model, release in stock.RELEASES.items() if release.processor == processor]
    if not models:
        raise UserError(
            f"Blocfall does not run on an {processor}; "
            "use a Pico, an ESP32, an ESP32-S3 or an ESP32-C3"
        )
    if request.remove:
        raise UserError("MicroPython is not running, so nothing can be removed; leave out --remove")
    model = request.model or (request.board.model if request.board else None)
    if model not in (None, *models):
        fix = "leave out --model" if request.model else "give --board pico, which suits any Pico"
        raise UserError(f"a {model} has no {processor}; {fix}")

    chip = "rp2" if processor.startswith("RP") else models[0]
    board = request.board or boards.load(image.STANDARD_BOARDS[chip])
    image.check_board(board, chip)
    request.warn_of_heap(chip)
    boards.check_with(board, request.add, {})
    if not request.micropython:
        return stock.fetch(stock.RELEASES[model or models[0]]), board
    micropython = stock.load(request.micropython)
    if micropython.processor != processor:
        raise UserError(
            f"{request.micropython} is for an {micropython.processor}, but this board has an "
            f"{processor}; give --micropython the file for it, or leave that out to download one"
        )
    return micropython, board
