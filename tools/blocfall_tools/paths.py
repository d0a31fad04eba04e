"""Where the firmware, the board files and the player's data are, in a checkout or a wheel."""

import os
from pathlib import Path

import blocfall

PACKAGE = Path(blocfall.__file__).parent

_in_checkout = (PACKAGE.parent.name, PACKAGE.parents[1].name) == ("lib", "firmware")
_data = Path(__file__).parent / "data"
MAIN = PACKAGE.parents[1] / "main.py" if _in_checkout else _data / "main.py"
ST7920 = PACKAGE.parent / "st7920.py" if _in_checkout else _data / "st7920.py"
BOARDS = PACKAGE.parents[2] / "boards" if _in_checkout else _data / "boards"


def unused_edit(here: Path) -> Path | None:
    """If `here` is in a clone that is not the one in use, a file there that differs from ours."""
    inner = "firmware/lib/blocfall"
    clone = next((folder for folder in (here, *here.parents) if (folder / inner).is_dir()), None)
    if clone is None or (clone / "firmware").samefile(MAIN.parent):
        return None
    pairs = {clone / "firmware/main.py": MAIN, clone / "firmware/lib/st7920.py": ST7920}
    for theirs, ours in ((clone / inner, PACKAGE), (clone / "boards", BOARDS)):
        for path in sorted([*theirs.rglob("[!.]*.py"), *theirs.rglob("[!.]*.txt")]):
            pairs[path] = ours / path.relative_to(theirs)
    for path, ours in pairs.items():
        # A new board file is given by its path, so that is no edit.
        is_known = ours.exists() or ours.parent != BOARDS
        if is_known and path.exists() and _lines(path) != _lines(ours):
            return path
    return None


def _lines(path: Path) -> list[bytes] | None:
    return path.read_bytes().splitlines() if path.exists() else None


def user_folder() -> Path:
    """The player's data folder: `BLOCFALL_HOME`, or the system's usual place."""
    import platformdirs

    chosen = os.environ.get("BLOCFALL_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("blocfall", appauthor=False)


def saves_folder() -> Path:
    """Scores and settings. The window's virtual board has `user_folder` as its flash."""
    return user_folder() / "saves"
