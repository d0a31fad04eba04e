"""De_Coder's calculator demo."""

FIELDS = {
    "about": "A big grid that speeds up with the score",
    "width": 12,
    "height": 22,
    "shapes": "pivoted",
    "previews": 0,
    "up": "drop",
    "gravity": tuple(range(34, 0, -2)),
    "top_out": "no_fall",
    "levels": (0, 16),
    "leveling": "score",
    "line_points": (10, 20, 30, 40),
    "points_by_level": False,
    "piece_points": 1,
    "down_points": "none",
    "grid": True,
}
