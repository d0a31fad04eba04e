"""A player for any rule set, which has only the keys to play with.

>>> from blocfall.core import Game
>>> game = Game("modern", mode="lucky")
>>> bot = Bot(game)
>>> while not game.over:
...     happened = game.tick(bot.keys())
>>> game.won
True
"""

from .._pilot import CCW, CW, DOWN, HOLD, LEFT, RIGHT, UP
from ._search import ROW, Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._game import Game

# Ticks from one press to the next: a pace that can be watched, unless time is short.
_EASY_PACE = 6
_FASTEST_PACE = 2
_PRESSES_A_PIECE = 20  # more than any piece needs, to leave time for thinking and to spare
_TALLEST_PIECE = 4


class Bot:
    """Call `keys()` once before each tick. It allocates nothing, and never changes the game."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._piece = game._piece
        self._search = Search(game)
        self._placed = -1  # the game's count when the piece in hand entered
        self._may_hold = False
        self._pace = self._pause = 0
        self._pressed = 0  # the latest press, until its outcome has been checked
        self._x = self._turn = 0  # of the piece, before that press

        rules = game.rules
        self._drop_key = UP if rules.up == "drop" else DOWN
        self._taps_drop = rules.up == "drop" or not (rules.down_repeat or rules.down_speedup)

    def keys(self) -> int:
        game = self._game
        if not self._piece.live:
            return 0
        if game.placed != self._placed:
            self._placed = game.placed
            self._may_hold = game.rules.hold != "none"
            self._think_again()  # and lets go of Down, which each piece needs afresh
        elif not self._search.done:
            self._search.work()
        elif self._pressed and self._surprised():
            self._think_again()
        elif self._pause:
            self._pause -= 1
        else:
            return self._press()
        return 0

    def _think_again(self) -> None:
        game = self._game
        speed = ROW * game.rules.gravity_unit // game._pilot.period + 1
        ticks_to_land = (game._well.top - self._piece.y - _TALLEST_PIECE) * ROW // speed
        self._pace = min(max(ticks_to_land // _PRESSES_A_PIECE, _FASTEST_PACE), _EASY_PACE)
        self._pressed = self._pause = 0
        self._search.restart(speed, self._pace)

    def _surprised(self) -> bool:
        """Whether the latest press was blocked, or brought another piece."""
        pressed, self._pressed = self._pressed, 0
        return pressed == HOLD or (self._piece.x == self._x and self._piece.turn == self._turn)

    def _press(self) -> int:
        piece, search = self._piece, self._search
        if self._may_hold and search.plan_is_poor:
            self._may_hold = False
            key = HOLD
        elif piece.turn != search.plan_turn:
            key = CW if search.plan_way > 0 else CCW
        elif piece.x != search.plan_x:
            key = RIGHT if piece.x < search.plan_x else LEFT
        else:
            self._pause = self._pace - 1 if self._taps_drop else 0
            return self._drop_key
        self._pressed, self._x, self._turn = key, piece.x, piece.turn
        self._pause = self._pace - 1
        return key
