"""Reads a small TOML file that a person has written, however their editor saved it."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from blocfall_tools.config import text
from blocfall_tools.errors import UserError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MOST_BYTES = 16_384
_MOST_DEPTH = 8

Where = Callable[[str], str]

_ADVICE = (
    (r"\\u[dD][89a-fA-F]", "type the character itself, in place of its \\u code"),
    ("[\u2018\u2019\u201c\u201d]", 'use straight quotes, as in "text"'),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true or false in small letters"),
    (r"=\s*\(|=\s*\d+\s*,", "write a list in square brackets, as in [12, 4]"),
    (r",\s*$", "leave out the comma at the end"),
    (r"=\s*[A-Za-z]", 'put text in quotes, as in "text"'),
    ("", "each line must be `field = value`, with text in quotes and lists in square brackets"),
)


def read(path: Path) -> tuple[dict[str, Any], Where]:
    """The fields, and a function that gives "FILE, line N" for one, or "FILE" if it is absent.

    Each field is under its plain name. Raises UserError if the file is not TOML.
    """
    lines = _text(path).split("\n")
    try:
        given = tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        raise UserError(_explain(path, lines, str(error))) from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} has a number too long or a list too deep; simplify it") from error

    fields: dict[str, Any] = {}
    for key, value in given.items():
        try:
            _check_size(value)
            _add(fields, key, value)
        except ValueError as error:
            raise UserError(f"{_place(path, lines, key)}: {error}") from error
    as_written = {text.field_name(key): key for key in given}
    return fields, lambda field: _place(path, lines, as_written.get(field, field))


def _check_size(value: object, depth: int = 0) -> None:
    """Raises ValueError for a value that is too big even to quote in a message."""
    if depth > _MOST_DEPTH:
        raise ValueError("this field is nested too deeply; write it as `field = value`")
    if isinstance(value, int) and value.bit_length() > 64:
        raise ValueError("this number is far too long; write the field's real value")
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            _check_size(part, depth + 1)


def _add(table: dict[str, Any], key: str, value: object) -> None:
    """Put the value in the table, with plain names for it and its parts. Raises ValueError."""
    if (name := text.field_name(key)) in table:
        raise ValueError(f"{name:.40} is set twice; delete one of the two")
    table[name] = value
    if isinstance(value, dict):
        table[name] = {}
        for part in value:
            _add(table[name], part, value[part])


def _place(path: Path, lines: list[str], key: str) -> str:
    start = re.compile(rf"""\s*\[*\s*["']?{re.escape(key)}["']?\s*[=.\]]""")
    for number, line in enumerate(lines):
        if start.match(line):
            with suppress(tomllib.TOMLDecodeError):  # The line may be inside a long string.
                tomllib.loads("\n".join(lines[:number]))
                return f"{path}, line {number + 1}"
    return str(path)


def _text(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"{path} is not a plain file; name a .toml file")
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        hidden = path.with_name(path.name + ".txt")  # Notepad adds it, and Explorer hides it
        if os.path.isfile(hidden):
            raise UserError(f"{path} was saved as {hidden.name}; rename it") from error
        raise UserError(f"cannot read {path}: {error.strerror}; check its name") from error
    if len(content) > MOST_BYTES:
        raise UserError(f"{path} is too big: a rule set or a drill is at most {MOST_BYTES:,} bytes")
    return text.decode(content, path)


def _explain(path: Path, lines: list[str], complaint: str) -> str:
    found = re.search(r" \(at (?:line (\d+).*|end of document)\)$", complaint)
    number = int(found[1]) if found and found[1] else "\n".join(lines).rstrip().count("\n") + 1
    what = complaint[: found.start()] if found else complaint
    advice = next(words for sign, words in _ADVICE if re.search(sign, lines[number - 1]))
    if what.startswith("Cannot overwrite"):
        what, advice = "this field is set twice", "delete one of the two"
    return f"{path}, line {number}: {what[0].lower()}{what[1:80]}; {advice}"
