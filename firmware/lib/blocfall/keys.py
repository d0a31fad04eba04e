"""The handheld's key mask: the game's keys, and two more that the game never sees."""

from .core import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP

NEW = 128
FIRM = 256  # with UP: the stick is pushed nearly as far as it goes, or the d-pad is pressed
DIRECTIONS = LEFT | RIGHT | DOWN | UP
BUTTONS = (CW, CCW, NEW, HOLD)  # in the order of the board file's BUTTON_LABELS

__all__ = ("CCW", "CW", "DOWN", "HOLD", "LEFT", "RIGHT", "UP")
