"""Small versioned JSON files that survive a power cut at any moment."""

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Fields = dict[str, Any]

MOST_BYTES = 16_384
# Only a suspended game is ever larger than this. If memory runs out as a smaller file is read, the
# file is not to blame.
_SMALL_BYTES = 4096
NOT_JSON = "is bad JSON"

# On CPython, these two have other names.
_replace = getattr(os, "replace", os.rename)
_make_folder = getattr(os, "makedirs", os.mkdir)


class Faults:
    """What had to be dropped from a file, in words that follow its name: "has a bad count"."""

    count = 0
    _first = ""

    def add(self, fault: str) -> None:
        self._first, self.count = self._first or fault, self.count + 1

    def summary(self) -> str:
        return self._first + (f" (+{self.count - 1})" if self.count > 1 else "")


class Store:
    """A folder of files, each a JSON object with a `version`. Methods raise only MemoryError.

    On a computer, other programs share the folder. There, `lock()` keeps them out until its result
    is closed.
    """

    def __init__(self, folder: str, lock: "Any" = None, log: "Any" = print) -> None:
        self.notices: list[str] = []  # The screens pop these, and show each once.
        self.problem = ""  # This says why the latest save failed, if it did.
        self.found = False  # The latest `load` read a file.
        self.lock = lock
        self._folder = folder
        self._log = log
        self._told: list[str] = []

    def path(self, name: str) -> str:
        return f"{self._folder}/{name}.json"

    def has(self, name: str) -> bool:
        return _exists(self.path(name))

    def load(self, name: str, version: int) -> "Fields":
        """Read a file of this version or an earlier one. Any other file is set aside."""
        self.found = False
        try:
            fields = _read(self.path(name))
            check_version(fields.pop("version", None), version)
        except OSError as error:
            # It may be a good file, so it stays until a save needs its place.
            if error.args[0] not in (2, 20):  # ENOENT, ENOTDIR
                self._warn(name, "cannot be read")
        except ValueError as error:
            self.set_aside(name, str(error))
        else:
            self.found = True
            return fields
        return {}

    def save(self, name: str, version: int, fields: "Fields") -> bool:
        """Write a file without reading the old one. Returns False if that fails."""
        return self._write(name, version, lambda: (fields, ""))

    def update(self, name: str, version: int, change: "Callable[[Fields, Faults], Fields]") -> bool:
        """Read a file, and write it again if it changes. Returns False if that fails.

        `change(old, faults)` returns the new fields, and leaves the old ones as they are. If it
        drops a value it adds to `faults`. A copy of the old file is then kept, with a notice.
        """

        def prepare() -> "tuple[Fields | None, str]":
            faults = Faults()
            old = self.load(name, version)
            new = change(old, faults)
            if new == old and not faults.count:
                return None, ""
            if not self.found and self.has(name):
                self._keep(name, "cannot be read", os.rename)
            return new, faults.summary()

        return self._write(name, version, prepare)

    def remove(self, name: str) -> bool:
        """Returns False if the file is still there."""
        self.problem = ""
        try:
            if self.has(name):
                os.remove(self.path(name))
        except OSError as error:
            self._fail(error)
        return not self.problem

    def set_aside(self, name: str, why: str) -> None:
        """Keep the file under another name, and say so. `why` follows its name: "has no well"."""
        try:
            self._keep(name, why, os.rename)
        except OSError:
            self._warn(name, why)

    def _write(
        self, name: str, version: int, prepare: "Callable[[], tuple[Fields | None, str]]"
    ) -> bool:
        """`prepare` runs under the lock. It returns the fields to write, and any fault."""
        path, fault = self.path(name), ""
        self.problem = ""
        held = self.lock and self.lock()
        try:
            fields, fault = prepare()
            if fields is not None:
                if not _exists(self._folder):
                    _make_folder(self._folder)
                if fault:
                    self._keep(name, fault, _copy)
                with open(path + ".new", "w") as file:
                    json.dump(dict(fields, version=version), file)
                _replace(path + ".new", path)  # littlefs does this whole, or not at all.
        except OSError as error:
            self._fail(error)
            if fault:
                self._warn(name, fault)
            try:
                os.remove(path + ".new")
            except OSError:
                pass
        finally:
            if held:
                held.close()
        return not self.problem

    def _keep(self, name: str, why: str, move: "Callable[[str, str], None]") -> None:
        path = self.path(name)
        number = 1
        while _exists(f"{path}.unread{number}"):
            number += 1
        move(path, f"{path}.unread{number}")
        advice = ". blocfall flash may convert it" if why == NOT_JSON else ""
        self._warn(name, f"{why}. Kept as {name}.json.unread{number}{advice}")

    def _warn(self, name: str, why: str) -> None:
        notice = f"{name}.json {why}"
        # A file that cannot be moved is met again at every load.
        if notice not in self._told:
            self._told.append(notice)
            self.notices.append(notice)
            self._log(notice)

    def _fail(self, error: OSError) -> None:
        code = error.args[0]
        if code in (28, 69, 122):  # ENOSPC, and EDQUOT on macOS and Linux
            cause = "the disk is full" if self.lock else "the flash is full"
        elif code in (1, 13, 30):  # EPERM, EACCES, EROFS
            cause = "the saves folder is read-only"
        elif code in (17, 20):  # EEXIST, ENOTDIR
            cause = "a file is in the way of the saves folder"
        else:
            cause = f"storage error {code}"
        self.problem = "Not saved: " + cause
        self._log(self.problem)


def check_version(found: object, newest: int) -> None:
    """Raises ValueError, with words that follow the file's name."""
    if type(found) is not int or found < 1:
        raise ValueError("has no version as a whole number")
    if found > newest:
        raise ValueError("needs a newer Blocfall")


def is_within(value: object, low: int, high: int) -> bool:
    """Whether a saved value is a whole number in this range."""
    return type(value) is int and low <= value <= high


def printable(text: str, most: int) -> str:
    """The start of a text, safe for a notice."""
    return "".join(letter if " " <= letter <= "~" else "?" for letter in text[:most])


def _read(path: str) -> "Fields":
    size = os.stat(path)[6]
    if size > MOST_BYTES:
        raise ValueError("is too big")
    try:
        with open(path) as file:
            fields = json.loads(file.read())  # `load` would read a byte at a time.
    except MemoryError:
        if size <= _SMALL_BYTES:
            raise
        raise ValueError("is too big for this board")
    except (ValueError, TypeError, RuntimeError):
        raise ValueError(NOT_JSON)
    # MicroPython's json takes any value as a key.
    if not isinstance(fields, dict) or any(type(key) is not str for key in fields):
        raise ValueError("is not a JSON object")
    return fields


def _copy(path: str, to: str) -> None:
    with open(path, "rb") as file, open(path + ".new", "wb") as draft:
        while piece := file.read(512):
            draft.write(piece)
    os.rename(path + ".new", to)


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True
