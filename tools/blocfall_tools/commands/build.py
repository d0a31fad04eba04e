"""`blocfall build`: what the flash should hold, in a folder, or in one file with MicroPython."""

from pathlib import Path

import click

from blocfall_tools.commands import _options
from blocfall_tools.config import added, boards
from blocfall_tools.errors import say


@click.command()
@_options.board(required=True)
@click.option(
    "--out",
    required=True,
    metavar="DIR_OR_FILE",
    type=click.Path(path_type=Path),
    help="A folder to fill, where an earlier build is replaced and other files are left alone; "
    "or a file to make, whose name ends in .uf2 for a Pico or .bin for an ESP32.",
)
@_options.add("the build")
@_options.micropython
@_options.model
@click.option("--debug", is_flag=True, help="Keep every file, name and line, for a crash's report.")
def command(
    board: str,
    out: Path,
    add: tuple[Path, ...],
    micropython: Path | None,
    model: str | None,
    debug: bool,
) -> None:
    """Compile the firmware into a folder, or into one file for a blank board.

    A folder gets exactly what the board's flash should hold. A .uf2 or .bin file holds MicroPython
    too, and replaces every file on the board, saved scores included. To upgrade a board, or to put
    the game straight onto one, use `blocfall flash`.
    """
    from blocfall_tools.device import copies
    from blocfall_tools.packaging import folder, image, one_file

    board_file = boards.load(board, any_rules=True)
    own = added.check(add)
    board_file.show_warnings()
    named_as_file = out.suffix.lower() in (".uf2", ".bin")
    if micropython or model or (named_as_file and not out.is_dir()):
        boards.check_with(board_file, own, {})
        one_file.write(board_file, own, micropython, model, out, debug)
        return
    boards.check_with(board_file, own, added.read(out))
    arch = image.CHIP_ARCHES[board_file.settings.CHIP]
    files = image.build(board_file.source, arch, debug) | own
    for name, content in folder.edited(files, out).items():
        copies.keep(name, content, "the folder's")
    folder.write(files, out)
    say(f"Built {len(files)} files for {board_file.name} in {out}")
    for path in added.read(out):
        say(f"It has {added.describe(path)}")
    if named_as_file:
        say(f"{out} was a folder already; remove it to get one file of that name")
