"""Small versioned JSON files that survive a power cut at any moment."""

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ENOENT = 2
_BOM = b"\xef\xbb\xbf"  # Notepad may start a file with this
_UNREADABLE = 1
_NO_MEMORY = 2

# The terminal game runs this on CPython, where these two have other names.
_replace = getattr(os, "replace", os.rename)
_make_folder = getattr(os, "makedirs", os.mkdir)


class Store:
    """A folder of files, each a JSON object with a `version`. No method raises."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._failures: dict[str, int] = {}  # of each file's latest load

    def load(self, name: str, version: int) -> "dict[str, Any]":
        """The file's fields; none if it is missing, damaged or of another version."""
        try:
            fields = _read(self._path(name), version)
        except MemoryError:
            self._failures[name] = _NO_MEMORY
            return {}
        self._failures[name] = _UNREADABLE if fields is None else 0
        return fields or {}

    def save(
        self, name: str, version: int, fields: "dict[str, Any]", changed: bool = False
    ) -> bool:
        """Write the file if it would change. False if it could not be written.

        `changed` vouches that it would, which saves reading a large file again after `load`.
        """
        failure = self._failures.get(name)
        if failure == _NO_MEMORY:  # the file may be good, and `fields` has none of it
            return False
        path = self._path(name)
        draft = path + ".new"
        try:
            old = None if failure else {} if changed else _read(path, version)
            if fields == old:
                return True
            if not _exists(self._folder):
                _make_folder(self._folder)
            with open(draft, "w") as file:
                json.dump(dict(fields, version=version), file)
            if old is None and _exists(path):
                _set_aside(path)
            self._failures[name] = 0
            _replace(draft, path)  # littlefs does this whole, or not at all
        except (OSError, MemoryError):
            try:
                os.remove(draft)
            except OSError:
                pass
            return False
        return True

    def distrust(self, name: str) -> None:
        """What was loaded makes no sense: have the next save keep the file aside."""
        self._failures[name] = _UNREADABLE

    def _path(self, name: str) -> str:
        return f"{self._folder}/{name}.json"


def _read(path: str, version: int) -> "dict[str, Any] | None":
    """None for a file that is there but cannot be used."""
    try:
        with open(path, "rb") as file:
            if file.read(len(_BOM)) != _BOM:
                file.seek(0)
            fields = json.load(file)  # a board's heap may have no room for the text in one piece
    except OSError as error:
        return {} if error.args[0] == _ENOENT else None
    except (ValueError, RuntimeError):
        return None
    if isinstance(fields, dict) and fields.pop("version", None) == version:
        return fields
    return None


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def _set_aside(path: str) -> None:
    number = 1
    while _exists(f"{path}.unread{number}"):
        number += 1
    os.rename(path, f"{path}.unread{number}")
