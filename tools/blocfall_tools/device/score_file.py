"""The high-score file, which is the same on a board and as a backup."""

import json
import re
from pathlib import Path
from typing import Any

from blocfall.saves import scores
from blocfall_tools.errors import UserError, writing
from blocfall_tools.pace import TICKS_A_SECOND

Tables = dict[str, list[list[Any]]]  # by "rules/mode": initials, score, lines, level, ticks

_LARGEST_BYTES = 32 * 1024  # a board has to parse the file in its own memory


def decode(content: bytes, *, strict: bool) -> Tables:
    """Raises ValueError with the reason. Unless `strict`, skips bad entries as the game does."""
    if len(content) > _LARGEST_BYTES:
        raise ValueError("it is too big")
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError("it is not whole JSON") from None
    version = fields.get("version") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > scores.VERSION:
        raise ValueError("it needs a newer Blocfall")
    if version != scores.VERSION or not isinstance(fields.get("tables"), dict):
        raise ValueError("it is not a Blocfall score file")

    tables = {}
    for name, entries in fields["tables"].items():
        is_table = re.fullmatch(r"[\w-]+/\w+", name) and isinstance(entries, list)
        sound = list(filter(scores.is_entry, entries))[: scores.PLACES] if is_table else []
        if strict and sound != entries:
            raise ValueError(f"its table {name[:40]!r} is damaged")
        if sound:
            tables[name] = sound
    return tables


def encode(tables: Tables) -> bytes:
    return json.dumps({"version": scores.VERSION, "tables": tables}).encode() + b"\n"


def load_backup(path: Path) -> Tables:
    try:
        with path.open("rb") as file:
            return decode(file.read(_LARGEST_BYTES + 1), strict=True)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise UserError(
            f"cannot restore {path}: {reason}; give a file made by `blocfall scores --backup`"
        ) from error


def save_backup(path: Path, tables: Tables) -> None:
    with writing(path), path.open("xb") as file:
        file.write(encode(tables))


def text(tables: Tables) -> str:
    blocks = []
    for name, entries in sorted(tables.items()):
        rows = [f"{name:<20}{'score':>9}{'lines':>7}{'level':>7}{'time':>11}"]
        for place, (initials, score, lines, level, ticks) in enumerate(entries, 1):
            minutes, seconds = divmod(ticks / TICKS_A_SECOND, 60)
            time = f"{minutes:.0f}:{seconds:05.2f}"
            rows.append(f"  {place}. {initials:<15}{score:>9,}{lines:>7}{level:>7}{time:>11}")
        blocks.append("\n".join(rows))
    return "\n\n".join(blocks)
