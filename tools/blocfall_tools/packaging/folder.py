"""Writes a build into a folder on this computer, touching nothing there that is not a build's."""

from pathlib import Path

from blocfall_tools.errors import UserError
from blocfall_tools.files import write_all
from blocfall_tools.packaging.image import (
    BOARD,
    CHECKED_BOARD,
    LIBRARY,
    MAIN,
    MAIN_MARK,
    PUBLIC_DRIVER,
    Files,
    is_foreign_driver,
)


def write(files: Files, folder: Path) -> None:
    try:
        if folder.is_file():
            raise UserError(f"{folder} is a file; give --out a folder")
        if obstacle := _obstacle(files, folder):
            raise UserError(
                f"{obstacle} is not from an earlier build; move it, or choose another --out"
            )
        contents = {folder / name: content for name, content in files.items()}
        driver = folder / PUBLIC_DRIVER
        if driver.exists() and is_foreign_driver(driver.read_bytes()):
            del contents[driver]
        write_all(contents)
        _remove_earlier_build(folder / LIBRARY, keep=set(contents))
    except OSError as error:
        raise UserError(
            f"cannot write {error.filename or folder}: {error.strerror}; choose another --out"
        ) from error


def edited(files: Files, folder: Path) -> Files:
    """The `board.py` and `main.py` of an earlier build, if they have been changed since."""
    found = {
        name: (folder / name).read_bytes()
        for name in (BOARD, MAIN, f"{LIBRARY}/{CHECKED_BOARD}")
        if (folder / name).is_file()
    }
    if not found.get(MAIN, b"").startswith(MAIN_MARK):
        return {}
    as_built = found.pop(f"{LIBRARY}/{CHECKED_BOARD}", b"").partition(b"\n")[2]
    return {name: text for name, text in found.items() if text not in (files[name], as_built)}


def _obstacle(files: Files, folder: Path) -> Path | None:
    """A file of somebody else's that the build would overwrite, or that would hide a .mpy."""
    main, board = folder / MAIN, folder / BOARD
    if main.exists() and not main.read_bytes().startswith(MAIN_MARK):
        return main
    if board.exists() and not main.exists() and board.read_bytes() != files[BOARD]:
        return board
    return next((folder / LIBRARY).rglob("*.py"), None)


def _remove_earlier_build(library: Path, keep: set[Path]) -> None:
    for path in sorted(library.rglob("*"), reverse=True):  # a folder comes after its contents
        is_asset = path.parent == library / "assets" and path.suffix == ".txt"
        if (is_asset or path.suffix == ".mpy") and path not in keep:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()
