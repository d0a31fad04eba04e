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
from ._skyline import Skyline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._game import Game

# The solo player, and then each strength. In ticks: from one press to the next, at ease and when
# time is short; the look at a new piece; and the wait before a drop. Then the most by which it
# misjudges a place's cost, and how many pieces in 256 it drops one column off.
_HABITS = (
    (6, 2, 0, 0, 0, 0),
    (18, 10, 70, 100, 150, 40),
    (13, 6, 40, 60, 80, 16),
    (9, 4, 25, 30, 35, 6),
    (6, 3, 10, 12, 15, 2),
    (2, 2, 0, 0, 0, 0),
)
_PRESSES_A_PIECE = 20  # more than any piece needs, to leave time for thinking and to spare
_TALLEST_PIECE = 4


class Bot:
    """Call `keys()` once before each tick. It allocates nothing, and never changes the game.

    `strength` is 1 to 5 for an opponent, or None for a solo player, which only tries to last.
    """

    def __init__(self, game: "Game", strength: int | None = None) -> None:
        if strength is not None and not (type(strength) is int and 1 <= strength <= 5):
            raise ValueError(f"strength must be from 1 to 5, or None, not {strength!r}")
        self.strength = strength
        self._game = game
        self._piece = game._piece
        self._habits = _HABITS[strength or 0]
        if strength and strength > 3:
            from ._builder import Builder

            skyline: Skyline = Builder(game, strength == 5)
        else:
            skyline = Skyline(game._well)
        self._search = Search(game, skyline, self._habits[4], self._habits[5])
        self._placed = -1  # the game's count when the piece in hand entered
        self._top = 0  # of the stack, when the plan was begun
        self._may_hold = False
        self._pace = self._pause = self._linger = 0
        self._pressed = 0  # the latest press, until its outcome has been checked
        self._x = self._turn = 0  # of the piece, before that press

        rules = game.rules
        self._drop_key = UP if rules.up == "drop" else DOWN
        self._taps_drop = rules.up == "drop" or not (rules.down_repeat or rules.down_speedup)

    def keys(self) -> int:
        game = self._game
        if not self._piece.live:
            self._placed = -1
        elif game.placed != self._placed:
            self._placed = game.placed
            self._may_hold = game.rules.hold != "none"
            self._think_again()  # and lets go of Down, which each piece needs afresh
        elif game._well.top != self._top:  # the stack has risen under the piece
            self._think_again()
        elif not self._search.done:
            self._search.work()
        elif self._pressed and self._surprised():
            self._think_again()
        elif self._pause:
            self._pause -= 1
        else:
            return self._press()
        return 0

    def snapshot(self) -> dict[str, object]:
        """The bot as plain JSON data, for `restore`. Take the game's at the same moment."""
        from ._saved import snapshot

        return snapshot(self)

    @staticmethod
    def restore(game: "Game", data: object) -> "Bot":
        """A bot that goes on exactly as the snapshot's would. ValueError if that is damaged."""
        from ._saved import restore

        bot: Bot = restore(Bot, game, data)
        return bot

    def _think_again(self) -> None:
        game = self._game
        easy, fastest, look, self._linger, _, _ = self._habits
        self._top = game._well.top
        speed = ROW * game.rules.gravity_unit // game._pilot.period + 1
        ticks_to_land = max(self._top - self._piece.y - _TALLEST_PIECE, 0) * ROW // speed
        self._pace = min(max(ticks_to_land // _PRESSES_A_PIECE, fastest), easy)
        self._pressed = 0
        self._pause = min(look, ticks_to_land // 4)
        self._search.restart(speed, self._pace, self._pause, self._may_hold and self.strength == 5)

    def _surprised(self) -> bool:
        """Whether the latest press was blocked, or brought a piece that has no plan."""
        pressed, self._pressed = self._pressed, 0
        return pressed == HOLD or (self._piece.x == self._x and self._piece.turn == self._turn)

    def _press(self) -> int:
        piece, search = self._piece, self._search
        if self._may_hold and (search.plan_holds or search.plan_is_poor):
            self._may_hold = False
            if search.plan_holds:
                self._pause = self._pace - 1
                return HOLD
            key = HOLD
        elif piece.turn != search.plan_turn:
            key = CW if search.plan_way > 0 else CCW
        elif piece.x != search.plan_x:
            key = RIGHT if piece.x < search.plan_x else LEFT
        elif search.plan_spins:
            if piece.y < piece.landing:
                return DOWN
            search.plan_spins, search.plan_turn = False, 2  # its nub turns down into the slot
            search.plan_way = 2 - piece.turn
            return 0
        elif self._linger:
            self._linger -= 1
            return 0
        else:
            self._pause = self._pace - 1 if self._taps_drop else 0
            return self._drop_key
        self._pressed, self._x, self._turn = key, piece.x, piece.turn
        self._pause = self._pace - 1
        return key
