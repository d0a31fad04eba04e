"""`blocfall build`: what the flash should hold, in a folder, or in one file with MicroPython."""

from pathlib import Path

import click

from blocfall_tools import boards
from blocfall_tools.commands import _options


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
@_options.micropython
@_options.model
def command(board: str, out: Path, micropython: Path | None, model: str | None) -> None:
    """Compile the firmware into a folder, or into one file for a blank board.

    A folder gets exactly what the board's flash should hold. A .uf2 or .bin file holds MicroPython
    too, and replaces every file on the board, saved scores included. To upgrade a board, or to put
    the game straight onto one, use `blocfall flash`.
    """
    from blocfall_tools.device import folder, image, one_file

    board_file = boards.load(board)
    board_file.show_warnings()
    named_as_file = out.suffix.lower() in (".uf2", ".bin")
    if micropython or model or (named_as_file and not out.is_dir()):
        one_file.write(board_file, micropython, model, out)
        return
    files = image.build(board_file.source, image.CHIP_ARCHES[board_file.settings.CHIP])
    folder.write(files, out)
    click.echo(f"Built {len(files)} files for {board_file.name} in {out}")
    if named_as_file:
        click.echo(f"{out} was a folder already; remove it to get one file of that name")
