"""Keeps a copy on this computer of a file that is about to be replaced."""

import re
from pathlib import Path

from blocfall_tools import files
from blocfall_tools.device.transfer import fingerprint
from blocfall_tools.errors import UserError, say
from blocfall_tools.paths import user_folder

_MOST_NAMED = 3


def keep(name: str, content: bytes, whose: str = "the board's") -> Path:
    """Save the copy and say where. It is named by its contents, so it replaces no other."""
    original = Path(name)
    stem = f"{original.stem}-{fingerprint(content)[:8]}"
    copy = user_folder() / "backups" / f"{stem}{original.suffix}"
    try:
        # If the builder has since edited the copy, that work is not to be lost either.
        while _differs(copy, content):
            copy = copy.with_stem(f"{copy.stem}-again")
        files.write(copy, content, parents=True)
    except OSError as error:
        raise _failure(f"{whose} {name} as {copy}", error) from error
    say(f"Saved {whose} {name} as {copy}")
    return copy


def keep_sources(sources: dict[str, bytes]) -> None:
    """Save them in one folder, laid out as on the board, and say where."""
    digest = fingerprint(repr(sorted(sources.items())).encode())
    folder = user_folder() / "backups" / f"sources-{digest[:8]}"
    # A board allows names that this computer may not, or that could lead out of the folder.
    copies = {
        re.sub(r'[\\:*?"<>|\x00-\x1f]|\.(?=\./)', lambda bad: f"%{ord(bad[0]):02X}", path): content
        for path, content in sources.items()
    }
    what = ", ".join(sources) if len(sources) <= _MOST_NAMED else f"{len(sources)} sources"
    try:
        while any(_differs(folder / path, content) for path, content in copies.items()):
            folder = folder.with_name(f"{folder.name}-again")
        files.write_all({folder / path: content for path, content in copies.items()})
    except OSError as error:
        raise _failure(f"the board's {what} in {folder}", error) from error
    say(f"Saved the board's {what} in {folder}")


def _differs(copy: Path, content: bytes) -> bool:
    return copy.exists() and copy.read_bytes() != content


def _failure(what: str, error: OSError) -> UserError:
    return UserError(
        f"cannot save {what}: {error.strerror}; set BLOCFALL_HOME to a folder that you can write to"
    )
