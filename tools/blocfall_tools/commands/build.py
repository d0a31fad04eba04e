"""`blocfall build`: what the flash should hold, in a folder."""

from pathlib import Path

import click


@click.command()
@click.option(
    "--board",
    required=True,
    metavar="NAME_OR_FILE",
    help="pico, esp32, esp32s3, esp32c3, or your own board file.",
)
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
    from blocfall_tools import boards
    from blocfall_tools.device import folder, image

    board_file = boards.load(board)
    for warning in board_file.warnings:
        click.echo(f"Warning: {warning}", err=True)
    files = image.build(board_file.source, image.CHIP_ARCHES[board_file.settings.CHIP])
    folder.write(files, out)
    click.echo(f"Built {len(files)} files for {board_file.name} in {out}")
