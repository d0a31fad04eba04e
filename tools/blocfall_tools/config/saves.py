"""The player's saves on this computer, which several games may have open at once."""

import os
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from blocfall.drivers.storage import Store
from blocfall_tools.paths import saves_folder

_PATIENCE_SECONDS = 2  # a game that is suspended in the middle of a save must not hang the others


def open_store() -> Store:
    """It prints nothing, since the terminal game has the screen."""
    return Store(str(saves_folder()), lock, log=lambda _: None)


def lock(folder: str | Path) -> ExitStack:
    """Keep other games from saving until the result is closed. Windows cannot lock a folder."""
    held = ExitStack()
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):  # the save that follows will meet the fault, and name it
            os.makedirs(folder, exist_ok=True)
            handle = os.open(folder, os.O_RDONLY)
            held.callback(os.close, handle)
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while time.monotonic() < deadline:
                with suppress(BlockingIOError):
                    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                time.sleep(0.002)
    return held
