"""The Coding Fun's game in Scratch."""

FIELDS = {
    "about": "One speed, and walls that push back",
    "height": 17,
    "kicks": "walls",
    "previews": 0,
    "up": "turn",
    "one_way": True,
    "down_repeat": (3, 3),
    "gravity": (30,),
    "line_points": (1, 2, 3, 4),
    "points_by_level": False,
    "down_points": "none",
}
