"""Soviet Bloc Game for the TRS-80."""

FIELDS = {
    "about": "Skip a piece, and change level as you play",
    "random_turn": True,
    "hold": "discard",
    "gravity": tuple(range(50, 0, -5)),
    "levels": (0, 10),
    "level_keys": True,
    "flash_stages": 5,
}
