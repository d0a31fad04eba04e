"""Runs on the board, not here: sent at the start of each session, and never stored there.

Each public function answers by printing; a slow one prints a line a file, so as not to seem hung.
Imports wait until they are needed, so that `identify` works on a board that cannot run the rest.
"""

import json
import os
import sys

STAGING = "blocfall.new"  # files wait here until all of them have arrived
_TRIAL = "blocfall.trial"
_FOLDER = 0x4000
_READ_BYTES = 768
_FINGERPRINT_BYTES = 8  # as in transfer.py


def identify() -> None:
    about = sys.implementation
    machine, mpy = getattr(about, "_machine", ""), getattr(about, "_mpy", 0)
    print(json.dumps([about.name, list(about.version[:3]), sys.platform, machine, mpy]))


def list_files(*roots: str) -> None:
    for root in roots:
        for path in _files(root):
            print(_fingerprint(path), path)


def read(path: str) -> None:
    from binascii import b2a_base64

    if _exists(path):
        with open(path, "rb") as file:
            while chunk := file.read(_READ_BYTES):
                print(b2a_base64(chunk).decode(), end="")


def clear_staging() -> None:
    _remove(_files(STAGING) + _files(_TRIAL))
    _prune(STAGING)


def make_room(new: "list[tuple[str, int]]", old: "list[str]") -> None:
    """Remove the old files first if the new ones need their space. Fail if that is not enough."""
    block, _, all_blocks, free = os.statvfs("/")[:4]
    needed = _blocks_needed(new, block)
    if not new or needed <= free <= all_blocks:
        return
    # statvfs counts each folder twice, and wraps when nearly full, so only a trial can tell.
    lacking = needed - _blocks_that_fit(needed, block)
    if lacking > 0:
        old = [path for path in old if _exists(path)]
        sizes = [os.stat(path)[6] for path in old]
        # A small file is kept in its folder's blocks, so removing it frees none.
        lacking -= sum((size + block - 1) // block for size in sizes if size > block // 8)
        if lacking > 0:
            raise OSError(f"needs {(lacking * block + 1023) // 1024} KB more")
        _remove(old)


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
            print()
            if _fingerprint(_staged(path)) != expected:
                raise ValueError(path + " arrived damaged")
            _make_parents(path)
        _remove([path for path in stale if _exists(path)])
        for path, _ in hashes:
            print()
            os.rename(_staged(path), path)
    finally:
        clear_staging()
        _prune(library)  # even an empty folder hides a module of the same name


def _blocks_needed(new: "list[tuple[str, int]]", block: int) -> int:
    """A slight overestimate of the blocks that littlefs needs while it installs these files."""
    largest_inline = 512 if sys.platform == "rp2" else 128
    folders, folder_bytes, blocks = {STAGING}, 0, 0
    for path, size in new:
        folder_bytes += len(path) + 24
        if size <= largest_inline:
            folder_bytes += size
        else:
            blocks += size // (block - 8) + 1  # a block begins with pointers to earlier ones
        while path := _parent(path):
            folders.add(path)
    # A folder takes a pair of blocks. A pair that is half full is split into two, a quarter full.
    pairs = sum(not _exists(folder) for folder in folders) + folder_bytes // (block // 4)
    return blocks + 2 * pairs


def _blocks_that_fit(most: int, block: int) -> int:
    written = 0
    try:
        with open(_TRIAL, "wb") as file:
            while written < most:
                print()
                file.write(bytes(block - 8))
                written += 1
    except OSError:
        pass
    if _exists(_TRIAL):
        os.remove(_TRIAL)
    return written


def _staged(path: str) -> str:
    return STAGING + "/" + path.replace("/", "+")


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def _children(folder: str) -> "list[tuple[str, bool]]":
    """Each path in the folder, and whether it is a folder. Far quicker than a `stat` of each."""
    entries = os.ilistdir(folder)  # type: ignore[attr-defined]
    return [(folder + "/" + entry[0], entry[1] == _FOLDER) for entry in entries]


def _files(root: str) -> "list[str]":
    """Every file under `root`, or `root` itself if it is a file."""
    if not _exists(root):
        return []
    if not os.stat(root)[0] & _FOLDER:
        return [root]
    found = []
    for path, is_folder in _children(root):
        found += _files(path) if is_folder else [path]
    return found


def _prune(folder: str) -> None:
    """Remove the folders that hold no file."""
    if _exists(folder):
        for path, is_folder in _children(folder):
            if is_folder:
                _prune(path)
        if not os.listdir(folder):
            os.rmdir(folder)


def _remove(paths: "list[str]") -> None:
    for path in paths:
        print()
        os.remove(path)


def _parent(path: str) -> str:
    return "/".join(path.split("/")[:-1])


def _make_parents(path: str) -> None:
    parent = _parent(path)
    if parent and not _exists(parent):
        _make_parents(parent)
        os.mkdir(parent)


def _fingerprint(path: str) -> str:
    from binascii import hexlify
    from hashlib import sha256

    digest = sha256()
    with open(path, "rb") as file:
        while chunk := file.read(_READ_BYTES):
            digest.update(chunk)
    return hexlify(digest.digest()[:_FINGERPRINT_BYTES]).decode()
