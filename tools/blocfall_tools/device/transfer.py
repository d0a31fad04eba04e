"""Reads a board's files, and replaces them so that a failure part way leaves the old ones."""

import base64
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

import click

from blocfall_tools.device import link
from blocfall_tools.errors import UserError
from blocfall_tools.packaging.identity import Identity
from blocfall_tools.packaging.image import LIBRARY, Files

_PIECE_BYTES = 3072  # a piece is compiled in the board's memory, as base64
_FINGERPRINT_BYTES = 8  # plenty against accidents, and quick to list over a serial line


@dataclass(frozen=True)
class Survey:
    identity: Identity
    hashes: dict[str, str]  # of every file that was read or listed, by path
    contents: Files  # of those that were read; a missing file is left out


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).digest()[:_FINGERPRINT_BYTES].hex()


def survey(
    port: str, *, read: Sequence[str], list_under: Sequence[str] = (), reset: bool = False
) -> Survey:
    calls = [link.call("list_files", *read, *list_under), *(link.call("read", p) for p in read)]
    identity, (listing, *answers) = link.session(port, calls, reset=reset)
    try:
        hashes = {path: digest for digest, path in (line.split(" ", 1) for line in listing)}
        contents = {
            path: b"".join(map(base64.b64decode, lines))
            for path, lines in zip(read, answers, strict=True)
            if path in hashes
        }
        # The contents are checked, because they may become the only copy of a user's file.
        intact = all(fingerprint(contents[path]) == hashes[path] for path in contents)
    except ValueError:
        intact = False
    if not intact:
        if not reset:
            link.restart(port)
        raise UserError("the board's answer arrived damaged; try another USB cable")
    return Survey(identity, hashes, contents)


def install(port: str, files: Files, stale: Sequence[str] = ()) -> None:
    """Copy `files`, check them, put them in place, remove `stale`, and reset the board."""
    hashes = [(path, fingerprint(content)) for path, content in files.items()]
    expendable = [path for path in (*files, *stale) if path.startswith(LIBRARY)]
    calls = [
        link.call("clear_staging"),
        link.call("make_room", [(path, len(files[path])) for path in files], expendable),
        *(link.call("stage", path, piece) for path in files for piece in _pieces(files[path])),
        link.call("install", hashes, list(stale), LIBRARY),
    ]
    label = f"Copying {len(files)} file{'s' * (len(files) != 1)}"
    try:
        with click.progressbar(length=len(calls), label=label, hidden=not files) as bar:
            link.session(port, calls, reset=True, on_answer=lambda: bar.update(1))
    except link.BoardFailure as failure:
        lack = re.search(r"needs \d+ KB more", failure.exception)
        if not lack and not re.search(r"ENOSPC|OSError: 28$", failure.exception):
            raise
        detail = f": this {lack[0]}, so nothing was changed" if lack else ""
        raise UserError(
            f"the board's flash is full{detail}; "
            "make room with `mpremote ls` and `mpremote rm :NAME`, then run this again"
        ) from failure


def _pieces(content: bytes) -> list[str]:
    starts = range(0, len(content) or 1, _PIECE_BYTES)  # an empty file is one empty piece
    return [base64.b64encode(content[at : at + _PIECE_BYTES]).decode() for at in starts]
