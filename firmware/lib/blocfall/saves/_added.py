"""Reads the rule sets that have been added, trusting none. A board with none never loads this."""

import json
from binascii import crc32

from ..core import RULE_SETS, Rules
from .settings import is_name

VERSION = 1
MOST_BYTES = 4096
# All but `about`, in order. `dir` would find them too slowly on a board.
_FIELDS = (
    "bonuses clear_delay dealing down_locks down_points down_repeat down_speedup down_yields "
    "drop_points ending entry_delay entry_fall entry_y flash_stages ghost gravity gravity_unit "
    "grid height hold kicks level_keys leveling levels line_points lock_delay lock_resets one_way "
    "piece_points points_by_level previews random_turn repeat shapes sticky_repeat top_out up "
    "width "
)


def names(files: list[str], notices: list[str]) -> list[str]:
    found = []
    for file in sorted(files):
        name = file[:-5]
        if file.endswith(".json") and file[0] != ".":  # a Mac leaves such files about
            if is_name(name) and name not in RULE_SETS:
                found.append(name)
            else:
                _tell(notices, name, "has a name that is not allowed, and is skipped")
    return found


def load(folder: str, name: str, notices: list[str]) -> Rules | None:
    try:
        with open(f"{folder}/{name}.json", "rb") as file:
            return parse(name, file.read(MOST_BYTES + 1))
    except OSError as error:
        why = "is no longer here" if error.args[0] in (2, 20) else "cannot be read, and is skipped"
    except ValueError as error:
        why = str(error)
    _tell(notices, name, why)
    return None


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
    """The same for rule sets that play alike. Scores are stored under it, so it must never change:
    a field that has its default is left out, as a later release's new fields will be."""
    crc = 0
    for field in _FIELDS.split():
        value = getattr(rules, field)
        if value != getattr(Rules, field):
            crc = crc32(f"{field}={value};".encode(), crc)
    return f"{crc:08x}"


def _tell(notices: list[str], name: str, why: str) -> None:
    shown = "".join(letter if " " <= letter <= "~" else "?" for letter in name[:24])
    notice = f"The rule set {shown} {why}"
    if notice not in notices:
        notices.append(notice)
