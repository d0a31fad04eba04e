"""What is being played, and by whom, with no drawing. The terminal game shares it. Private."""

from ..core import Game
from ..core.events import BONUS, CLEARED, ENDED, LEVELED, QUAD
from ..keys import CCW, CW, DOWN, FIRM, HOLD, LEFT, NEW, RIGHT, UP
from ._catalogue import Catalogue as Catalogue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Rules
    from ..interfaces import Player
    from ..saves.settings import Settings


_TURNS = CW | CCW

# What is cheered: these, and the bits of `Game.bonus`.
NEW_LEVEL = 256
NEW_BEST = 512
WIN = 1024
ATTACK = 2048
ATTACKED = 4096
CHEERED = BONUS | CLEARED | LEVELED | ENDED  # the events that may bring any but a new best


class Setup:
    """One description of a game, for the menu, a replay or a test: the arguments of `Game`."""

    restored: Game | None = None  # a game to go on with, in place of a new one
    rival: "Any" = None  # the `Rival`, in a game against the bot

    def __init__(self, rules: "str | Rules" = "standard", **arguments: "Any") -> None:
        self.rules = rules
        self.arguments = arguments

    def game(self) -> Game:
        return self.restored or Game(self.rules, **self.arguments)

    def practice(self) -> "Setup":
        """The same starting rows and pieces again, in practice."""
        given = self.arguments
        opening = given.get("opening") or given.get("mode", "marathon")
        return Setup(self.rules, **dict(given, mode="practice", opening=opening))

    def serial_line(self, game: Game) -> str:
        seed = self.arguments.get("seed", 1)
        return f"NEW GAME rules={game.rules.name} mode={game.mode} level={game.level} seed={seed}"


def chosen(settings: "Settings", seed: int) -> Setup:
    """The game that the player's settings describe."""
    return Setup(settings.rule_set(), seed=seed, **settings.game_arguments())


class Seat:
    """A game, and whoever plays it."""

    def __init__(self, game: Game, player: "Player") -> None:
        self.game = game
        self.player = player
        self.score_to_beat = 0  # or 0, once it is beaten or if there is none

    def tick(self) -> int:
        game = self.game
        level = game.level  # a replay may change it between ticks
        events = game.tick(self.player.keys())
        return events if game.level == level else events | LEVELED

    def cheers(self, events: int) -> int:
        """What there is to celebrate in a tick with these events."""
        game = self.game
        cheers = game.bonus if events & BONUS else 0
        if events & CLEARED and game.cleared == 4:
            cheers |= QUAD
        if events & LEVELED:
            cheers |= NEW_LEVEL
        if events & ENDED and game.won:
            cheers |= WIN
        if 0 < self.score_to_beat < game.score:
            self.score_to_beat = 0
            cheers |= NEW_BEST
        return cheers


class Person:
    """Makes the game's keys of the handheld's. A key that was already down does not count, but
    for one that steers. With `chord`, both turn buttons at once hold the piece: when they are let
    go, if `late`, as on a board where keeping them down pauses."""

    def __init__(
        self, rules: "Rules", settings: "Settings", chord: bool, late: bool = False
    ) -> None:
        self._late, self._waiting = late, 0
        self._swap_turns = settings.swap_turns
        self._chord = chord and settings.hold_chord and rules.hold != "none"
        self._up_drops = rules.up == "drop"
        self._may_drop = settings.hard_drop
        self._counted, self._meant = LEFT | RIGHT | DOWN, 0

    def hold_down(self, keys: int, pressed: int) -> None:
        """Call whenever the keys change."""
        self._counted |= pressed
        hold = 0
        if keys & _TURNS != _TURNS:
            hold, self._waiting = self._waiting, 0
        elif self._chord and pressed & _TURNS:
            self._counted &= ~(pressed & _TURNS)
            hold, self._waiting = (0, HOLD) if self._late else (HOLD, 0)
        if self._up_drops and not (self._may_drop and keys & FIRM):
            keys &= ~UP
        keys &= self._counted & ~(NEW | FIRM)
        if self._swap_turns:
            keys = keys & ~_TURNS | (CCW if keys & CW else 0) | (CW if keys & CCW else 0)
        self._meant = keys | hold

    def keys(self) -> int:
        return self._meant
