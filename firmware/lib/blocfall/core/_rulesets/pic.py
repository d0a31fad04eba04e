"""Rickard Gunee's game for a PIC."""

FIELDS = {
    "about": "A narrow well, dealt by the clock",
    "width": 8,
    "height": 15,
    "dealing": "clock",
    "one_way": True,
    "line_points": (1, 2, 3, 4),
    "points_by_level": False,
    "down_points": "none",
    "ending": "scroll",
}
