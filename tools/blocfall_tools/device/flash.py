"""Decides what a connected board needs, and brings it up to date."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from blocfall import __version__
from blocfall_tools.config import added, boards
from blocfall_tools.config.boards import BoardFile
from blocfall_tools.device import (
    blank,
    bootsel,
    copies,
    esp_loader,
    link,
    own_files,
    ports,
    scores,
    transfer,
)
from blocfall_tools.errors import UserError, say
from blocfall_tools.packaging import image
from blocfall_tools.packaging.identity import Identity
from blocfall_tools.packaging.image import BOARD, LIBRARY, MAIN, MAIN_MARK, PUBLIC_DRIVER, Files

_BOOT = "boot.py"
_HIDERS = ("blocfall", "blocfall.py", "blocfall.mpy")  # The root is searched before lib.


def flash(asked_port: str | None, request: blank.Request) -> None:
    target = ports.choose_port_or_drive(asked_port)
    if isinstance(target, bootsel.Drive):
        blank.flash_pico(target, request)
        return
    try:
        folders = [LIBRARY, added.FOLDER, scores.FOLDER, *_HIDERS]
        read = [MAIN, BOARD, _BOOT, PUBLIC_DRIVER]
        found = transfer.survey(target, read=read, list_under=folders)
    except ports.NoAnswer as silence:
        if not asked_port and (drive := bootsel.find()):  # The port was some other device's.
            blank.flash_pico(drive, request)
        else:
            blank.flash_esp32(target, _blank_esp32(target, silence), request)
    else:
        _update(target, found, request)


def _blank_esp32(port: str, silence: ports.NoAnswer) -> esp_loader.Chip:
    if ports.is_pico(port):
        raise silence
    if not esp_loader.is_installed():
        raise UserError(
            f"{silence.message}. On an ESP32 that takes esptool: install Blocfall with its "
            "esp32 extra, as in `pip install '.[esp32]'`"
        )
    say(f"MicroPython does not answer on {port}; looking for a blank ESP32")
    if chip := esp_loader.detect(port):
        return chip
    raise silence


def _update(port: str, found: transfer.Survey, request: blank.Request) -> None:
    say(f"Found {found.identity}, on {port}")
    if request.micropython or request.model:
        say("Its MicroPython stays: --micropython and --model are for a blank board")
    with link.restart_if_refused(port):
        board_file = _choose_board(request.board, found.contents, found.identity.chip)
        gone = own_files.to_remove(port, found.hashes, board_file, request.add, request.remove)
        own_files.keep_copies(port, found.hashes, request.add, gone)
        saves, merged = scores.converted(port, list(found.hashes))
        files = _prepare(port, found, board_file, request) | request.add | saves
        stale = [path for path in found.hashes if path not in files and image.is_ours(path)]
        stale += gone + merged
        if found.identity.boot_loops and _BOOT in found.contents:
            say(f"The board's {_BOOT} does not finish, so the game could never start")
            copies.keep(_BOOT, found.contents[_BOOT])
            request.confirm(f"Remove {_BOOT} from the board?")
            stale.append(_BOOT)

    changed = {
        path: content
        for path, content in files.items()
        if found.hashes.get(path) != transfer.fingerprint(content)
    }
    transfer.install(port, changed, stale)
    say(
        f"{len(changed)} copied and checked, {len(files) - len(changed)} up to date, "
        f"{len(stale)} removed"
    )
    for path in added.among({*found.hashes, *files}):
        say(f"{'Removed' if path in gone else 'It has'} {added.describe(path)}")
    say(f"Its board file is {board_file.name}, with DISPLAY = {board_file.settings.DISPLAY}")
    say(f"Blocfall {__version__} is starting. If it does not show, run `blocfall doctor`.")


def _prepare(
    port: str, found: transfer.Survey, board_file: BoardFile, request: blank.Request
) -> Files:
    """What the flash should hold, once copies are kept of the files that it would replace."""
    request.warn_of_heap(found.identity.chip)
    arch = None if request.source else _arch(found.identity)
    files = image.build(board_file.source, arch, request.debug)
    _refuse_hiders(found.hashes, files)
    if image.is_foreign_driver(found.contents.get(PUBLIC_DRIVER)):
        files.pop(PUBLIC_DRIVER, None)
    # Even a main.py that began as ours may have been edited.
    if found.contents.get(MAIN, files[MAIN]) != files[MAIN]:
        copies.keep(MAIN, found.contents[MAIN])
    if edited := _edited(found.hashes):
        copies.keep_sources(transfer.survey(port, read=edited).contents)
    return files


def _edited(on_board: dict[str, str]) -> list[str]:
    """The game's sources and assets there that differ from ours, as an older version's do too."""
    ours = {
        f"{LIBRARY}/{name}": transfer.fingerprint(text) for name, text in image.sources().items()
    }
    return [
        path
        for path, digest in on_board.items()
        if image.is_ours(path) and digest != ours.get(path)
        if not path.endswith((".mpy", ".pyc", image.CHECKED_BOARD))
    ]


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
    standard = boards.load(image.STANDARD_BOARDS[chip])
    ready = {
        file.source.encode(): file
        for file in map(boards.load, boards.names())
        if chip == file.settings.CHIP
    }
    chosen = asked or ready.get(on_board.get(BOARD, b""), standard)
    if on_board.get(BOARD) not in (None, *ready, chosen.source.encode()):
        copy = copies.keep(BOARD, on_board[BOARD])
        if not asked and _has_our_settings(on_board):
            try:
                chosen = boards.load(str(copy), any_rules=True)
            except UserError as error:
                raise UserError(
                    f"{error.message}; then flash with --board {copy}, "
                    f"or with --board {standard.name} for the standard wiring"
                ) from error
            say(f"Its settings stay; --board {standard.name} would restore the standard ones")

    image.check_board(chosen, chip)
    return chosen


def _has_our_settings(on_board: Files) -> bool:
    """Other projects have a board.py too."""
    sets_chip = re.search(rb"\bCHIP\s*=", on_board[BOARD])
    return bool(sets_chip) or on_board.get(MAIN, b"").startswith(MAIN_MARK)


def _arch(board: Identity) -> str | None:
    if board.arch and board.mpy_format == image.mpy_format():
        return board.arch
    say(
        f"This mpy-cross cannot compile for the board (.mpy format {board.mpy_format}), "
        "so the sources are copied; the game will take longer to start"
    )
    return None
