"""Runs on the board, not here: sent at the start of each session, and never stored there.

Each public function answers by printing; a slow one prints each path, so as not to seem hung.
Imports wait until they are needed, so that `identify` works on a board that cannot run the rest.
"""

import json
import os
import sys

STAGING = "blocfall.new"  # files wait here until all of them have arrived
_FOLDER_BIT = 0x4000
_READ_BYTES = 768


def identify() -> None:
    about = sys.implementation
    machine, mpy = getattr(about, "_machine", ""), getattr(about, "_mpy", 0)
    print(json.dumps([about.name, list(about.version[:3]), sys.platform, machine, mpy]))


def list_files(*roots: str) -> None:
    for root in roots:
        for path in _walk(root):
            if not _is_folder(path):
                print(_sha256(path), path)


def read(path: str) -> None:
    from binascii import b2a_base64

    if _exists(path):
        with open(path, "rb") as file:
            while chunk := file.read(_READ_BYTES):
                print(b2a_base64(chunk).decode(), end="")


def clear_staging() -> None:
    for path in _walk(STAGING):
        print(path)
        (os.rmdir if _is_folder(path) else os.remove)(path)


def stage(path: str, base64: str) -> None:
    """Add a piece to the waiting copy of `path`."""
    from binascii import a2b_base64

    try:
        _make_parents(_staged(path))
        with open(_staged(path), "ab") as file:
            file.write(a2b_base64(base64))
    except OSError:
        clear_staging()  # a full flash gets its room back
        raise


def install(hashes: "list[tuple[str, str]]", stale: "list[str]", library: str) -> None:
    """Check the waiting files, and only then move them into place. Each rename is atomic."""
    try:
        for path, expected in hashes:
            print(path)
            if _sha256(_staged(path)) != expected:
                raise ValueError(path + " arrived damaged")
            _make_parents(path)
        for path, _ in hashes:
            print(path)
            os.rename(_staged(path), path)
        for path in stale:
            print(path)
            os.remove(path)
    finally:
        clear_staging()
        # Even an empty folder hides a module of the same name.
        for path in _walk(library):
            if _is_folder(path) and not os.listdir(path):
                os.rmdir(path)


def self_test(frames: int) -> None:
    try:
        import board  # type: ignore[import-not-found]

        from blocfall.app import App
        from blocfall.hardware import Hardware

        app = App(Hardware(board))
        print("SELF-TEST cs=" + str(getattr(board, "LCD_CS", None)))
        app.shell.self_test()
        app.run(frames)
    except Exception as error:
        sys.print_exception(error)  # type: ignore[attr-defined]


def _staged(path: str) -> str:
    return STAGING + "/" + path.replace("/", "+")


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def _is_folder(path: str) -> bool:
    return bool(os.stat(path)[0] & _FOLDER_BIT)


def _walk(root: str) -> "list[str]":
    """`root` and all that is under it, each folder after its contents."""
    if not _exists(root):
        return []
    names = os.listdir(root) if _is_folder(root) else []
    return [path for name in names for path in _walk(root + "/" + name)] + [root]


def _make_parents(path: str) -> None:
    parent = "/".join(path.split("/")[:-1])
    if parent and not _exists(parent):
        _make_parents(parent)
        os.mkdir(parent)


def _sha256(path: str) -> str:
    from binascii import hexlify
    from hashlib import sha256

    digest = sha256()
    with open(path, "rb") as file:
        while chunk := file.read(_READ_BYTES):
            digest.update(chunk)
    return hexlify(digest.digest()).decode()
