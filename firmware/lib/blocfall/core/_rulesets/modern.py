"""Today's common rules."""

# (0.8 - 0.007 (level - 1)) ** (level - 1) seconds a row, in thousandths of a tick.
_LEVELS_1_TO_10 = (60000, 47580, 37068, 28364, 21312, 15720, 11381, 8084, 5633, 3849)
_LEVELS_11_TO_20 = (2579, 1693, 1089, 686, 424, 256, 151, 87, 49, 27)

FIELDS = {
    "about": "Today's rules, with hold, ghost and spins",
    "height": 20,
    "shapes": "boxed",
    "kicks": "table",
    "dealing": "bag",
    "previews": 3,
    "entry_y": -2,
    "entry_fall": "one",
    "hold": "swap",
    "up": "drop",
    "repeat": (10, 2),
    "down_repeat": None,
    "down_speedup": 20,
    "gravity": _LEVELS_1_TO_10 + _LEVELS_11_TO_20,
    "gravity_unit": 1000,
    "lock_delay": 30,
    "lock_resets": 15,
    "down_locks": False,
    "top_out": "hidden_piece",
    "levels": (1, 20),
    "line_points": (100, 300, 500, 800),
    "down_points": "each",
    "drop_points": 2,
    "bonuses": True,
    "flash_stages": 2,
    "ghost": True,
}
