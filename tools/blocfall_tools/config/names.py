"""A rule set or a drill is named by its file."""

import re
import unicodedata
from pathlib import Path

from blocfall.saves.settings import is_name
from blocfall_tools.errors import UserError

_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--") | {ord("ß"): "ss"}


def name_of(path: Path) -> str:
    """`Narrow Café.toml` is `narrow-cafe`. Raises UserError."""
    stem = re.sub(r"(\.toml)*(\.txt)?$", "", plain(path.name).lower())
    name = re.sub(r"[\s!-,./:-@\[-^`{-~]+", "-", stem).strip("-")
    if not is_name(name):
        raise UserError(
            f"{path} cannot be named by its file name; rename it, with at most 24 of the letters "
            "a to z, digits, - and _ before .toml"
        )
    return name


def plain(text: str) -> str:
    """Without the accents and curly quotes that the handheld's fonts lack."""
    parts = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    return "".join(part for part in parts if not unicodedata.combining(part))
