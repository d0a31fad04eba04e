"""Keeps a copy on this computer of a file that is about to be replaced."""

from pathlib import Path

from blocfall_tools import files
from blocfall_tools.device.transfer import fingerprint
from blocfall_tools.errors import UserError, say
from blocfall_tools.paths import user_folder


def keep(name: str, content: bytes, whose: str = "the board's") -> Path:
    """Save the copy and say where. It is named by its contents, so it replaces no other."""
    original = Path(name)
    stem = f"{original.stem}-{fingerprint(content)[:8]}"
    copy = user_folder() / "backups" / f"{stem}{original.suffix}"
    try:
        # If the builder has since edited the copy, that work is not to be lost either.
        while copy.exists() and copy.read_bytes() != content:
            copy = copy.with_stem(f"{copy.stem}-again")
        files.write(copy, content, parents=True)
    except OSError as error:
        raise UserError(
            f"cannot save {whose} {name} as {copy}: {error.strerror}; "
            "set BLOCFALL_HOME to a folder that you can write to"
        ) from error
    say(f"Saved {whose} {name} as {copy}")
    return copy
