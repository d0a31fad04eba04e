"""Where the firmware, the board files and the player's data are, in a checkout or a wheel."""

import os
from pathlib import Path

import blocfall

PACKAGE = Path(blocfall.__file__).parent

_in_checkout = (PACKAGE.parent.name, PACKAGE.parents[1].name) == ("lib", "firmware")
_data = Path(__file__).parent / "data"
MAIN = PACKAGE.parents[1] / "main.py" if _in_checkout else _data / "main.py"
BOARDS = PACKAGE.parents[2] / "boards" if _in_checkout else _data / "boards"


def user_folder() -> Path:
    """The player's data folder: `BLOCFALL_HOME`, or the system's usual place."""
    import platformdirs

    chosen = os.environ.get("BLOCFALL_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("blocfall", appauthor=False)


def saves_folder() -> Path:
    """Scores and settings. The window's virtual board has `user_folder` as its flash."""
    return user_folder() / "saves"
