"""The Arduino game, tuned for a thumb stick and slow glass."""

from .classic import GRAVITY

FIELDS = {
    "about": "The Arduino game, tuned for a thumb stick",
    "entry_fall": "whole",
    "gravity": GRAVITY,
    "repeat": (14, 5),
    "down_repeat": (3, 3),
    "lock_delay": 20,
    "flash_stages": 3,
}
