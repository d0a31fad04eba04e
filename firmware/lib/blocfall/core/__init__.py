"""The game itself: no hardware, clock, drawing or I/O, and the same on CPython and MicroPython.

>>> game = Game("standard", pieces="T")
>>> happened = game.tick(LEFT)  # one sixtieth of a second, with Left held
>>> game.piece()
('T', [(2, 0), (3, 0), (4, 0), (3, 1)])
"""

from . import events
from ._game import Game
from ._keys import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP
from ._rules import MODES, RULE_SETS, Rules, rule_set

__all__ = [
    "CCW",
    "CW",
    "DOWN",
    "HOLD",
    "LEFT",
    "MODES",
    "RIGHT",
    "RULE_SETS",
    "UP",
    "Game",
    "Rules",
    "events",
    "rule_set",
]
