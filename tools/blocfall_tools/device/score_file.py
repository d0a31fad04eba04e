"""A backup of the high scores. It has the format of a version 1 score file."""

import json
from pathlib import Path
from typing import Any

from blocfall.saves import scores
from blocfall.saves.store import Faults, check_version
from blocfall_tools import files
from blocfall_tools.config import saves
from blocfall_tools.errors import UserError, writing
from blocfall_tools.replay.pace import TICKS_A_SECOND

Tables = dict[str, list[list[Any]]]  # See `blocfall.saves.scores`.

_VERSION = 1
_MOST_BYTES = 1_000_000


def decode(content: bytes, *, strict: bool) -> Tables:
    """Read a backup, which is `strict`; or one of a board's files, whose bad entries are skipped.

    Raises ValueError, with words that follow the file's name.
    """
    if len(content) > _MOST_BYTES:
        raise ValueError("is too big")
    fields, faults = saves.parse(content), Faults()
    check_version(fields.get("version"), scores.VERSION)
    if not isinstance(fields.get("tables"), dict):
        raise ValueError("is not a Blocfall score file")
    tables = scores.tidy(fields, faults)
    if faults.count and strict:
        raise ValueError(faults.summary())
    return {name: entries for name, entries in tables.items() if entries}


def encode(tables: Tables) -> bytes:
    return json.dumps({"version": _VERSION, "tables": tables}).encode() + b"\n"


def load_backup(path: Path) -> Tables:
    try:
        with path.open("rb") as file:
            return decode(file.read(_MOST_BYTES + 1), strict=True)
    except OSError as error:
        raise UserError(f"cannot restore {path}: {error.strerror}; check the name") from error
    except ValueError as error:
        raise UserError(
            f"cannot restore: {path} {error}; "
            "fix that, or give a file made by `blocfall scores --backup`"
        ) from error


def save_backup(path: Path, tables: Tables) -> None:
    with writing(path):
        files.write(path, encode(tables), new=True)


def text(tables: Tables) -> str:
    blocks = []
    for name, entries in sorted(tables.items()):
        width = max(20, len(name))
        rows = [f"{name:<{width}}{'score':>9}{'lines':>7}{'level':>7}{'time':>11}"]
        for place, (initials, score, lines, level, ticks) in enumerate(entries, 1):
            minutes, seconds = divmod(ticks / TICKS_A_SECOND, 60)
            time = f"{minutes:.0f}:{seconds:05.2f}"
            rows.append(
                f"  {place}. {initials:<{width - 5}}{score:>9,}{lines:>7}{level:>7}{time:>11}"
            )
        blocks.append("\n".join(rows))
    return "\n\n".join(blocks)
