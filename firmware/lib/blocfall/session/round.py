"""One game being played: by whom, its count, what is cheered, and how it ends."""

from ..core.events import BONUS, CLEARED, ENDED, ENTERED, LEVELED, QUAD
from ..keys import CCW, CW, DOWN, FIRM, HOLD, LEFT, NEW, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from ..core import Game
    from ..saves.settings import Settings

    class Player(Protocol):
        """A person, the bot or a replay."""

        def keys(self) -> int: ...


# `Round.tick` returns these beside the game's own events.
COUNTED = 1 << 20  # `Round.count` has changed.
CHEERED = 1 << 21  # `Round.cheers` has something to celebrate.
UNDONE = 1 << 22  # A piece has been taken back.

# These may be cheered, and so may the bits of `Game.bonus`.
NEW_LEVEL = 256
NEW_BEST = 512
WIN = 1024
ATTACK = 2048
ATTACKED = 4096
AHEAD = 8192
BEHIND = 16384

_BEAT_FRAMES = 20
_MAY_BE_CHEERED = BONUS | CLEARED | LEVELED | ENTERED | ENDED
_TURNS = CW | CCW
_LOOK_FRAMES = 60
_FRAMES_A_ROW = 8
_FRAMES_A_LETTER = 15


class Round:
    """Every front end plays a game by calling `tick` once a frame. That allocates nothing.

    The game's `undo` and `change_level` may be called between ticks, and the next tick reports it.
    """

    opponent = ""  # Only a round of versus has one.
    gap: "bytes | bytearray" = b""  # Only a sprint has one.

    def __init__(self, game: "Game", player: "Player") -> None:
        self.game = game
        self.player = player
        self.score_to_beat = 0  # It is 0 if there is none, or once it is beaten.
        self.cheers = 0
        self.verdict: int | None = None  # In the end it is 1 for a win, -1 for a loss, 0 a draw.
        self.start(False)

    def start(self, counted: bool) -> None:
        """Begin, or go on after a pause. If `counted`, the game waits for a count from 3 to 0."""
        self.count = 0
        self._wait = 3 * _BEAT_FRAMES if counted else 0
        self._placed, self._level = self.game.placed, self.game.level

    def tick(self) -> int:
        """Play one frame, and return its events."""
        if self._wait:
            return self._count_down()
        game, keys = self.game, self.player.keys()
        events = UNDONE if game.placed < self._placed else 0
        if game.level != self._level and not events:
            events = LEVELED
        events |= self.advance(keys)
        if events:
            self._placed, self._level = game.placed, game.level
            if events & _MAY_BE_CHEERED and self._find_cheers(events):
                events |= CHEERED
        return events

    def advance(self, keys: int) -> int:
        """Tick the game, and reach the verdict. A subclass plays its rival or judges its goal."""
        events = self.game.tick(keys)
        if events & ENDED:
            self.verdict = 1 if self.game.won else -1
        return events

    def serial_line(self) -> str:
        game = self.game
        return (
            f"GAME OVER score={game.score} lines={game.lines} level={game.level} "
            f"pieces={game.placed} time={clock(game.ticks)} "
            f"won={'yes' if self.verdict == 1 else 'no'}"
        )

    def _count_down(self) -> int:
        self._wait -= 1
        if not self._wait:
            self.game.charge()
        before, self.count = self.count, self._wait and self._wait // _BEAT_FRAMES + 1
        return COUNTED if self.count != before else 0

    def _find_cheers(self, events: int) -> int:
        game = self.game
        cheers = game.bonus if events & BONUS else 0
        if events & CLEARED and game.cleared == 4:
            cheers |= QUAD
        if events & LEVELED:
            cheers |= NEW_LEVEL
        if events & ENDED and self.verdict == 1:
            cheers |= WIN
        if 0 < self.score_to_beat < game.score:
            self.score_to_beat = 0
            cheers |= NEW_BEST
        self.cheers = cheers
        return cheers


class Person:
    """Turns the handheld's keys into the game's, as the player's settings ask.

    A button that was already down does not count, but a direction that steers does. With `chord`,
    both turn buttons at once hold the piece. With `late` they do so only as they are let go, for a
    board on which keeping them down pauses.
    """

    def __init__(self, game: "Game", settings: "Settings", chord: bool, late: bool) -> None:
        self._late, self._waiting = late, 0
        self._swap_turns = settings.swap_turns
        self._chord = chord and settings.hold_chord and game.rules.hold != "none"
        self._up_drops = game.state.up_drops
        self._may_drop = settings.hard_drop
        self._counted, self._meant = LEFT | RIGHT | DOWN, 0

    def hold_down(self, keys: int, pressed: int) -> None:
        """Call it whenever the keys change."""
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


class Ending:
    """The last look at the well. Add one to `frames` in each frame after the game is over."""

    def __init__(self, game: "Game") -> None:
        self.frames = 0
        self.scrolls = game.rules.ending == "scroll"
        self._rows = game.rules.height if game.rules.ending == "fill" and not game.won else 0
        self.length = _LOOK_FRAMES + self._rows * _FRAMES_A_ROW

    def rows_filled(self) -> int:
        """How many rows are covered by now, from the floor up."""
        return min(self.frames // _FRAMES_A_ROW, self._rows)

    def filling(self) -> bool:
        return bool(self._rows) and self.frames // _FRAMES_A_ROW <= self._rows

    def banner(self, verdict: str, letters: int) -> str:
        """The verdict, or so many letters of it as it scrolls by."""
        if not self.scrolls:
            return verdict
        loop = verdict + " - "
        start = self.frames // _FRAMES_A_LETTER % len(loop)
        return (loop * (letters // len(loop) + 2))[start : start + letters]


def clock(ticks: int, exact: bool = False) -> str:
    """A time in minutes and seconds; and hundredths, if `exact`."""
    seconds = ticks // 60
    text = f"{seconds // 60}:{seconds % 60:02}"
    return f"{text}.{ticks % 60 * 100 // 60:02}" if exact else text


def quad_share(game: "Game") -> int:
    """The percentage of the lines that went in quads."""
    return min(game.quads * 400 // max(game.lines, 1), 100)
