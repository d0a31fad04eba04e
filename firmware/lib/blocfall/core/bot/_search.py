"""Finds the best place that the falling piece can reach in time, a little in each tick."""

from .._piece import KICKS
from ._skyline import FATAL, Skyline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._game import Game

ROW = 256  # speeds and depths are in these parts of a row

# Effort is counted in units of about 0.1 ms on a Pico.
_EFFORT_A_TICK = 25
_TURN_EFFORT = 6
_KICK_EFFORT = 6
_STEP_EFFORT = 2
_WEIGH_EFFORT = 3  # and one more for each column of the shape


class Search:
    """After `restart`, call `work` once a tick until `done`; then read the plan.

    It turns a stand-in for the piece each way, and from each turn walks it to both walls. All
    the while the stand-in falls as the real piece would, so at speed only the places that the
    stack does not cut off are weighed.
    """

    def __init__(self, game: "Game") -> None:
        self.done = False
        self.plan_x = self.plan_turn = 0
        self.plan_way = 1  # clockwise, or -1
        self.plan_is_poor = False  # it leaves a hole, or loses the game

        # The stand-in: what the kicks ask of a piece, its shape, and its y more finely.
        self.well = game._well
        self.kind = self.turn = self.x = self.y = self._depth = 0
        self._shape = game._piece.shape

        self._rules = game.rules
        self._piece = game._piece
        self._kick: "Any" = KICKS[game.rules.kicks]
        self._skyline = Skyline(game._well)
        self._ticks = self._effort = self._best = self._turns = 0
        self._turn_way = 1
        self._walk_way = 0  # 0 between walks
        self._press_fall = 0  # how far the piece falls from one press to the next
        self._start_depth = 0  # where it will be when the search is done
        self._turned_x = self._turned_depth = 0  # where the walks begin

    def restart(self, speed: int, press_ticks: int) -> None:
        piece = self._piece
        self.done = False
        self.plan_x, self.plan_turn, self.plan_is_poor = piece.x, piece.turn, True
        self._ticks = self._walk_way = 0
        self._turns = -1
        self._best = 2 * FATAL
        self._press_fall = speed * press_ticks
        search_ticks = self.well.width * 3 // 2  # near enough: a plan that fails is made again
        self._start_depth = min(piece.y * ROW + speed * search_ticks, piece.landing * ROW)

    def work(self) -> None:
        self._ticks += 1
        if self._ticks == 1:
            self._skyline.survey()
        elif self._ticks == 2:
            self._skyline.measure()
        else:
            self._explore()

    def _explore(self) -> None:
        """Go on while this tick's effort would cover the worst that the next step can cost."""
        skyline = self._skyline
        self._effort = _EFFORT_A_TICK
        while True:
            if self._walk_way:
                if self._effort < _STEP_EFFORT + _WEIGH_EFFORT + skyline.shape_width:
                    return
                self._walk()
            else:
                self.done = self._turns == 3
                if self.done or self._effort < _TURN_EFFORT + _KICK_EFFORT:
                    return
                self._next_turn()

    def _next_turn(self) -> None:
        """Unturned, clockwise once, twice; then back once, or a third time where it cannot."""
        piece = self._piece
        self._effort -= _TURN_EFFORT
        self._turns = turns = self._turns + 1
        self._turn_way = -1 if turns == 3 and not self._rules.one_way else 1
        if turns == 0 or self._turn_way < 0:
            self.kind, self.turn = piece.kind, piece.turn
            self._turned_x, self._turned_depth = piece.x, self._start_depth
        self.x, self._depth = self._turned_x, self._turned_depth
        if turns and not self._rotate():
            return
        self._shape = shape = piece.shapes[self.kind * 4 + self.turn]
        self._skyline.take(shape)
        floor = self._skyline.landing(self.x) * ROW
        if self._depth >= floor + ROW:
            return  # under an overhang, where the skyline tells nothing
        self._turned_x = self.x
        self._turned_depth = min(self._depth + (self._press_fall if turns else 0), floor)
        # A piece with only two states has nothing new to show after its first turn.
        if turns < 2 or shape is not piece.shapes[self.kind * 4 + (self.turn ^ 2)]:
            self._walk_way = -1
            self.x += 1  # so that the first step weighs it where it stands

    def _rotate(self) -> bool:
        turn = (self.turn + self._turn_way) & 3
        shape = self._piece.shapes[self.kind * 4 + turn]
        self.y = y = self._depth // ROW
        if not self.well.fits(shape, self.x, y):
            self._effort -= _KICK_EFFORT
            if not self._kick(self, shape, self._turn_way):
                return False
        self.turn = turn
        self._depth += (self.y - y) * ROW
        return True

    def _walk(self) -> None:
        self._effort -= _STEP_EFFORT
        self.x += self._walk_way
        landing = self._skyline.landing(self.x)
        if self._depth // ROW <= landing:
            self._weigh(landing)
            self._depth += self._press_fall
            if self._depth // ROW <= landing:
                return
            self._depth = landing * ROW
            if self._rules.lock_delay:  # it has landed, but may slide on
                return
        self.x, self._depth = self._turned_x, self._turned_depth
        self._walk_way = 1 if self._walk_way < 0 else 0

    def _weigh(self, landing: int) -> None:
        skyline = self._skyline
        self._effort -= _WEIGH_EFFORT + skyline.shape_width
        cost = skyline.cost(self._shape, self.x, landing)
        if cost < self._best:
            self._best = cost
            self.plan_x, self.plan_turn, self.plan_way = self.x, self.turn, self._turn_way
            self.plan_is_poor = skyline.covers or cost > FATAL // 2
