"""The board's filesystem: what the firmware's `open` and `os` reach."""

import io
import posixpath
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any, NamedTuple, Protocol

from blocfall_tools.sim.virtual.circuit import Circuit

_WRITE_STALL_US = 45_000
_WRITES_KEPT = 1000


class Flash(Protocol):
    """Storage for a virtual board. Paths come absolute and normalised, as "/saves/x.json"."""

    def open(self, path: str, mode: str, /) -> IO[Any]: ...
    def rename(self, old: str, new: str, /) -> None: ...
    def remove(self, path: str, /) -> None: ...
    def mkdir(self, path: str, /) -> None: ...
    def stat(self, path: str, /) -> Sequence[float]: ...
    def listdir(self, path: str, /) -> list[str]: ...


class FolderFlash:
    """A flash that is a folder on the host."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def open(self, path: str, mode: str) -> IO[Any]:
        if "b" in mode:
            return self._host(path).open(mode)
        return self._host(path).open(mode, encoding="utf-8", newline="")

    def rename(self, old: str, new: str) -> None:
        self._host(old).replace(self._host(new))

    def remove(self, path: str) -> None:
        self._host(path).unlink()

    def mkdir(self, path: str) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._host(path).mkdir()

    def stat(self, path: str) -> Sequence[float]:
        return self._host(path).stat()

    def listdir(self, path: str) -> list[str]:
        return [entry.name for entry in self._host(path).iterdir()]

    def _host(self, path: str) -> Path:
        return self.folder / path.lstrip("/")


class Write(NamedTuple):
    time_us: float
    action: str
    path: str


class Filesystem:
    """Keeps the firmware inside its flash, and makes each write take time and leave a record.

    The board file, and the assets of the firmware in `package`, seem to be on the flash too.
    """

    def __init__(self, flash: Flash, circuit: Circuit, board: bytes, package: Path) -> None:
        self.board_file = board
        self._assets = package / "assets"
        self.writes: deque[Write] = deque(maxlen=_WRITES_KEPT)
        self._flash = flash
        self._circuit = circuit

    def open(self, path: str, mode: str = "r") -> IO[Any]:
        if (path, mode) == ("board.py", "rb"):
            return io.BytesIO(self.board_file)
        if mode == "r" and Path(path).parent == self._assets:
            return Path(path).open(encoding="ascii", newline="")
        if set(mode) <= set("rbt"):
            return self._flash.open(self._reading("open", path), mode)
        return self._flash.open(self._writing("open", path), mode)

    def read_text(self, path: str) -> str:
        with self.open(path) as file:
            return str(file.read())

    def os_module(self) -> SimpleNamespace:
        flash = self._flash
        return SimpleNamespace(
            stat=lambda path: flash.stat(self._reading("stat", path)),
            listdir=lambda path: flash.listdir(self._reading("listdir", path)),
            mkdir=lambda path: flash.mkdir(self._writing("mkdir", path)),
            remove=lambda path: flash.remove(self._writing("remove", path)),
            rename=lambda old, new: flash.rename(_absolute(old), self._writing("rename", new)),
        )

    def _reading(self, action: str, path: str) -> str:
        self._circuit.call(f"flash.{action}")
        return _absolute(path)

    def _writing(self, action: str, path: str) -> str:
        path = self._reading(action, path)
        self.writes.append(Write(self._circuit.clock.now_us, action, path))
        self._circuit.clock.advance(_WRITE_STALL_US)
        return path


def _absolute(path: str) -> str:
    return posixpath.normpath("/" + path.lstrip("/"))
