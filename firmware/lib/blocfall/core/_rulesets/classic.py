"""The 1989 handheld game that the Arduino one set out to match."""

GRAVITY = (53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3)

FIELDS = {
    "about": "The handheld game of 1989",
    "shapes": "left_handed",
    "dealing": "history",
    "entry_y": -1,
    "entry_fall": "none",
    "entry_delay": 2,
    "clear_delay": 9,  # 93 ticks, with the flash
    "gravity": GRAVITY,
    "repeat": (23, 9),
    "sticky_repeat": True,
    "down_repeat": (3, 3),
    "down_yields": True,
    "leveling": "catch_up",
    "top_out": "second_stall",
}
