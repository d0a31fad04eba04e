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
from .._well import WALL
from ._search import LUCKS, ROW, Search
from ._skyline import NUB_DOWN, Skyline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._game import Game

# Each habit has a value for the solo player, and then one for each strength.
_EASY_PACE = (6, 17, 13, 9, 6, 2)  # ticks from one press to the next
_FASTEST_PACE = (2, 10, 7, 5, 4, 2)  # the same, when time is short
_LOOK = (0, 70, 45, 30, 22, 0)  # ticks before the first press
_LINGER = (0, 90, 45, 20, 8, 0)  # ticks before the drop
_BLUR = (0, 150, 80, 45, 10, 0)  # the most by which it misjudges a place's cost
_SLIPS = (0, 24, 8, 3, 0, 0)  # pieces in 256 that it drops a column off, when the stack is high
_CAUTION = (99, 0, 2, 4, 6, 8)  # the free rows that it needs to build for quads
_USES_HOLD = (True, False, False, False, True, True)

_STRONGEST = 5
_PRESSES_A_PIECE = 20  # This is more than any piece needs, to leave time for thinking.
_PRESSES_TO_A_WALL = 6
_TALLEST_PIECE = 4
_ROOM_TO_BE_CALM = 8  # With this many free rows it never slips.
_SPARE_TICKS = 4  # So much of the lock delay is not spent on thinking.
_TICKS_TO_SPIN = 10  # A shorter lock delay is too short for T-spins.
_STIR = 7919  # Any large prime serves to turn the clock into luck.
_NES_ENTRY_DELAY = 12  # It is 10 to 18 ticks, and no field of the rules tells it.


class Bot:
    """Call `keys()` once before each tick. It allocates nothing, and never changes the game.

    `strength` is 1 to 5 for an opponent, or None for a solo player, which only tries to last.
    """

    def __init__(self, game: "Game", strength: int | None = None) -> None:
        if strength is not None and not (type(strength) is int and 1 <= strength <= _STRONGEST):
            raise ValueError(f"strength must be from 1 to 5, or None, not {strength!r}")
        self.strength = strength
        self._game = game
        self._piece = piece = game.state.falling
        self._habit = habit = strength or 0
        rules = game.rules
        can_spin = rules.bonuses and rules.lock_delay >= _TICKS_TO_SPIN and not rules.one_way
        spins = can_spin and strength == _STRONGEST
        skyline = Skyline(piece.well, piece.shapes, _CAUTION[habit], spins)
        self._search = Search(game, skyline, _BLUR[habit])
        self._placed = -1  # the game's count when the plan was begun, or -1 during a clear
        self._top = 0  # of the stack, when the plan was begun
        self._may_hold = False
        self._pace = self._pause = self._linger = 0  # in ticks
        self._before = -1  # the piece's column and turn before the latest press, if that moves it

    def keys(self) -> int:
        game, piece = self._game, self._piece
        if not piece.live and (piece.well.full_rows or not game.state.queue):
            self._placed = -1
        elif game.placed != self._placed:
            # This tick also lets go of Down, which each piece needs afresh.
            self._think(game.rules.hold != "none" and _USES_HOLD[self._habit])
            self._placed = game.placed
        elif piece.well.top != self._top:  # The stack has risen under the piece.
            self._think(False)
        elif self._pause > 0 or not self._search.done:
            self._pause -= 1
            if not self._search.done:
                self._search.work()
        elif piece.live:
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

    def _think(self, may_hold: bool) -> None:
        """Plan for the falling piece, or between pieces for the next, in the time that it has."""
        game, piece, search = self._game, self._piece, self._search
        rules, habit = game.rules, self._habit
        if piece.live:
            search.piece, search.x, search.y = piece.kind * 4 + piece.turn, piece.x, piece.y
        else:
            search.expect(game.state.queue[0])
        period = rules.gravity[min(game.level - rules.levels[0], len(rules.gravity) - 1)]
        speed = ROW * rules.gravity_unit // period + 1
        self._top = top = piece.well.top
        ticks_to_land = max(top - search.y - _TALLEST_PIECE, 0) * ROW // speed
        pace = ticks_to_land // _PRESSES_A_PIECE
        self._pace = min(max(pace, _FASTEST_PACE[habit]), _EASY_PACE[habit])
        self._pause = min(_LOOK[habit], ticks_to_land // 3)
        self._linger, self._before = _LINGER[habit], -1

        ticks = rules.width * 2  # The search takes at most about so long for one piece.
        search.limit = max(ticks_to_land // 2 + rules.lock_delay - _SPARE_TICKS, ticks)
        self._may_hold = may_hold and search.limit > ticks
        search.other = -1
        if self._may_hold:
            search.other = self._piece_from_hold()
            ticks = min(search.limit, 2 * ticks)

        first_press = max(ticks * 3 // 4, self._pause)
        search.drift = speed * max(first_press - self._ticks_to_entry(), 0)
        search.fall = speed * self._pace
        rows = (search.drift + search.fall * _PRESSES_TO_A_WALL) // ROW
        search.room = -1 if search.y + rows > top else max(top - game.incoming - rows // 2, 0)
        search.luck = (game.ticks + game.score) % LUCKS * _STIR % LUCKS
        search.start()

    def _piece_from_hold(self) -> int:
        """The piece that a hold would bring, or -1 if that cannot be seen."""
        state = self._game.state
        if state.in_hold >= 0:
            return state.in_hold * 4
        place = 0 if self._piece.live else 1
        return state.queue[place] if place < len(state.queue) else -1

    def _ticks_to_entry(self) -> int:
        rules = self._game.rules
        if self._piece.live:
            return 0
        if self._placed < 0:
            return rules.clear_delay
        return _NES_ENTRY_DELAY if rules.engine == "nes" else rules.entry_delay

    def _press(self) -> int:
        """The next key of the plan: the hold, the turns, the shifts and then the drop."""
        piece, search, rules = self._piece, self._search, self._game.rules
        place = (piece.x + WALL) * 4 + piece.turn
        turn, way, x = search.plan_piece & 3, search.plan_way, search.plan_x
        if search.room < _ROOM_TO_BE_CALM and search.luck & 255 < _SLIPS[self._habit]:
            x += 1 if search.luck & 256 else -1
        if search.plan_spins and piece.x == x:
            if piece.turn == turn and piece.y < piece.landing:
                return DOWN
            if piece.turn == turn or piece.turn == NUB_DOWN:
                turn, way = NUB_DOWN, NUB_DOWN - turn

        if search.plan_holds and self._may_hold:
            self._may_hold, key, place = False, HOLD, -1
        elif place == self._before or piece.kind != search.plan_piece >> 2:
            self._think(False)  # The latest press was blocked.
            return 0
        elif piece.turn != turn:
            key = CW if way > 0 else CCW
        elif piece.x != x:
            key = RIGHT if piece.x < x else LEFT
        elif self._linger:
            self._linger -= 1
            return 0
        elif self._game.state.up_drops:
            key, place = UP, -1
        elif rules.down_repeat or rules.down_speedup:
            return DOWN
        else:
            key, place = DOWN, -1
        self._before, self._pause = place, self._pace - 1
        return key
