"""The board's file system, kept in the browser's storage.

Nothing is cached, so the firmware reads what another tab has just written.
"""

import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ENOENT, _ENOSPC = 2, 28  # as on a board: this port's own numbers differ
_FILE, _FOLDER = 0x8000, 0x4000


class Flash:
    """A MicroPython VFS. A folder is there if it holds a file.

    A file that is written stays in `private`, to this tab, until it is renamed. That is how the
    firmware ends every save, and here it stores the whole file in one step.
    """

    def __init__(self, storage: "Any") -> None:
        self.private: dict[str, io.BytesIO] = {}
        self._storage = storage

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def chdir(self, path: str) -> None:
        pass

    def mkdir(self, path: str) -> None:
        pass

    def open(self, path: str, mode: str) -> "Any":
        if "w" in mode:
            self.private[path] = draft = _Draft()
            return draft
        content = self._read(path)
        return io.BytesIO(content) if "b" in mode else io.StringIO(content.decode())

    def stat(self, path: str) -> tuple[int, ...]:
        kind, size = (_FOLDER, 0) if self._within(path) else (_FILE, len(self._read(path)))
        return (kind, 0, 0, 0, 0, 0, size, 0, 0, 0)

    def ilistdir(self, path: str) -> "Any":
        found = {
            (name.split("/")[0], _FOLDER if "/" in name else _FILE, 0)
            for name in self._within(path)
        }
        if not found:
            raise OSError(_ENOENT)
        return iter(found)

    def rename(self, old: str, new: str) -> None:
        if not self._storage.write(new, self._read(old).decode()):
            raise OSError(_ENOSPC)
        self.remove(old)

    def remove(self, path: str) -> None:
        if self.private.pop(path, None) is None:
            self._storage.remove(path)

    def _read(self, path: str) -> bytes:
        if path in self.private:
            return self.private[path].getvalue()
        text = self._storage.read(path)
        if not isinstance(text, str):
            raise OSError(_ENOENT)
        return text.encode()

    def _within(self, folder: str) -> list[str]:
        start = folder + "/"
        return [path[len(start) :] for path in self._storage.paths() if path.startswith(start)]


class _Draft(io.BytesIO):
    """Its content outlasts its `with`."""

    def __exit__(self, *error: object) -> None:
        pass
