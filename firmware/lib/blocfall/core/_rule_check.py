"""Checks a user's rule set, and words refusals. It is seldom loaded."""

REFUSALS = {
    "level": "level must be {} to {} under {}, not {!r}",
    "pieces": "pieces must be a string of the letters {}, not {!r}",
    "repeat": "repeat must be two tick counts from 1 to 1000 (the second may be 0), not {!r}",
    "down_speed": "down_speed must be 0 to 1000 ticks a row, not {!r}",
    "field": "field must be a list of at most {} rows under {}",
    "row": "each row of field must be {} of '.' and '#', and not full: not {!r}",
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
_KINDS = {str: "text", bool: "True or False"}
# Any other number may be 0 to 1000.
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
# The engine "nes" fixes all the other fields.
_FREE_UNDER_NES = (
    "about, dealing, down_points, drop_points, ending, ghost, gravity, grid, height, hold, kicks, "
    "line_points, one_way, piece_points, points_by_level, previews, random_turn, repeat, up, width"
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    Fields = dict[str, object]


def check(defaults: type, name: str, fields: "Fields", like: "Fields", nes: "Fields") -> None:
    """`like` and `nes` are two built-in rule sets' changes to `defaults`."""
    for field, value in fields.items():
        if wanted := _misfit(defaults, field, value):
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
    """What the value should have been, if it is wrong."""
    if field.startswith("_") or not hasattr(defaults, field):
        known = ", ".join(sorted(name for name in dir(defaults) if not name.startswith("_")))
        raise ValueError(f"a rule set has no field {field}: its fields are {known}")
    usual = getattr(defaults, field)
    if field in _CHOICES:
        return "" if value in _CHOICES[field] else "one of " + ", ".join(sorted(_CHOICES[field]))
    if type(usual) in _KINDS:
        return "" if type(value) is type(usual) else _KINDS[type(usual)]
    low, high = _LIMITS.get(field, (0, 1000))
    if type(usual) is int:
        return "" if _are_within([value], low, high) else f"a whole number from {low} to {high}"
    if value is None and "repeat" in field:
        return ""
    count = 0 if field == "gravity" else len(usual)
    values = list(value) if isinstance(value, (tuple, list)) else []
    if len(values) != (count or len(values) or 1) or not _are_within(values, low, high):
        return f"{count or 'one or more'} whole numbers from {low} to {high}"
    return "the lowest, then the highest" if field == "levels" and values[0] > values[1] else ""


def _are_within(values: list[object], low: int, high: int) -> bool:
    return all(type(value) is int and low <= value <= high for value in values)
