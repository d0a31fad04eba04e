"""Checks a user's rule set, and words the refusal of a bad argument. A board seldom loads this."""

REFUSALS = {
    "seed": "seed must be a whole number, not {!r}",
    "level": "level must be {} to {} under {}, not {!r}",
    "pieces": "pieces must be a string of the letters {}, not {!r}",
    "repeat": "repeat must be two tick counts from 1 to 1000 (the second may be 0), not {!r}",
    "down_speed": "down_speed must be 0 to 1000 ticks a row, not {!r}",
    "flag": "{} must be True or False, not {!r}",
    "field": "field must be a list of at most {} rows under {}",
    "row": "each row of field must be {} of '.' and '#', and not full: not {!r}",
    "opening": "opening is for the mode practice, not {}: leave it out",
    "opponent": "{} has no opponent: use the mode versus",
}
_CHOICES = {
    "engine": ("common", "nes"),
    "shapes": ("right_handed", "left_handed", "boxed", "pivoted"),
    "kicks": ("none", "table", "walls"),
    "dealing": ("uniform", "history", "bag", "reroll", "clock"),
    "entry_fall": ("none", "one", "peek", "whole"),
    "hold": ("none", "swap", "discard"),
    "up": ("none", "drop", "turn"),
    "top_out": ("hidden_cell", "hidden_piece", "no_fall", "second_stall"),
    "leveling": ("lines", "catch_up", "score"),
    "down_points": ("none", "each", "unbroken"),
    "ending": ("plain", "scroll", "fill"),
}
# For a number, or each number of a tuple. Any other number may be 0 to 1000.
_LIMITS = {
    "width": (8, 12),
    "height": (8, 22),
    "previews": (0, 5),
    "entry_y": (-4, 0),
    "repeat": (1, 1000),
    "down_repeat": (1, 1000),
    "gravity": (1, 1_000_000),
    "gravity_unit": (1, 1000),
    "levels": (0, 99),
    "line_points": (0, 100_000),
}
# The engine "nes" has its own way with all the other fields.
_FREE_UNDER_NES = (
    "about, dealing, down_points, drop_points, ending, ghost, gravity, grid, height, hold, kicks, "
    "line_points, one_way, piece_points, points_by_level, previews, random_turn, repeat, up, width"
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    Fields = dict[str, object]


def check(defaults: type, name: str, fields: "Fields", like: "Fields", nes: "Fields") -> None:
    """`like` and `nes` are the fields in which two built-in rule sets differ from `defaults`."""
    for field, value in fields.items():
        wanted = _misfit(defaults, field, value)
        if wanted:
            raise ValueError(f"rule set {name}: {field} must be {wanted}, not {value!r}")
    whole = dict(like, **fields)
    for field in sorted(set(whole) | set(nes)) if whole.get("engine") == "nes" else ():
        usual = getattr(defaults, field)
        value = whole.get(field, usual)
        value = tuple(value) if type(value) is list else value
        if value != nes.get(field, usual) and field not in _FREE_UNDER_NES.split(", "):
            raise ValueError(
                f"rule set {name}: {field} must stay as it is in nes, "
                f"whose engine lets you change only {_FREE_UNDER_NES}"
            )


def _misfit(defaults: type, field: str, value: object) -> str:
    """What the field should have been, or nothing if the value will do."""
    if field.startswith("_") or not hasattr(defaults, field):
        known = ", ".join(sorted(name for name in dir(defaults) if not name.startswith("_")))
        raise ValueError(f"a rule set has no field {field}: its fields are {known}")
    usual = getattr(defaults, field)
    if field in _CHOICES:
        return "" if value in _CHOICES[field] else "one of " + ", ".join(sorted(_CHOICES[field]))
    if type(usual) is str:
        return "" if type(value) is str else "text"
    if type(usual) is bool:
        return "" if type(value) is bool else "True or False"
    low, high = _LIMITS.get(field, (0, 1000))
    if type(usual) is int:
        return "" if _is_within(value, low, high) else f"a whole number from {low} to {high}"
    if value is None and field.endswith("repeat"):
        return ""
    count = 0 if field == "gravity" else len(usual)
    if not (
        isinstance(value, (tuple, list))
        and len(value) == (count or len(value) or 1)
        and all(_is_within(each, low, high) for each in value)
    ):
        return f"{count or 'one or more'} whole numbers from {low} to {high}"
    return "the lowest, then the highest" if field == "levels" and value[0] > value[1] else ""


def _is_within(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high
