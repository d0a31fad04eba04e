"""Moves the tables of a version 1 score file into the files of their rule sets.

The old file may be too big to hold, so it is cut at its colons, and each table is parsed alone.
It is removed last, and joining a table twice changes nothing, so a power cut loses nothing.
"""

import json

from .scores import VERSION, file_of, join, tidy
from .store import NOT_JSON, Faults, check_version

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO

    from .. import Steps
    from .store import Fields, Store

    Place = tuple[str, int, int]  # It is a key, and its value's start and length.

OLD_FILE = "scores"
_BATCH = 128  # Only so many places are held at once.
_LONGEST_TABLE = 4096  # It allows for much indenting.


def migrate(store: "Store") -> "Steps":
    """If a new file cannot be written, the old one stays for another try."""
    faults = Faults()
    try:
        with open(store.path(OLD_FILE), "rb") as file:
            yield from _move_all(store, file, faults)
        why = faults.summary()
    except (ValueError, TypeError, RuntimeError):
        why = NOT_JSON
    except OSError:
        store.notices.append(store.problem or "scores.json cannot be read")
        return
    if why:
        store.set_aside(OLD_FILE, why)
    else:
        store.remove(OLD_FILE)


def _move_all(store: "Store", file: "IO[bytes]", faults: Faults) -> "Steps":
    """The file is read twice, because its version may come last."""
    version = None
    for place in _places(file):
        if place[0] == "version":
            version = _value(file, place)
    try:
        check_version(version, 1)
    except ValueError as error:
        faults.add(str(error))
        return
    batch: dict[str, list[Place]] = {}
    count = 0
    for place in _places(file):
        if place[0] != "version":
            batch.setdefault(file_of(place[0]), []).append(place)
            count += 1
        while count == _BATCH and batch:
            yield _move(store, file, batch.popitem(), faults)
        count %= _BATCH
    while batch:
        yield _move(store, file, batch.popitem(), faults)


def _move(
    store: "Store", file: "IO[bytes]", group: "tuple[str, list[Place]]", faults: Faults
) -> bool:
    """Write one rule set's file. That takes more than a frame, so it returns True."""

    def change(old: "Fields", its_faults: Faults) -> "Fields":
        tables = tidy(old, its_faults)
        for place in group[1]:
            join(tables, place[0], _value(file, place), faults)
        return {"tables": tables} if tables else old

    if not store.update(group[0], VERSION, change):
        raise OSError
    return True


def _places(file: "IO[bytes]") -> "Iterator[Place]":
    """Find the version and each table. A key is the last string before a colon."""
    key, start, text = None, 0, b""
    while True:
        colon = text.find(b":")
        while colon >= 0 and text.count(b'"', 0, colon) % 2:  # This colon is inside a string.
            colon = text.find(b":", colon + 1)
        if colon < 0:
            file.seek(start + len(text))
            piece = file.read(256)
            if not piece:
                break
            text += piece
            if len(text) > _LONGEST_TABLE:
                raise ValueError
            continue
        quote = text.rindex(b'"', 0, text.rindex(b'"', 0, colon))
        if key is not None and _is_a_value(key, text[:quote]):
            yield key, start, quote
        key = json.loads(text[quote:colon].decode())
        start, text = start + colon + 1, text[colon + 1 :]
    if key is None or not text.rstrip().endswith(b"}"):
        raise ValueError
    if _is_a_value(key, text):
        yield key, start, len(text)


def _is_a_value(key: str, text: bytes) -> bool:
    """Only braces lie between the key "tables" and the next key."""
    return key != "tables" or bool(text.strip(b"{}, \t\r\n"))


def _value(file: "IO[bytes]", place: "Place") -> object:
    file.seek(place[1])
    return json.loads(file.read(place[2]).rstrip(b",} \t\r\n").decode())
