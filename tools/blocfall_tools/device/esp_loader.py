"""An ESP32's boot ROM, reached through esptool, which is an optional dependency."""

import importlib.util
import re
import subprocess
import sys
from dataclasses import dataclass

from blocfall_tools.errors import UserError, say
from blocfall_tools.files import scratch_folder

_MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Chip:
    processor: str  # such as "ESP32-C3"
    flash_bytes: int | None


def is_installed() -> bool:
    return importlib.util.find_spec("esptool") is not None


def detect(port: str) -> Chip | None:
    """Restarts the board, and changes nothing on it. None if no ESP32 answers."""
    done = _esptool(port, "--connect-attempts", "3", "flash-id", quiet=True)
    name = re.search(r"Connected to (\S+) on", done.stdout)
    if done.returncode or not name:
        return None
    size = re.search(r"Detected flash size: (\d+)MB", done.stdout)
    return Chip(name[1], int(size[1]) * _MEGABYTE if size else None)


def write(port: str, address: int, content: bytes) -> None:
    """esptool shows its own progress, checks what it wrote, and restarts the board."""
    say("Writing with esptool")
    done = _esptool(port, "write-flash", hex(address), "blocfall.bin", content=content)
    if done.returncode:
        raise UserError(
            "esptool could not write to the board; "
            "hold BOOT while you replug it, or try another cable, and run this again"
        )


def _esptool(
    port: str, *arguments: str, content: bytes = b"", quiet: bool = False
) -> "subprocess.CompletedProcess[str]":
    with scratch_folder() as scratch:
        (scratch / "blocfall.bin").write_bytes(content)
        return subprocess.run(
            [sys.executable, "-m", "esptool", "--port", port, *arguments],
            cwd=scratch,  # No file of the user's can shadow a Python module there.
            stdin=subprocess.DEVNULL,
            capture_output=quiet,
            encoding="utf-8",
            errors="replace",
        )
