"""Reads a builder's controls module. It is parsed and never run: it is written for a board."""

import re
import symtable
import sys
import warnings
from pathlib import Path

from blocfall.boardfile.check import is_module_name
from blocfall.boardfile.parts import PADS
from blocfall_tools.config import text
from blocfall_tools.errors import UserError

_LARGEST_BYTES = 32 * 1024  # A board has to compile it in its own memory.
_SUFFIX = re.compile(r"\.py(\.txt)?$", re.IGNORECASE)  # Notepad may add the .txt.
# A module with one of these names would hide another, or be hidden by it.
_TAKEN = {
    *PADS,
    *sys.stdlib_module_names,
    "blocfall",
    "framebuf",
    "machine",
    "micropython",
    "st7920",
}


def is_one(path: Path) -> bool:
    return bool(_SUFFIX.search(path.name))


def name_of(path: Path) -> str:
    """What CONTROLS calls it. Raises UserError."""
    name = _SUFFIX.sub("", path.name)
    if not is_module_name(name):
        raise UserError(
            f"{path} cannot be imported by that name; rename it, with a letter and then only "
            "letters, digits and _ before .py"
        )
    if name in _TAKEN:
        raise UserError(f"{name} is the name of something built in; rename {path} to my_{name}.py")
    return name


def load(path: Path) -> bytes:
    """Its source, as a board can read it. Raises UserError."""
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read '{path}': {error.strerror}; check its name") from error
    if len(content) > _LARGEST_BYTES:
        raise UserError(f"{path} is too big for a board to compile; keep it under 32 KB")
    source = text.decode(content, path)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            names = symtable.symtable(source, path.name, "exec").get_identifiers()
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno or 1}: {error.msg}; fix that line") from error
    except (RecursionError, MemoryError) as error:
        raise UserError(f"{path} is too tangled to read; make it simpler") from error
    if "CHIP" in names and "read" not in names:
        raise UserError(f"{path} is a board file; give it to --board, not to --add")
    return source.encode()
