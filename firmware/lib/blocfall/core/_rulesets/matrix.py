"""Marginally Clever's game for an 8x8 LED matrix."""

FIELDS = {
    "about": "An 8x8 well, one cell a push",
    "width": 8,
    "height": 8,
    "previews": 0,
    "repeat": None,
    "down_repeat": None,
    "gravity": (30,),
    "line_points": (1, 2, 3, 4),
    "points_by_level": False,
    "down_points": "none",
    "ending": "fill",
}
