"""The high-score file, which is the same on a board and as a backup."""

import io
import json
from pathlib import Path
from typing import Any

from blocfall.drivers import storage
from blocfall.saves import scores
from blocfall_tools import files
from blocfall_tools.errors import UserError, writing
from blocfall_tools.replay.pace import TICKS_A_SECOND

Tables = dict[str, list[list[Any]]]  # by "rules/mode": initials, score, lines, level, ticks


def decode(content: bytes, *, strict: bool) -> Tables:
    """Read it as the game does. Unless `strict`, bad entries are skipped.

    A ValueError's text says what is wrong, and follows the file's name.
    """
    fields = storage.read(io.BytesIO(content))
    version = fields.get("version")
    if type(version) is int and version > scores.VERSION:
        raise ValueError("needs a newer Blocfall")
    if type(version) is not int or version < 1:
        raise ValueError("has no version as a whole number")
    if not isinstance(fields.get("tables"), dict):
        raise ValueError("is not a Blocfall score file")
    if (fault := scores.tidy(fields)) and strict:
        raise ValueError(fault)
    return {name: entries for name, entries in fields["tables"].items() if entries}


def encode(tables: Tables) -> bytes:
    return json.dumps({"version": scores.VERSION, "tables": tables}).encode() + b"\n"


def load_backup(path: Path) -> Tables:
    try:
        with path.open("rb") as file:
            return decode(file.read(storage.MOST_BYTES + 1), strict=True)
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
