"""`blocfall scores`: a connected board's high scores."""

import os
from pathlib import Path

import click

from blocfall_tools.commands import _options
from blocfall_tools.errors import UserError, say

_FILE = click.Path(path_type=Path)


@click.command()
@click.option("--backup", metavar="FILE", type=_FILE, help="Save the scores in a new file.")
@click.option(
    "--restore",
    metavar="FILE",
    type=_FILE,
    help="Replace the board's scores with a backup's, after saving them on this computer.",
)
@_options.port
def command(backup: Path | None, restore: Path | None, port: str | None) -> None:
    """Show, back up or restore a board's high scores.

    This ends any game in play on the board.
    """
    from blocfall_tools.device import ports, score_file, scores

    if backup and restore:
        raise UserError("give --backup or --restore, not both")
    if backup and os.path.lexists(backup):  # it may hold scores that the board has lost
        raise UserError(f"'{backup}' is already there; give another name")
    if restore:
        tables = score_file.load_backup(restore)
        scores.restore(ports.choose(port), tables)
    else:
        tables = scores.fetch(ports.choose(port))
    say(score_file.text(tables) or "The board has no scores.")
    if backup:
        score_file.save_backup(backup, tables)
        say(f"\nSaved in {backup}")
