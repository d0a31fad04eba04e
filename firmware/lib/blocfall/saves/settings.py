"""The player's settings, and the game that they chose last."""

from ..core import MODES, mode_named, rule_set
from . import Record, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Rules
    from ..session import Catalogue

INITIALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
CHOICES = {
    "mode": MODES,
    "opponent": ("bot", "cable"),
    "strength": (1, 2, 3, 4, 5),
    "ghost": ("auto", "on", "off"),  # auto: as the rule set has it
    "buffered": ("auto", "on", "off"),
    "tune": ("all", "A", "B", "C"),
    "rotation": (0, 90, 180, 270),
    "brightness": (1, 2, 3, 4, 5),
}
TICKS = {"das": (1, 30), "arr": (0, 10), "soft_drop": (0, 10)}  # or None: as the rule set has it
_OLD_REPEATS = {"auto": (None, None), "slow": (25, 9), "fast": (8, 2)}  # of version 1


def are_initials(value: object) -> bool:
    return type(value) is str and len(value) == 3 and all(letter in INITIALS for letter in value)


def is_name(value: object) -> bool:
    """Whether a rule set could be called this."""
    return type(value) is str and 0 < len(value) <= 24 and not value.strip(INITIALS.lower() + "_")


class Settings(Record):
    FILE = "settings"
    VERSION = 2
    FIELDS = (
        "rules",
        "mode",
        "level",
        "start_rows",
        "opponent",
        "strength",
        "initials",
        "sound",
        "music",
        "ghost",
        "flashing",
        "hard_drop",
        "das",
        "arr",
        "soft_drop",
        "buffered",
        "hold_chord",
        "tune",
        "swap_turns",
        "rotation",
        "brightness",
    )

    catalogue: "Catalogue | None" = None  # without one, there are only the built-in rule sets

    rules = "standard"
    mode = "marathon"
    level: int | None = None
    start_rows = 5
    opponent = "bot"
    strength = 2
    initials = "AAA"
    sound = True
    music = True
    ghost = "auto"
    flashing = True
    hard_drop = True
    das: int | None = None
    arr: int | None = None
    soft_drop: int | None = None
    buffered = "auto"
    hold_chord = True
    tune = "all"
    swap_turns = False
    rotation = 90
    brightness = 5

    def allows(self, name: str, value: object) -> bool:
        if name in CHOICES:
            return type(value) is type(CHOICES[name][0]) and value in CHOICES[name]
        if name in TICKS:
            return value is None or whole(value, *TICKS[name])
        if name == "rules":
            return is_name(value)
        if name == "level":
            return value is None or whole(value, 0, 99)
        if name == "start_rows":
            return whole(value, 0, 10)
        return are_initials(value) if name == "initials" else type(value) is bool

    def rule_set(self) -> "Rules":
        return self.catalogue.chosen(self) if self.catalogue else rule_set(self.rules)

    def game_arguments(self, rules: "Rules | None" = None) -> "dict[str, Any]":
        """All of `Game`'s arguments but the rules and the seed, brought within the rule set."""
        rules, mode = rules or self.rule_set(), mode_named(self.mode)
        repeat = None
        if rules.repeat and (self.das or self.arr is not None):
            repeat = self.das or rules.repeat[0], rules.repeat[1] if self.arr is None else self.arr
        most_rows, buffered = mode.most_rows(rules), self.buffered
        return {
            "mode": self.mode,
            "level": min(max(self.level or 0, rules.levels[0]), rules.levels[1]),
            "start_rows": min(self.start_rows, most_rows) if most_rows else None,
            "repeat": repeat,
            "down_speed": self.soft_drop,
            # The rule sets with a lock delay are the forgiving ones: standard and modern.
            "buffered": bool(rules.lock_delay) if buffered == "auto" else buffered == "on",
        }

    def shows_ghost(self, rules: "Rules") -> bool:
        return rules.ghost if self.ghost == "auto" else self.ghost == "on"

    def _tidy(self, fields: "dict[str, Any]") -> str:
        old = _OLD_REPEATS.get(str(fields.get("repeat")).strip().lower())
        if old:
            del fields["repeat"]
            fields["das"], fields["arr"] = old
        return super()._tidy(fields)
