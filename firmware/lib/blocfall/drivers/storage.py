"""Small versioned JSON files that survive a power cut at any moment."""

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ENOENT = 2

# The terminal game runs this on CPython, where these two have other names.
_replace = getattr(os, "replace", os.rename)
_make_folder = getattr(os, "makedirs", os.mkdir)


class Store:
    """A folder of files, each a JSON object with a `version`. No method raises."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def load(self, name: str, version: int) -> "dict[str, Any]":
        """The file's fields; none if it is missing, damaged or of another version."""
        return self._read(self._path(name), version) or {}

    def save(self, name: str, version: int, fields: "dict[str, Any]") -> bool:
        """Write the file if it would change. False if it could not be written."""
        path = self._path(name)
        old = self._read(path, version)
        if fields == old:
            return True
        draft = path + ".new"
        try:
            if not _exists(self._folder):
                _make_folder(self._folder)
            with open(draft, "w") as file:
                file.write(json.dumps(dict(fields, version=version)))
            if old is None:
                _set_aside(path)
            _replace(draft, path)  # littlefs does this whole, or not at all
        except OSError:
            try:
                os.remove(draft)
            except OSError:
                pass
            return False
        return True

    def set_aside(self, name: str) -> bool:
        """Keep a file that makes no sense under another name, out of the next save's way."""
        try:
            _set_aside(self._path(name))
        except OSError:
            return False
        return True

    def _path(self, name: str) -> str:
        return f"{self._folder}/{name}.json"

    def _read(self, path: str, version: int) -> "dict[str, Any] | None":
        """None for a file that is there but cannot be used."""
        try:
            with open(path) as file:
                fields = json.loads(file.read().lstrip("\ufeff"))
        except OSError as error:
            return {} if error.args[0] == _ENOENT else None
        except (ValueError, MemoryError, RuntimeError):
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
