"""Writes a file whole or not at all: a failure leaves the old file, or none."""

import errno
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from blocfall_tools.errors import say


def write(path: Path, content: bytes, *, new: bool = False, parents: bool = False) -> None:
    """Raises OSError. With `new`, an existing file is an error; `parents` makes its folders."""
    if parents:
        path.parent.mkdir(parents=True, exist_ok=True)
    with _draft(path, content) as (draft, target):
        if new and os.path.lexists(path):
            raise OSError(errno.EEXIST, "it is already there")
        draft.replace(target)


def write_all(contents: Mapping[Path, bytes]) -> None:
    """Makes their folders, and replaces none of the files until all have been written."""
    for path in contents:
        path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        for draft, target in [stack.enter_context(_draft(*item)) for item in contents.items()]:
            draft.replace(target)


def cache(path: Path, content: bytes) -> None:
    """Keep a download for next time. A failure to do so is only a warning."""
    try:
        write(path, content, parents=True)
    except OSError as error:
        say(f"Warning: cannot keep it as {path}: {error.strerror}", err=True)


def check_writable(path: Path) -> None:
    """Raise the OSError that `write` would, before there is any work to lose."""
    with _draft(path, b""):
        pass


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder. Windows cannot delete one that a program on its way out still holds."""
    folder = tempfile.mkdtemp(prefix="blocfall-")
    try:
        yield Path(folder)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[tuple[Path, Path]]:
    """A finished copy, and the file beside it that it is to replace."""
    target = Path(os.path.realpath(path))  # A symbolic link is followed, not replaced.
    exists = target.exists()
    if exists and not target.is_file():
        raise OSError(errno.EINVAL, "it is not a plain file", str(path))
    if exists and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only", str(path))
    draft = target.with_name(f".blocfall-{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as file:
            file.write(content)
        if exists:
            shutil.copymode(target, draft)
        yield draft, target
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        if os.path.lexists(draft):
            draft.unlink()
