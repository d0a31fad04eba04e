"""A rule set or a drill is named by its file."""

import re
from pathlib import Path

from anyascii import anyascii

from blocfall.saves.catalogue import is_name
from blocfall_tools.errors import UserError


def name_of(path: Path) -> str:
    """`Narrow Café.toml` is `narrow-cafe`. Raises UserError."""
    stem = re.sub(r"(\.toml)*(\.txt)?$", "", anyascii(path.name).lower())
    name = re.sub(r"[\s!-,./:-@\[-^`{-~]+", "-", stem).strip("-")
    if not is_name(name):
        raise UserError(
            f"{path} cannot be named by its file name; rename it, with at most 24 of the letters "
            "a to z, digits, - and _ before .toml"
        )
    return name
