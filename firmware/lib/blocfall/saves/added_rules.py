"""Reads the rule sets that have been added, trusting none. A board with none never loads this."""

import json
from binascii import crc32

from ..core import Rules

VERSION = 1
MOST_BYTES = 4096
# These are all the fields but `about`, in order. `dir` would find them too slowly on a board.
_FIELDS = (
    "bonuses clear_delay dealing down_locks down_points down_repeat down_speedup down_yields "
    "drop_points ending engine entry_delay entry_fall entry_y flash_stages ghost gravity "
    "gravity_unit grid height hold kicks level_keys leveling levels line_points lock_delay "
    "lock_resets one_way piece_points points_by_level previews random_turn repeat shapes "
    "sticky_repeat top_out up width "
)


def load(path: str, name: str) -> Rules:
    """Raises ValueError, as `parse` does."""
    try:
        with open(path, "rb") as file:
            return parse(name, file.read(MOST_BYTES + 1))
    except OSError as error:
        gone = error.args[0] in (2, 20)  # ENOENT, ENOTDIR
        raise ValueError("is no longer here" if gone else "cannot be read, and is skipped")


def parse(name: str, content: bytes) -> Rules:
    """A ValueError's text says what is wrong, and follows the rule set's name."""
    why = "is damaged, and is skipped. Add it again"
    try:
        fields = json.loads(content) if len(content) <= MOST_BYTES else None
        version = fields.pop("version", None) if isinstance(fields, dict) else None
        if fields is not None and type(version) is int and version > 0:
            if version <= VERSION:
                return Rules(name, **fields)
            why = "needs a newer Blocfall, and is skipped"
    except (ValueError, TypeError, RuntimeError):
        pass
    raise ValueError(why)


def mark(rules: Rules) -> str:
    """A checksum that is the same for rule sets that play alike.

    Scores are stored under it, so it must never change. A field that has its default is left out,
    as a later release's new fields will be.
    """
    crc = 0
    for field in _FIELDS.split():
        value = getattr(rules, field)
        if value != getattr(Rules, field):
            crc = crc32(f"{field}={value};".encode(), crc)
    return f"{crc:08x}"
