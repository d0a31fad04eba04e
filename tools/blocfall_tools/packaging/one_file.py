"""One file for a blank board, which holds stock MicroPython and the game."""

from pathlib import Path

from blocfall_tools import files
from blocfall_tools.config import added
from blocfall_tools.config.boards import BoardFile
from blocfall_tools.errors import UserError, say, writing
from blocfall_tools.packaging import image, stock
from blocfall_tools.packaging.esp_bin import EspBin

_MPY_FORMAT = "6.3"  # MicroPython 1.24 to 1.29 use this format. An image does not state its own.


def combine(
    micropython: stock.Image,
    board: BoardFile,
    own: image.Files,
    debug: bool = False,
    source: bool = False,
) -> bytes:
    if not source and image.mpy_format() != _MPY_FORMAT:
        say(
            "This mpy-cross may not suit this MicroPython, so the sources are used; "
            "once the board runs, `blocfall flash` will make the game start faster"
        )
        source = True
    arch = None if source else micropython.arch
    return micropython.with_files(image.build(board.source, arch, debug) | own)


def write(
    board: BoardFile,
    own: image.Files,
    given: Path | None,
    model: str | None,
    out: Path,
    debug: bool = False,
) -> None:
    chip, model = board.settings.CHIP, model or board.model
    suffix = ".uf2" if chip == "rp2" else ".bin"
    if out.suffix.lower() != suffix:
        raise UserError(f"{board.name} takes a {suffix} file; give --out a name that ends so")
    if out.is_dir():
        raise UserError(f"{out} is a folder; remove it, or choose another --out")
    if model and chip != "rp2":
        raise UserError(f"--model is for Picos, and {board.name} is not one; leave it out")

    if given:
        micropython = stock.load(given)
        _check(micropython, given, board, model)
        if out.exists() and out.samefile(given):
            raise UserError(f"that would overwrite {given}; choose another --out")
    else:
        micropython = stock.fetch(stock.RELEASES[model or image.STANDARD_BOARDS[chip]])
    content = combine(micropython, board, own, debug)
    with writing(out):
        files.write(out, content, parents=True)

    say(f"Built {out}: MicroPython and the game, for {board.name} ({micropython.processor})")
    for path in own:
        say(f"It has {added.describe(path)}")
    if isinstance(micropython, EspBin):
        say(f"Write it with: esptool --chip {chip} write-flash {micropython.address:#x} {out}")
    else:
        say("Hold BOOTSEL while you plug in the Pico, and copy the file to its drive.")
        if not given and not model:
            say("A Pico 2 ignores this file: build one for it with --model pico2.")
    say(
        "It replaces every file on the board, saved scores and settings included. "
        "To upgrade a board, use `blocfall flash`."
    )


def _check(micropython: stock.Image, path: Path, board: BoardFile, model: str | None) -> None:
    if micropython.chip != board.settings.CHIP:
        wanted = f"{board.name} has an {board.settings.CHIP} chip"
    elif model and micropython.processor != stock.RELEASES[model].processor:
        wanted = f"{model} has an {stock.RELEASES[model].processor}"
    else:
        return
    raise UserError(
        f"{path} is for an {micropython.processor}, but {wanted}; "
        "give --micropython the file for your board, or leave it out to download that"
    )
