"""A rule set: plain data, with a few strategies chosen by name."""

from ._dealer import DEALING
from ._kicks import KICKS
from ._scorer import LEVELING
from ._top_out import TOP_OUT

RULE_SETS = (
    "standard",
    "original",
    "classic",
    "modern",
    "trs80",
    "pic",
    "matrix",
    "calc",
    "scratch",
)


class Rules:
    """A rule set: the built-in one that it is `like`, and the fields in which it differs.

    >>> Rules("narrow", like="modern", width=8).width
    8

    A bad field raises ValueError. docs/rule-sets.md explains each one.
    """

    about: str = ""
    width: int = 10
    height: int = 18
    shapes: str = "right_handed"
    kicks: str = "none"

    dealing: str = "uniform"
    random_turn: bool = False
    previews: int = 1
    entry_y: int = -4
    entry_fall: str = "peek"
    entry_delay: int = 0
    clear_delay: int = 0

    hold: str = "none"
    up: str = "none"
    one_way: bool = False
    repeat: tuple[int, int] | None = (25, 5)
    sticky_repeat: bool = False
    down_repeat: tuple[int, int] | None = (25, 5)
    down_speedup: int = 0
    down_yields: bool = False

    gravity: tuple[int, ...] = tuple(range(100, 0, -5))
    gravity_unit: int = 1
    lock_delay: int = 0
    lock_resets: int = 0
    down_locks: bool = True
    top_out: str = "hidden_cell"

    levels: tuple[int, int] = (0, 20)
    leveling: str = "lines"
    level_keys: bool = False
    line_points: tuple[int, ...] = (40, 100, 300, 1200)
    points_by_level: bool = True
    piece_points: int = 0
    down_points: str = "unbroken"
    drop_points: int = 0
    bonuses: bool = False

    flash_stages: int = 7
    ghost: bool = False
    grid: bool = False
    ending: str = "plain"

    def __init__(self, name: str, like: str = "original", **fields: object) -> None:
        if type(name) is not str or not name:
            raise ValueError(f"a rule set's name must be some text, not {name!r}")
        if like not in RULE_SETS:
            raise ValueError(f"like must be one of {', '.join(RULE_SETS)}, not {like!r}")
        self.name = name
        built_in = __import__("blocfall.core._rulesets." + like, None, None, ("FIELDS",))
        for given in (built_in.FIELDS, fields):
            for field, value in given.items():
                wanted = _misfit(field, value)
                if wanted:
                    raise ValueError(f"rule set {name}: {field} must be {wanted}, not {value!r}")
                setattr(self, field, tuple(value) if type(value) is list else value)
        if self.bonuses and self.shapes != "boxed":
            raise ValueError(f"rule set {name}: bonuses finds spins only with shapes='boxed'")


def rule_set(name: str) -> Rules:
    """The built-in rule set of this name."""
    if name not in RULE_SETS:
        raise ValueError(f"no rule set is called {name!r}: choose from {', '.join(RULE_SETS)}")
    return Rules(name, like=name)


_CHOICES = {
    "shapes": ("right_handed", "left_handed", "boxed", "pivoted"),
    "kicks": tuple(KICKS),
    "dealing": tuple(DEALING),
    "entry_fall": ("none", "one", "peek", "whole"),
    "hold": ("none", "swap", "discard"),
    "up": ("none", "drop", "turn"),
    "top_out": tuple(TOP_OUT),
    "leveling": tuple(LEVELING),
    "down_points": ("none", "each", "unbroken"),
    "ending": ("plain", "scroll", "fill"),
}
# For a number, or each number of a tuple. Any other number may be 0 to 1000.
_LIMITS = {
    "width": (8, 12),
    "height": (8, 22),
    "previews": (0, 3),
    "entry_y": (-4, 0),
    "repeat": (1, 1000),
    "down_repeat": (1, 1000),
    "gravity": (1, 1_000_000),
    "gravity_unit": (1, 1000),
    "levels": (0, 99),
    "line_points": (0, 100_000),
}


def _misfit(field: str, value: object) -> str:
    """What the field should have been, or nothing if the value will do."""
    if field.startswith("_") or not hasattr(Rules, field):
        known = ", ".join(sorted(name for name in dir(Rules) if not name.startswith("_")))
        raise ValueError(f"a rule set has no field {field}: its fields are {known}")
    usual = getattr(Rules, field)
    if field in _CHOICES:
        return "" if value in _CHOICES[field] else "one of " + ", ".join(sorted(_CHOICES[field]))
    if type(usual) is str:
        return "" if type(value) is str else "text"
    if type(usual) is bool:
        return "" if type(value) is bool else "True or False"
    low, high = _LIMITS.get(field, (0, 1000))
    if type(usual) is int:
        return "" if all_within((value,), low, high) else f"a whole number from {low} to {high}"
    if value is None and field.endswith("repeat"):
        return ""
    count = 0 if field == "gravity" else len(usual)
    if not isinstance(value, (tuple, list)) or not all_within(value, low, high, count):
        return f"{count or 'one or more'} whole numbers from {low} to {high}"
    return "the lowest, then the highest" if field == "levels" and value[0] > value[1] else ""


def all_within(values: object, low: int, high: int, count: int = 0) -> bool:
    """Whether these are `count` whole numbers, or any but none, from low to high."""
    return (
        isinstance(values, (tuple, list))
        and len(values) == (count or len(values) or 1)
        and all(type(value) is int and low <= value <= high for value in values)
    )
