"""Finds the best place that the falling piece can reach in time, a little in each tick."""

from .._piece import KICKS
from ._skyline import FATAL, HOPELESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._game import Game
    from ._skyline import Skyline

ROW = 256  # speeds and depths are in these parts of a row
_LUCKS = 32_749  # a prime whose square a board keeps off the heap

# Effort is counted in units of about 0.1 ms on a Pico.
_EFFORT_A_TICK = 25
_TURN_EFFORT = 6
_KICK_EFFORT = 6
_STEP_EFFORT = 2
_GLANCE_EFFORT = 3  # at a hopeless place or at the hold; and a tick's mistakes


class Search:
    """After `restart`, call `work` once a tick until `done`; then read the plan.

    It turns a stand-in for the piece each way, and from each turn walks it to both walls. All
    the while the stand-in falls as the real piece would, so at speed only the places that the
    stack does not cut off are weighed. It may then do the same for the piece that a hold would
    bring. `blur` and `slips` are its mistakes, as in the bot's habits.
    """

    def __init__(self, game: "Game", skyline: "Skyline", blur: int, slips: int) -> None:
        self.done = False
        self.plan_x = self.plan_turn = 0
        self.plan_way = 1  # clockwise, or -1
        self.plan_is_poor = False  # it leaves a hole, or loses the game
        self.plan_holds = False  # it is for the piece that a hold brings
        self.plan_spins = False  # once it has landed, the piece turns into a T-slot

        # The stand-in: what the kicks ask of a piece, its shape, and its y more finely.
        self.well = game._well
        self.kind = self.turn = self.x = self.y = self._depth = 0
        self._shape = game._piece.shape

        self._game = game
        self._rules = game.rules
        self._piece = game._piece
        self._kick: "Any" = KICKS[game.rules.kicks]
        self._skyline: "Any" = skyline
        self._blur, self._slips = blur, slips
        self._luck = 0  # decides this plan's mistakes
        self._threat = 0  # rows that it should allow for
        self._other = -1  # the dealt piece that a hold would bring, if that is to be weighed
        self._keeping = 0  # the cost of what would be left in the hold
        self._ticks = self._effort = self._best = self._turns = 0
        self._turn_way = 1
        self._walk_way = 0  # 0 between walks
        self._press_fall = 0  # how far the piece falls from one press to the next
        self._start_depth = 0  # where it will be when the search is done
        self._turned_x = self._turned_depth = 0  # where the walks begin

    def restart(self, speed: int, press_ticks: int, idle_ticks: int, weigh_hold: bool) -> None:
        game, piece = self._game, self._piece
        self._press_fall = speed * press_ticks
        self._luck = (game.ticks + game.score) % _LUCKS * 7919 % _LUCKS
        self._threat = game.incoming + speed // 32
        self._other = -1
        # Near enough: a plan that fails is made again.
        search_ticks = self.well.width * 3 // 2
        if weigh_hold and speed * search_ticks * 3 < (self.well.top - piece.y - 2) * ROW:
            search_ticks *= 2
            if game.state.in_hold >= 0:
                self._other = game.state.in_hold * 4
            elif game.state.queue:
                self._other = game.state.queue[0]
        fall = speed * (search_ticks + idle_ticks)
        self._start_depth = min(piece.y * ROW + fall, piece.landing * ROW)
        self.rewind()

    def rewind(self) -> None:
        self.done = self.plan_holds = self.plan_spins = False
        self.plan_x, self.plan_turn, self.plan_is_poor = self._piece.x, self._piece.turn, True
        self._ticks = self._walk_way = 0
        self._turns = -1
        self._best = HOPELESS

    def work(self) -> None:
        self._ticks += 1
        if self._ticks == 1:
            self._skyline.survey(self._threat)
        elif self._ticks == 2:
            self._skyline.measure()
        else:
            self._explore()

    def _explore(self) -> None:
        """Go on while this tick's effort would cover the worst that the next step can cost."""
        skyline = self._skyline
        self._effort = _EFFORT_A_TICK - (_GLANCE_EFFORT if self._blur else 0)
        while True:
            if self._walk_way:
                if self._effort < _STEP_EFFORT + skyline.effort + skyline.shape_width:
                    return
                self._walk()
            else:
                self.done = self._turns == (3 if self._other < 0 else 7)
                if self.done and self._luck & 255 < self._slips:
                    self.plan_x += 1 if self._luck & 256 else -1
                if self.done or self._effort < _TURN_EFFORT + _KICK_EFFORT:
                    return
                self._next_turn()

    def _next_turn(self) -> None:
        """Unturned, clockwise once, twice; then back once, or a third time where it cannot."""
        piece, other = self._piece, self._other
        self._turns += 1
        turns = self._turns & 3
        if turns > 1 and self._skyline.two_sided >> self.kind & 1:
            return
        self._effort -= _TURN_EFFORT
        self._turn_way = -1 if turns == 3 and not self._rules.one_way else 1
        if turns == 0 or self._turn_way < 0:
            self.kind, self.turn = piece.kind, piece.turn
            self._turned_x, self._turned_depth = piece.x, self._start_depth
            self._keeping = 0
            if self._turns > 3:
                self._effort -= _GLANCE_EFFORT
                self.kind, self.turn = other >> 2, other & 3
                self._turned_x, self._turned_depth = piece.entry_x, piece.entry_y * ROW
                if self._rules.hold == "swap":
                    self._keeping = self._skyline.keeping(piece.kind)
                    self._keeping -= self._skyline.keeping(self.kind)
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
        cost = skyline.cost(self._shape, self.x, landing)
        if cost == HOPELESS:
            self._effort -= _GLANCE_EFFORT
            return
        self._effort -= skyline.effort + skyline.shape_width
        cost += self._keeping
        if self._blur:
            mixed = (self._luck + self.x * 577 + self.turn * 4099) % _LUCKS
            cost += mixed * mixed % _LUCKS % self._blur
        if cost < self._best:
            self._best = cost
            self.plan_x, self.plan_turn, self.plan_way = self.x, self.turn, self._turn_way
            self.plan_is_poor = self._other < 0 and (skyline.covers or cost > FATAL // 2)
            self.plan_holds, self.plan_spins = self._turns > 3, skyline.spins
