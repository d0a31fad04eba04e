"""What the player has chosen: the settings, and the stick's set-up."""

from ..core import MODES, mode_named, rule_set
from .catalogue import Catalogue, is_name
from .store import Faults, is_within, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Rules
    from .store import Fields, Store

INITIALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
# "auto" in CHOICES, and None for one of TICKS, leave the choice to the rule set.
CHOICES = {
    "mode": MODES,
    "opponent": ("bot", "cable"),
    "strength": (1, 2, 3, 4, 5),
    "ghost": ("auto", "on", "off"),
    "buffered": ("auto", "on", "off"),
    "tune": ("all", "A", "B", "C"),
    "volume": (1, 2, 3, 4, 5),
    "rotation": (0, 90, 180, 270),
    "brightness": (1, 2, 3, 4, 5),
}
TICKS = {"das": (1, 30), "arr": (0, 10), "soft_drop": (0, 10)}
_VERSION_1_REPEATS = {"auto": (None, None), "slow": (25, 9), "fast": (8, 2)}

# These limit a stick's set-up, in percent.
LEAST_REACH = 12
CENTRES = (15, 85)


def are_initials(value: object) -> bool:
    return type(value) is str and len(value) == 3 and all(letter in INITIALS for letter in value)


def may_hard_drop(rules: "Rules") -> bool:
    """Whether the setting `hard_drop` has a say under these rules."""
    return rules.up == "drop" or rules.name == "standard"


class Record:
    """A saved file of named values, each of which falls back to its default alone.

    A default is a class attribute, which the board file may replace. Only choices are stored.
    """

    FILE = ""
    VERSION = 1
    FIELDS = ""  # Spaces part their names.
    allows: "Any"  # This method says whether a field may have a value.

    def __init__(self, store: "Store", **defaults: object) -> None:
        self.store = store
        self._defaults = defaults
        self.reset()

    def load(self) -> None:
        """Take the saved values. A file with a bad one is repaired."""
        faults = Faults()
        fields = self.tidy(self.store.load(self.FILE, self.VERSION), faults)
        if faults.count:
            self.store.update(self.FILE, self.VERSION, self.tidy)
        for name, value in fields.items():
            setattr(self, name, value)
        self._saved: list[object] | None = self.values()

    def reset(self) -> None:
        """Go back to the defaults. The next save then empties the file."""
        self._saved = None
        for name in self.FIELDS.split():
            setattr(self, name, self._default(name))

    def save(self) -> bool:
        """Write what has changed here, and leave what another program has changed."""
        values = self.values()
        if values != self._saved and not self.store.update(self.FILE, self.VERSION, self._change):
            return False
        self._saved = values
        return True

    def tidy(self, old: "Fields", faults: Faults) -> "Fields":
        """The good fields of a file, which a person may have typed in either case."""
        fields = {}
        for key in sorted(old):
            name, value = key.strip().lower(), old[key]
            if name not in self.FIELDS.split():
                faults.add(f'has no setting "{printable(key, 14)}"')
                continue
            if isinstance(value, str):
                lower = value.strip().lower()
                value = lower if self.allows(name, lower) else lower.upper()
            if self.allows(name, value):
                fields[name] = value
            else:
                faults.add(f"has a bad value for {name}")
        return fields

    def _change(self, old: "Fields", faults: Faults) -> "Fields":
        fields = self.tidy(old, faults)
        if not self._saved:
            fields.clear()
        for index, name in enumerate(self.FIELDS.split()):
            if getattr(self, name) != (self._saved[index] if self._saved else self._default(name)):
                fields[name] = getattr(self, name)
        return fields

    def values(self) -> list[object]:
        return [getattr(self, name) for name in self.FIELDS.split()]

    def _default(self, name: str) -> object:
        return self._defaults.get(name, getattr(type(self), name))


class Settings(Record):
    FILE = "settings"
    VERSION = 3
    FIELDS = (
        "rules mode level start_rows opponent strength initials sound music ghost flashing "
        "hard_drop das arr soft_drop buffered hold_chord tune swap_turns rotation brightness volume"
    )

    catalogue: "Catalogue | None" = None  # Without one, only built-in rules are known.

    rules = "standard"
    mode = "marathon"
    level: int | None = None
    start_rows = 5
    opponent = "bot"
    strength = 2
    initials = "AAA"
    sound = music = flashing = hard_drop = hold_chord = True
    ghost = buffered = "auto"
    das: int | None = None
    arr: int | None = None
    soft_drop: int | None = None
    tune = "all"
    volume = brightness = 5
    swap_turns = False
    rotation = 90

    def allows(self, name: str, value: object) -> bool:
        if name in CHOICES:
            return type(value) is type(CHOICES[name][0]) and value in CHOICES[name]
        if name in TICKS or name == "level":
            return value is None or is_within(value, *TICKS.get(name, (0, 99)))
        if name == "rules":
            return is_name(value)
        if name == "start_rows":
            return is_within(value, 0, 10)
        return are_initials(value) if name == "initials" else type(value) is bool

    def rule_set(self, usual: str = "") -> "Rules":
        """The player's rule set; or, if its file has gone, the usual one."""
        if not self.catalogue:
            return rule_set(self.rules)
        rules = self.catalogue.find(self.rules)
        if rules:
            return rules
        self.rules = usual or self.catalogue.names[0]
        self.save()
        return self.rule_set()

    def game_arguments(self, rules: "Rules", mode: str) -> "dict[str, Any]":
        """All of `Game`'s arguments but the rules and the seed, brought within the rule set."""
        repeat = None
        if rules.repeat and (self.das or self.arr is not None):
            repeat = self.das or rules.repeat[0], rules.repeat[1] if self.arr is None else self.arr
        most_rows = mode_named(mode).most_rows(rules)
        forgiving = bool(rules.lock_delay) if self.buffered == "auto" else self.buffered == "on"
        return {
            "mode": mode,
            "level": min(max(self.level or 0, rules.levels[0]), rules.levels[1]),
            "start_rows": min(self.start_rows, most_rows) if most_rows else None,
            "repeat": repeat,
            "down_speed": self.soft_drop,
            "buffered": forgiving,
            "forgiving": forgiving,
            "hard_drop": self.hard_drop and rules.up == "none" and may_hard_drop(rules),
        }

    def shows_ghost(self, rules: "Rules") -> bool:
        return rules.ghost if self.ghost == "auto" else self.ghost == "on"

    def tidy(self, old: "Fields", faults: Faults) -> "Fields":
        repeat = old.get("repeat")
        timing = isinstance(repeat, str) and _VERSION_1_REPEATS.get(repeat.strip().lower())
        if timing:
            old = dict(old, das=timing[0], arr=timing[1])
            del old["repeat"]
        return super().tidy(old, faults)


class Calibration(Record):
    """What the stick set-up learnt, in percent of the ADC's range. 0 is unknown."""

    FILE = "stick"
    FIELDS = "swap invert_x invert_y centre_x centre_y left right down up"

    swap = False  # The Y wire is the sideways one.
    invert_x = False  # The X wire reads high for left, or for down if the wires are swapped.
    invert_y = False
    centre_x = centre_y = 0  # Each wire rests here.
    left = right = down = up = 0  # The stick reaches this far from its centre.

    def is_set(self) -> bool:
        return any(self.values())

    def allows(self, name: str, value: object) -> bool:
        if name == "swap" or name.startswith("invert"):
            return type(value) is bool
        low, high = CENTRES if name.startswith("centre") else (LEAST_REACH, 100)
        return is_within(value, low, high) or is_within(value, 0, 0)
