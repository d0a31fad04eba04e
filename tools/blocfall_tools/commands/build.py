"""`blocfall build`: what the flash should hold, in a folder."""

from pathlib import Path

import click

from blocfall_tools import boards
from blocfall_tools.commands import _options


@click.command()
@_options.board(required=True)
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="The folder to fill. An earlier build there is replaced; other files are left alone.",
)
def command(board: str, out: Path) -> None:
    """Compile the firmware into a folder.

    The folder gets exactly what the board's flash should hold. To put the game straight onto a
    board, use `blocfall flash`.
    """
    from blocfall_tools.device import folder, image

    board_file = boards.load(board)
    board_file.show_warnings()
    files = image.build(board_file.source, image.CHIP_ARCHES[board_file.settings.CHIP])
    folder.write(files, out)
    click.echo(f"Built {len(files)} files for {board_file.name} in {out}")
