"""The handheld's key mask: the game's keys, and two more that the game never sees."""

from .core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP

NEW = 128
FIRM = 256  # It comes with UP when the stick is pushed nearly all the way, or the d-pad is pressed.
RESTART = 512  # Only a keyboard has this key, and no mask does. A hint may ask for its label.
DIRECTIONS = LEFT | RIGHT | DOWN | UP

__all__ = ("CCW", "CW", "DOWN", "HOLD", "LEFT", "RIGHT", "UP")
