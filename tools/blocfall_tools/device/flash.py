"""Decides what a connected board needs, and brings it up to date."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

import click

from blocfall import __version__
from blocfall_tools import boards
from blocfall_tools.boards import BoardFile
from blocfall_tools.device import copies, image, link, transfer
from blocfall_tools.device.identity import Identity
from blocfall_tools.device.image import BOARD, LIBRARY, MAIN, MAIN_MARK, Files
from blocfall_tools.errors import UserError

STANDARD_BOARDS = {"rp2": "pico", "esp32": "esp32", "esp32s3": "esp32s3", "esp32c3": "esp32c3"}
_HIDERS = ("blocfall", "blocfall.py", "blocfall.mpy")  # the root is searched before lib


def flash(port: str, asked: BoardFile | None) -> None:
    found = transfer.survey(port, read=[MAIN, BOARD], list_under=[LIBRARY, *_HIDERS])
    click.echo(f"Found {found.identity}, on {port}")
    with link.restart_if_refused(port):
        files = _prepare(found, asked)

    changed = {
        path: content
        for path, content in files.items()
        if found.hashes.get(path) != transfer.fingerprint(content)
    }
    stale = [path for path in found.hashes if path not in files and image.is_ours(path)]
    transfer.install(port, changed, stale)
    click.echo(
        f"{len(changed)} copied and checked, {len(files) - len(changed)} up to date, "
        f"{len(stale)} removed"
    )
    click.echo(f"Blocfall {__version__} is starting. If it does not show, run `blocfall doctor`.")


def _prepare(found: transfer.Survey, asked: BoardFile | None) -> Files:
    """What the flash should hold, once copies are kept of the files that it would replace."""
    board_file = _choose_board(asked, found.contents, found.identity.chip)
    files = image.build(board_file.source, _arch(found.identity))
    _refuse_hiders(found.hashes, files)
    # Even a main.py that began as ours may have been edited.
    if found.contents.get(MAIN, files[MAIN]) != files[MAIN]:
        copies.keep(MAIN, found.contents[MAIN])
    return files


def _refuse_hiders(on_board: Iterable[str], files: Files) -> None:
    """Files that are not ours to remove, but that would be imported in place of the game's."""
    modules = {path.rpartition(".")[0] for path in files if path.endswith((".py", ".mpy"))}
    for path in on_board:
        if (top := path.split("/")[0]) in _HIDERS:
            raise UserError(
                f"{top} at the top of the board's flash would hide {LIBRARY}; "
                f"remove it with `mpremote rm -r :{top}`"
            )
        hiding = modules.intersection(map(str, PurePosixPath(path).parents))
        if hiding and not image.is_ours(path):
            raise UserError(
                f"the folder of {path} would hide the module {hiding.pop()}; "
                f"remove that file with `mpremote rm :{path}`"
            )


def _choose_board(asked: BoardFile | None, on_board: Files, chip: str) -> BoardFile:
    """The file that was asked for; or else the one that is on the board; or the standard one."""
    stock = boards.load(STANDARD_BOARDS[chip])
    ready = {
        file.source.encode(): file
        for file in map(boards.load, boards.names())
        if chip == file.settings.CHIP
    }
    chosen = asked or ready.get(on_board.get(BOARD, b""), stock)
    if on_board.get(BOARD) not in (None, *ready, chosen.source.encode()):
        copy = copies.keep(BOARD, on_board[BOARD])
        if not asked and _has_our_settings(on_board):
            try:
                chosen = boards.load(str(copy))
            except UserError as error:
                raise UserError(
                    f"{error.message}; then flash with --board {copy}, "
                    f"or with --board {stock.name} for the standard wiring"
                ) from error
            click.echo(f"Its settings stay; --board {stock.name} would restore the standard ones")

    if chip != chosen.settings.CHIP:
        raise UserError(
            f"{chosen.path.name} is for an {chosen.settings.CHIP} chip, but this board has an "
            f"{chip}; flash with --board {stock.name}, or with a file made from that one"
        )
    chosen.show_warnings()
    return chosen


def _has_our_settings(on_board: Files) -> bool:
    """Other projects have a board.py too."""
    sets_chip = re.search(rb"\bCHIP\s*=", on_board[BOARD])
    return bool(sets_chip) or on_board.get(MAIN, b"").startswith(MAIN_MARK)


def _arch(board: Identity) -> str | None:
    if board.arch and board.mpy_format == image.mpy_format():
        return board.arch
    click.echo(
        f"This mpy-cross cannot compile for the board (.mpy format {board.mpy_format}), "
        "so the sources are copied; the game will take longer to start"
    )
    return None
