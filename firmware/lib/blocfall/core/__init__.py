"""The game, with no hardware. See docs/core.md."""

from . import events
from ._game import Game
from ._modes import MODES, mode_named
from ._pilot import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP
from ._rules import RULE_SETS, Rules, rule_set
from ._snapshot import rules_snapshot
from ._well import HIDDEN, STRIDE

# fmt: off
__all__ = [
    "CCW", "CW", "DOWN", "HIDDEN", "HOLD", "LEFT", "MODES", "RIGHT", "RULE_SETS", "STRIDE", "UP",
    "Game", "Rules", "events", "mode_named", "rule_set", "rules_snapshot",
]
