"""Any rule set that a user may define."""

from blocfall.core import Rules

FIELD_NAMES = sorted(name for name in dir(Rules) if not name.startswith("_"))
CHOICES = {
    "about": ["", "Anything goes"],
    "engine": ["common"],
    "width": range(8, 13),
    "height": range(8, 23),
    "shapes": ["right_handed", "left_handed", "boxed", "pivoted"],
    "kicks": ["none", "table", "walls"],
    "dealing": ["uniform", "history", "bag", "reroll", "clock"],
    "previews": range(6),
    "entry_y": range(-4, 1),
    "entry_fall": ["none", "one", "peek", "whole"],
    "hold": ["none", "swap", "discard"],
    "up": ["none", "drop", "turn"],
    "repeat": [None, (1, 1), (10, 2), (1000, 1000)],
    "down_repeat": [None, (1, 1), (3, 3), (1000, 1000)],
    "gravity": [(1,), (5, 3, 1), (1, 40), (1_000_000,)],
    "gravity_unit": [1, 7, 1000],
    "top_out": ["hidden_cell", "hidden_piece", "no_fall", "second_stall"],
    "levels": [(0, 0), (1, 20), (0, 99), (99, 99)],
    "leveling": ["lines", "catch_up", "score"],
    "line_points": [(0, 0, 0, 0), (1, 2, 3, 4), (100_000,) * 4],
    "down_points": ["none", "each", "unbroken"],
    "ending": ["plain", "scroll", "fill"],
}
FREE_UNDER_NES = (
    "about dealing down_points drop_points ending ghost gravity grid height hold kicks "
    "line_points one_way piece_points points_by_level previews random_turn repeat up width"
)
ANY_COUNT = [0, 0, 1, 1, 2, 20, 1000]


def any_definition(chance):
    fields = {}
    for field in FIELD_NAMES:
        usual = [False, True] if isinstance(getattr(Rules, field), bool) else ANY_COUNT
        fields[field] = chance.choice(CHOICES.get(field, usual))
    if chance.random() < 0.25:
        return Rules("any", like="nes", **{name: fields[name] for name in FREE_UNDER_NES.split()})
    fields["bonuses"] &= fields["shapes"] == "boxed"
    return Rules("any", **fields)
