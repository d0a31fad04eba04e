"""A Pico in BOOTSEL mode, which is a USB drive and has no serial port."""

import errno
import glob
import os
import re
import string
import sys
from dataclasses import dataclass
from pathlib import Path

import click

from blocfall_tools.errors import UserError

_PROCESSORS = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}  # A drive's Board-ID is its label too.
_CHUNK_BYTES = 64 * 1024
_LAST_BLOCK_BYTES = 512


def places(platform: str) -> list[str]:
    """Patterns for the folders where such a system mounts a USB drive."""
    if platform == "win32":
        return [f"{letter}:/" for letter in string.ascii_uppercase[3:]]
    if platform == "darwin":
        return ["/Volumes/*"]
    return ["/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*"]


PLACES = places(sys.platform)
LABELS = Path("/dev/disk/by-label")  # where Linux shows a drive even before it is mounted


@dataclass(frozen=True)
class Drive:
    folder: Path
    processor: str


def at(folder: str) -> Drive | None:
    """Other makers' boards have UF2 drives too, so this goes by what the drive says it is."""
    try:
        info = Path(folder, "INFO_UF2.TXT").read_text(encoding="ascii", errors="replace")
    except OSError:
        return None
    board = re.search(r"^Board-ID: *(\S+)", info, re.MULTILINE)
    processor = board and _PROCESSORS.get(board[1])
    return Drive(Path(folder), processor) if processor else None


def find() -> Drive | None:
    folders = sorted({os.path.realpath(path) for place in PLACES for path in glob.glob(place)})
    drives = [drive for folder in folders if (drive := at(folder))]
    if len(drives) > 1:
        listed = ", ".join(str(drive.folder) for drive in drives)
        raise UserError(f"several Picos are in BOOTSEL mode: {listed}; choose one with --port")
    return drives[0] if drives else None


def unmounted() -> Path | None:
    return next((LABELS / label for label in _PROCESSORS if (LABELS / label).exists()), None)


def copy(content: bytes, drive: Drive) -> None:
    last = len(content) - _LAST_BLOCK_BYTES
    only_last_is_left = False
    try:
        with (
            (drive.folder / "blocfall.uf2").open("wb") as file,
            click.progressbar(range(0, last, _CHUNK_BYTES), label="Copying") as starts,
        ):
            for start in starts:
                file.write(content[start : min(start + _CHUNK_BYTES, last)])
                file.flush()
                os.fsync(file.fileno())  # This keeps the progress bar in step with the drive.
            only_last_is_left = True
            file.write(content[last:])
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        # The Pico restarts as soon as it has the last block, and takes the drive away.
        if not only_last_is_left or error.errno == errno.ENOSPC:
            raise UserError(
                f"cannot write to {drive.folder}: {error.strerror}; "
                "replug the Pico with BOOTSEL held, and run this again"
            ) from error
