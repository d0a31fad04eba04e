"""What is being played, and by whom, with no drawing. The terminal game shares it. Private."""

from ..core import Game
from ..core.events import LEVELED
from ..keys import CCW, CW, FIRM, HOLD, NEW, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Rules
    from ..interfaces import Player
    from ..saves.settings import Settings


_TURNS = CW | CCW


class Setup:
    """One description of a game, for the menu, a replay or a test: the arguments of `Game`."""

    def __init__(self, rules: "str | Rules" = "standard", **arguments: "Any") -> None:
        self.rules = rules
        self.arguments = arguments

    def game(self) -> Game:
        return Game(self.rules, **self.arguments)


def chosen(settings: "Settings", seed: int) -> Setup:
    """The game that the player's settings describe."""
    return Setup(settings.rules, seed=seed, **settings.game_arguments())


class Seat:
    """A game, and whoever plays it."""

    def __init__(self, game: Game, player: "Player") -> None:
        self.game = game
        self.player = player

    def tick(self) -> int:
        game = self.game
        level = game.level  # a replay may change it between ticks
        events = game.tick(self.player.keys())
        return events if game.level == level else events | LEVELED


class Person:
    """Makes the game's keys of the handheld's. A key that was already down does not count."""

    def __init__(self, rules: "Rules", settings: "Settings") -> None:
        self._swap_turns = settings.swap_turns
        self._has_hold = rules.hold != "none"
        self._up_drops = rules.up == "drop"
        self._may_drop = settings.hard_drop
        self._counted = self._meant = 0

    def hold_down(self, keys: int, pressed: int) -> None:
        """Call whenever the keys change."""
        self._counted |= pressed
        hold = 0
        if self._has_hold and pressed & _TURNS and keys & _TURNS == _TURNS:
            self._counted &= ~(pressed & _TURNS)
            hold = HOLD
        if self._up_drops and not (self._may_drop and keys & FIRM):
            keys &= ~UP
        keys &= self._counted & ~(NEW | FIRM)
        if self._swap_turns:
            keys = keys & ~_TURNS | (CCW if keys & CW else 0) | (CW if keys & CCW else 0)
        self._meant = keys | hold

    def keys(self) -> int:
        return self._meant
