"""Games whose keys are worked out beforehand, so that playing them costs the board nothing."""

from dataclasses import dataclass, field
from typing import Any

from blocfall.core import DOWN, HOLD, LEFT, RIGHT, UP, Game
from blocfall.core.bot import Bot
from blocfall.core.events import DROPPED, HELD, SHIFTED, TURNED
from blocfall.session.duel import Duel, Rival
from blocfall.session.round import Round
from blocfall.session.setup import Setup
from blocfall_tools.sim.unixport.rig.games import game_of

HUMAN_TAP_TICKS = 3  # That is 50 ms.

# The firmware ignores a direction for a moment after its opposite, and after a click of the stick.
_DEAF_TICKS = 7
_DIRECTIONS = LEFT | RIGHT | DOWN | UP
_DEAFENS = {LEFT: RIGHT, RIGHT: LEFT, UP: DOWN, DOWN: UP, HOLD: _DIRECTIONS}
_ANSWERS = SHIFTED | TURNED | DROPPED | HELD
_HOLD_EVERY = 9  # One piece in so many is held, since the bot seldom holds.


@dataclass
class Plan:
    """`Game(**arguments)`, with each tick's keys and what they led to.

    In a `demo` the board's own bot finds the same keys. `settings` are the player's; in
    versus they have the bot's `strength`.
    """

    arguments: dict[str, Any]
    demo: bool = False
    settings: dict[str, Any] = field(default_factory=dict)
    keys: list[int] = field(default_factory=list)
    events: list[int] = field(default_factory=list)
    taps: list[int] = field(default_factory=list)  # A press changed the picture on these ticks.
    outcome: list[int] = field(default_factory=list)  # It has the ticks, score, lines and pieces.

    def script(self) -> dict[str, Any]:
        """What `rig.games.begin` takes, and the keys for the pins."""
        return {
            "arguments": self.arguments,
            "demo": self.demo,
            "settings": {"music": True, "sound": True, "ghost": "auto"} | self.settings,
            "keys": [0] * len(self.keys) if self.demo else self.keys,
        }


class Thumbs:
    """The bot's choices, pressed for `tap_ticks` each and as a stick allows."""

    def __init__(self, game: Game, tap_ticks: int, strength: int | None = None) -> None:
        self._game = game
        self._bot = Bot(game, strength)
        self._tap_ticks = tap_ticks
        self._key = self._ticks_left = 0
        self._held_at = -1
        self._deaf_until = dict.fromkeys(_DEAFENS, 0)

    def keys(self) -> int:
        ticks = self._game.ticks
        if self._ticks_left:
            self._ticks_left -= 1
        else:
            key = self._choice() if ticks else 0  # The first tick has NEW still down.
            if key != self._key:
                free = not self._key and ticks >= self._deaf_until.get(key, 0)
                self._key = key if free else 0
                self._ticks_left = self._tap_ticks - 1 if self._key else 0
        for other in self._deaf_until:
            if other & _DEAFENS.get(self._key, 0):
                self._deaf_until[other] = ticks + _DEAF_TICKS
        return self._key

    def _choice(self) -> int:
        game = self._game
        due = game.placed % _HOLD_EVERY == _HOLD_EVERY - 1 and game.placed != self._held_at
        if due and game.rules.hold != "none" and game.piece() and not self._key:
            self._held_at = game.placed
            return HOLD
        return self._bot.keys()


def plan(
    ticks: int,
    *,
    demo: bool = False,
    tap_ticks: int = HUMAN_TAP_TICKS,
    settings: dict[str, Any] | None = None,
    **arguments: Any,
) -> Plan:
    """Play `Game(**arguments)` for so many ticks, or up to the tick before it would end."""
    made = Plan(arguments, demo, settings or {})
    game = game_of(arguments)
    player = Bot(game) if demo else Thumbs(game, tap_ticks)
    played, keys = Round(game, player), 0
    if "strength" in made.settings:
        setup = Setup(**arguments)
        setup.opponent = f"bot {made.settings['strength']}"
        setup.rival = Rival(setup)
        played = Duel(game, player, setup)
    while game.ticks < ticks:
        before, held, keys = _visible(game), keys, player.keys()
        events = played.advance(keys)
        if game.over:
            break
        if keys & ~held and events & _ANSWERS and _visible(game) != before and not demo:
            made.taps.append(len(made.keys))
        made.keys.append(keys)
        made.events.append(events)
        made.outcome = [game.ticks, game.score, game.lines, game.placed]
    return made


def _visible(game: Game) -> set[tuple[int, int]]:
    piece = game.piece()
    return {(x, y) for x, y in piece[1] if y >= 0} if piece else set()
