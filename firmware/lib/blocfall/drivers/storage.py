"""Small versioned JSON files that survive a power cut at any moment."""

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

    Fields = dict[str, Any]

MOST_BYTES = 65_536  # a board has to parse a file in its own memory
_PIECE = 256  # characters of a long string that are compared at once

# The terminal game runs this on CPython, where these two have other names.
_replace = getattr(os, "replace", os.rename)
_make_folder = getattr(os, "makedirs", os.mkdir)


class Store:
    """A folder of files, each a JSON object with a `version`. Methods raise only MemoryError.

    On a computer, other programs share the folder: `lock(folder)` keeps them out until its result
    is closed. The window's virtual board offers that as `os.lock`.
    """

    def __init__(self, folder: str, lock: "Any" = None, log: "Any" = print) -> None:
        self.notices: list[str] = []  # for the screens to pop, and show once
        self.problem = ""  # why the latest save failed, if it did
        self.version = 0  # of the file that was loaded last; 0 if there was none
        self._folder = folder
        self._lock = lock or getattr(os, "lock", None)
        self._log = log
        self._told: list[str] = []

    def load(self, name: str, version: int) -> "Fields":
        """The fields of a file of this version or an earlier one. Any other file is set aside."""
        self.version = 0
        try:
            with open(self._path(name), "rb") as file:
                fields = read(file)
            found = fields.pop("version", None)
            if type(found) is not int or found < 1:
                raise ValueError("has no version as a whole number")
            if found > version:
                raise ValueError("needs a newer Blocfall")
        except OSError as error:  # it may be a good file, so it stays until a save needs its place
            if error.args[0] not in (2, 20):  # ENOENT, ENOTDIR
                self._tell(name, "cannot be read")
        except ValueError as error:
            self.set_aside(name, str(error))
        else:
            self.version = found
            return fields
        return {}

    def peek(self, name: str, key: str) -> bytes:
        """Some of what follows a key in the file: far quicker than loading a big one."""
        wanted = f'"{key}"'.encode()
        text: bytes = b""
        try:
            with open(self._path(name), "rb") as file:
                while chunk := file.read(512):
                    text = text[-len(wanted) :] + chunk
                    if wanted in text:
                        text += file.read(200)
                        return text[text.index(wanted) :]
        except OSError:
            pass
        return b""

    def save(self, name: str, version: int, fields: "Fields") -> bool:
        """Replace the file's fields, if they differ. False if it could not be written."""

        def change(old: "Fields") -> bool:
            if old == fields and self.version in (0, version):
                return False
            old.clear()
            old.update(fields)
            return True

        return self.update(name, version, change)

    def update(self, name: str, version: int, change: "Callable[[Fields], bool | str]") -> bool:
        """Load the file afresh, let `change` edit its fields, and write it. False on failure.

        `change` returns whether there is anything to write. If it had to drop something, it
        returns a `why` for `set_aside` instead, and the old file is kept beside the new one.
        """
        path = self._path(name)
        draft = path + ".new"
        why: bool | str = False
        self.problem = ""
        held = self._lock and self._lock(self._folder)
        try:
            fields = self.load(name, version)
            why = change(fields)
            if why:
                if not _exists(self._folder):
                    _make_folder(self._folder)
                with open(draft, "w") as file:
                    json.dump(dict(fields, version=version), file)
                if isinstance(why, str):
                    self._move(name, why)
                elif not self.version and _exists(path):
                    self._move(name, "cannot be read")
                _replace(draft, path)  # littlefs does this whole, or not at all
        except OSError as error:
            self._fail(error)
            if isinstance(why, str):
                self._tell(name, why)
        finally:
            if why and _exists(draft):
                try:
                    os.remove(draft)
                except OSError:
                    pass
            if held:
                held.close()
        return not self.problem

    def remove(self, name: str) -> bool:
        """False if the file is still there."""
        self.problem = ""
        try:
            if _exists(self._path(name)):
                os.remove(self._path(name))
        except OSError as error:
            self._fail(error)
        return not self.problem

    def set_aside(self, name: str, why: str) -> None:
        """Keep the file under another name, and say so. `why` follows its name: "has no well"."""
        try:
            self._move(name, why)
        except OSError:
            self._tell(name, why)

    def _move(self, name: str, why: str) -> None:
        path = self._path(name)
        number = 1
        while _exists(f"{path}.unread{number}"):
            number += 1
        os.rename(path, f"{path}.unread{number}")
        self._tell(name, f"{why}. Kept as {name}.json.unread{number}")

    def _tell(self, name: str, why: str) -> None:
        notice = f"{name}.json {why}"
        if notice not in self._told:  # a file that cannot be moved is met at every load
            self._told.append(notice)
            self.notices.append(notice)
            self._log(notice)

    def _fail(self, error: OSError) -> None:
        code = error.args[0]
        if code in (28, 69, 122):  # ENOSPC, and EDQUOT on macOS and Linux
            cause = "the disk is full" if self._lock else "the flash is full"
        elif code in (1, 13, 30):  # EPERM, EACCES, EROFS
            cause = "the saves folder is read-only"
        elif code in (17, 20):  # EEXIST, ENOTDIR
            cause = "a file is in the way of the saves folder"
        else:
            cause = f"storage error {code}"
        self.problem = "Not saved: " + cause
        self._log(self.problem)

    def _path(self, name: str) -> str:
        return f"{self._folder}/{name}.json"


def read(file: "IO[bytes]") -> "Fields":
    """A file's JSON object. A ValueError's text says what is wrong, and follows the file's name.

    `json` is quick, but MicroPython's takes much that CPython's refuses, and both drop the first
    of a repeated key. So it is believed only about a file that is just as `json` writes it.
    """
    size = file.seek(0, 2)
    if size > MOST_BYTES:
        raise ValueError("is too big")
    file.seek(0)
    try:
        if file.read(1) == b"{":
            file.seek(0)
            fields: Fields = json.load(file)  # a board may have no room for the text in one piece
            file.seek(0)
            if _as_dumped(file, fields) and not file.read(2).strip() and file.tell() == size:
                return fields
    except (ValueError, RuntimeError):
        pass
    fields = {}  # frees the first reading
    from ._edited_json import parse

    file.seek(0)
    return parse(file)


def _as_dumped(file: "IO[bytes]", value: object) -> bool:
    """Whether the file goes on as `json.dump` writes the value, with its keys in any order."""
    if isinstance(value, str) and len(value) > _PIECE:  # a board has no room for two more copies
        pieces = (json.dumps(value[at : at + _PIECE])[1:-1] for at in range(0, len(value), _PIECE))
        return _next(file, '"') and all(_next(file, piece) for piece in pieces) and _next(file, '"')
    if not value or not isinstance(value, dict):
        return _next(file, json.dumps(value))
    left = set(value)
    lead = b'{"'
    while left:
        if file.read(len(lead)) != lead:
            return False
        ahead = file.read(48)
        end = ahead.find(b'": ')
        key = ahead[:end].decode()
        if end < 1 or key not in left or min(ahead[:end]) < 32:
            return False
        left.remove(key)
        file.seek(end + 3 - len(ahead), 1)
        if not _as_dumped(file, value[key]):
            return False
        lead = b', "'
    return file.read(1) == b"}"


def _next(file: "IO[bytes]", text: str) -> bool:
    wanted = text.encode()
    return file.read(len(wanted)) == wanted


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True
