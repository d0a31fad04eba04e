"""The handheld's key mask: the game's keys, and two more that the game never sees."""

from .core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP

NEW = 128
FIRM = 256  # with UP: the stick is pushed nearly as far as it goes

__all__ = ["CCW", "CW", "DOWN", "FIRM", "HOLD", "LEFT", "NEW", "RIGHT", "UP"]
