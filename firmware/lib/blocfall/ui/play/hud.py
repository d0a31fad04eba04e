"""Keeps the score, level, lines, clock, previews and hold up to date, one of them a frame."""

from micropython import const

from ...core.events import BONUS, CLEARED, ENTERED, LEVELED, LOCKED, PUSHED
from .. import font
from .readouts import Note, Number, PieceBox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core import Game
    from ..canvas import Canvas
    from .layout import Layout

# Parts that may be out of date. The lowest bit is seen to first.
_HOLD = const(1)
_PREVIEW = const(2)  # and the next two bits
_SCORE = const(16)
_LINES = const(32)
_LEVEL = const(64)
_CLOCK = const(128)
_PIECES = const(15)
_NUMBERS = const(_SCORE | _LINES | _LEVEL)

_RESCORED = LOCKED | CLEARED | LEVELED
_HEAVY = LOCKED | CLEARED | ENTERED
_LONGEST_S = const(99 * 60 + 59)


def is_timed(game: "Game") -> bool:
    return bool(game.time_limit) or game.mode == "sprint"


class Hud:
    """Making one draws it."""

    def __init__(self, canvas: "Canvas", game: "Game", layout: "Layout", label: str) -> None:
        self._game = game
        self.busy = self._timed = is_timed(game)
        self.cares_for = _RESCORED | ENTERED | (PUSHED if game.rules.down_points == "each" else 0)
        self._score = Number(canvas, layout.score[0], layout.score[1], 6, large=True)
        x, y = layout.level
        self._level = Number(canvas, font.write(canvas, b"LV", x, y), y, 2)
        x, y = layout.lines
        if game.goal:
            self._lines = Number(canvas, x, y, 2)
            font.write(canvas, f"/{game.goal:02}".encode(), self._lines.right, y)
        else:
            self._lines = Number(canvas, font.write(canvas, b"LN", x, y), y, 4)
        if self._timed:
            x, y = layout.clock
            self._minutes = Number(canvas, x, y, 2)
            self._seconds = Number(canvas, font.write(canvas, b":", self._minutes.right, y), y, 2)
        shapes = game._piece.shapes
        self._previews = [PieceBox(canvas, slot, shapes) for slot in layout.previews]
        self._hold = PieceBox(canvas, layout.hold, shapes)
        self._note = Note(canvas, layout.note, layout.note_width, label)
        self._stale = _PIECES | _NUMBERS | (_CLOCK if self._timed else 0)
        while self._stale:
            self._draw_one()

    def update(self, events: int) -> None:
        """Call when `busy`, and for any of the events in `cares_for`."""
        if self._timed and not self._game.ticks % 60:
            self._stale |= _CLOCK
        if events & self.cares_for:
            self._stale |= _NUMBERS if events & _RESCORED else _SCORE
            if events & ENTERED:
                self._stale |= _PIECES
            if events & BONUS:
                self._note.announce(self._game.bonus)
        if events & _HEAVY:
            pass  # the game and the well have had this frame's time
        elif self._stale:
            self._draw_one()
        elif self._note.ticks_left:
            self._note.tick()
        self.busy = bool(self._timed or self._stale or self._note.ticks_left)

    def _draw_one(self) -> None:
        while self._stale:
            part = self._stale & -self._stale
            self._stale ^= part
            if self._draw(part):
                return

    def _draw(self, part: int) -> bool:
        game = self._game
        if part == _SCORE:
            return self._score.show(game.score)
        if part == _LINES:
            return self._lines.show(game.lines)
        if part == _LEVEL:
            return self._level.show(game.level)
        if part == _HOLD:
            return self._hold.show(game.state.in_hold * 4)
        if part == _CLOCK:
            seconds = min(game.ticks // 60, _LONGEST_S)
            if game.time_limit:
                seconds = game.time_limit // 60 - seconds
            self._minutes.show(seconds // 60)
            return self._seconds.show(seconds % 60)
        index = part // (2 * _PREVIEW)
        return index < len(self._previews) and self._previews[index].show(game._dealer.queue[index])
