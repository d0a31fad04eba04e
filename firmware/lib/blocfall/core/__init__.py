"""The game itself: no hardware, clock, drawing or I/O, and the same on CPython and MicroPython.

>>> game = Game("standard", pieces="T")
>>> happened = game.tick(LEFT)  # one sixtieth of a second, with Left held
>>> game.piece()
('T', [(2, 0), (3, 0), (4, 0), (3, 1)])
"""

from . import events
from ._game import Game
from ._modes import MODES, mode_named
from ._pilot import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP
from ._rules import RULE_SETS, Rules, rule_set
from ._well import HIDDEN, STRIDE

__all__ = [
    "CCW",
    "CW",
    "DOWN",
    "HIDDEN",
    "HOLD",
    "LEFT",
    "MODES",
    "RIGHT",
    "RULE_SETS",
    "STRIDE",
    "UP",
    "Game",
    "Rules",
    "events",
    "mode_named",
    "rule_set",
]
