"""The player's settings, and the game that they chose last."""

from ..core import MODES, RULE_SETS, mode_named, rule_set
from . import Record, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Rules

INITIALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
CHOICES = {
    "rules": RULE_SETS,
    "mode": MODES,
    "ghost": ("auto", "on", "off"),  # auto: as the rule set has it
    "repeat": ("auto", "slow", "fast"),
    "rotation": (0, 90, 180, 270),
    "brightness": (1, 2, 3, 4, 5),
}
_REPEATS = {"slow": (25, 9), "fast": (8, 2)}


def are_initials(value: object) -> bool:
    return type(value) is str and len(value) == 3 and all(letter in INITIALS for letter in value)


class Settings(Record):
    FILE = "settings"
    FIELDS = (
        "rules",
        "mode",
        "level",
        "start_rows",
        "initials",
        "sound",
        "music",
        "ghost",
        "flashing",
        "hard_drop",
        "repeat",
        "swap_turns",
        "rotation",
        "brightness",
    )

    rules = "standard"
    mode = "marathon"
    level: int | None = None
    start_rows = 5
    initials = "AAA"
    sound = True
    music = True
    ghost = "auto"
    flashing = True
    hard_drop = True
    repeat = "auto"
    swap_turns = False
    rotation = 90
    brightness = 5

    def allows(self, name: str, value: object) -> bool:
        if name in CHOICES:
            return type(value) is type(CHOICES[name][0]) and value in CHOICES[name]
        if name == "level":
            return value is None or whole(value, 0, 99)
        if name == "start_rows":
            return whole(value, 0, 10)
        return are_initials(value) if name == "initials" else type(value) is bool

    def game_arguments(self) -> "dict[str, Any]":
        """All of `Game`'s arguments but the rules and the seed, brought within the rule set."""
        rules = rule_set(self.rules)
        rows = min(self.start_rows, mode_named("dig").most_rows(rules))
        return {
            "mode": self.mode,
            "level": min(max(self.level or 0, rules.levels[0]), rules.levels[1]),
            "start_rows": rows if self.mode == "dig" else None,
            "repeat": _REPEATS.get(self.repeat),
        }

    def shows_ghost(self, rules: "Rules") -> bool:
        return rules.ghost if self.ghost == "auto" else self.ghost == "on"
