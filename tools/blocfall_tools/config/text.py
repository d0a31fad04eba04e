"""Text in the files that users write: their names, encoding and fields, and what fonts can show."""

import json
import logging
import re
import string
from pathlib import Path

from anyascii import anyascii
from bs4.dammit import UnicodeDammit

from blocfall.saves.catalogue import is_name
from blocfall_tools.errors import UserError

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of every empty file.


def decode(content: bytes, filename: Path | str) -> str:
    """The text of a file from any editor, with LF line ends. Raises UserError."""
    encodings = [json.detect_encoding(content), "cp1252", "latin-1"]
    text = UnicodeDammit(content, user_encodings=encodings).unicode_markup or ""
    if "\0" in text:
        raise UserError(f"{filename} is damaged, or is not text; save it as plain text, in UTF-8")
    # Text from a web page may have no-break spaces, and text from DOS ends with a Ctrl-Z.
    return re.sub("\r*\n|\r", "\n", text).replace("\N{NO-BREAK SPACE}", " ").rstrip("\x1a")


def field_name(written: str) -> str:
    """The plain name of a field: `Hard Drop` and `hard-drop` are both `hard_drop`."""
    return re.sub("[- ]", "_", written.strip().lower())


def for_screen(text: str, signs: str = string.punctuation) -> str:
    """The text as one line of ASCII letters, digits and `signs`. Raises ValueError."""
    allowed = set(f"{string.ascii_letters}{string.digits} {signs}")
    for letter in "".join(text.split()):
        spelling = anyascii(letter)
        is_emoji = re.fullmatch(":.+:", spelling)  # anyascii gives its name between colons.
        if is_emoji or set(spelling) - allowed:
            raise ValueError(f"the screen cannot show {letter!r}; use letters, digits and {signs}")
    return " ".join(anyascii(text).split())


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
