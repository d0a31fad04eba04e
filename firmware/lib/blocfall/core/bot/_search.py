"""Finds the best place that a piece can reach in time, a little in each tick."""

from ._skyline import HOPELESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._game import Game
    from ._skyline import Skyline

ROW = 256  # Speeds and depths are in these parts of a row.
LUCKS = 32_749  # a prime whose square a board keeps off the heap
_OUTLINES = b"\4\4\2\1\2\2\4"  # how many each kind of piece shows as it turns
_FIRST_WITH_HOLD = 4  # The attempts before this one are the four turns of the piece in hand.

# Effort is counted in units of about 0.1 ms on a Pico. A tick's last step may go over.
_EFFORT_A_TICK = 17
_TURN_EFFORT = 7
_STEP_EFFORT = 1
_GLANCE_EFFORT = 3
_WEIGH_EFFORT = 9


class Search:
    """Set the question and call `start`; then call `work` once a tick until `done`.

    It turns a stand-in for the piece each way, and from each turn walks it to both walls. All
    the while the stand-in falls as the real piece would, so at speed only the places that the
    stack does not cut off are weighed. It then does the same for the piece that a hold would
    bring, for as long as there is time.
    """

    def __init__(self, game: "Game", skyline: "Skyline", blur: int) -> None:
        # The question. A piece is `kind * 4 + turn`, and `other` is -1 if there is no hold.
        self.piece = self.other = self.x = self.y = 0
        self.drift = 0  # how far the piece falls before the first press
        self.fall = 0  # how far it falls from one press to the next
        self.room = 0  # the rows over the stack that can be counted on; below 0 in a rush
        self.luck = 0  # It decides this plan's mistakes.
        self.limit = self.ticks = 0  # the ticks that the search may take, and has taken

        # The answer.
        self.done = True
        self.plan_piece = self.plan_x = 0
        self.plan_way = 1  # clockwise, or -1
        self.plan_holds = False  # It is for the piece that a hold brings.
        self.plan_spins = False  # Once it has landed, the piece turns into a T-slot.

        self._rules, self._skyline, self._blur = game.rules, skyline, blur
        piece = game.state.falling
        self._stand_in = type(piece)(game.rules, piece.well, piece.shapes)
        self._stand_in.shapes = piece.shapes  # A class that adapts them must not do so twice.
        self._depth = self._way = self._hold_cost = 0  # These go with the stand-in.
        self._best = HOPELESS
        self._steps = self._search()

    def expect(self, piece: int) -> None:
        """Ask about a piece that has yet to enter."""
        self._stand_in.enter(piece)
        self.piece, self.x, self.y = piece, self._stand_in.x, self._stand_in.y

    def start(self) -> None:
        """Drop the last plan, and any search that is under way."""
        self.ticks = self.limit + 1  # A search that is out of time runs quickly to its end.
        while not self.done:
            next(self._steps)
        self.done = self.plan_holds = self.plan_spins = False
        self.plan_piece, self.plan_x = self.piece, self.x
        self.ticks, self._best = 0, HOPELESS

    def work(self) -> None:
        self.ticks += 1
        next(self._steps)

    def _search(self) -> "Iterator[None]":
        """Each yield ends a tick. It goes round for ever, since making a generator allocates."""
        skyline, stand_in = self._skyline, self._stand_in
        while True:
            skyline.survey()
            yield
            skyline.choose_style(self.room)
            effort = 0
            for attempt in range(_FIRST_WITH_HOLD if self.other < 0 else 2 * _FIRST_WITH_HOLD):
                piece = self.piece if attempt < _FIRST_WITH_HOLD else self.other
                if self.ticks > self.limit or attempt & 3 >= _OUTLINES[piece >> 2]:
                    continue
                if effort < _TURN_EFFORT // 2:
                    yield
                    effort = _EFFORT_A_TICK
                effort -= _TURN_EFFORT
                if not self._turn(piece, attempt):
                    continue
                for way in (-1, 1):
                    x, depth = stand_in.x, self._depth
                    while self.ticks <= self.limit:
                        if effort <= 0:
                            yield
                            effort = _EFFORT_A_TICK
                        effort -= _STEP_EFFORT
                        landing = skyline.landing(x)
                        if depth // ROW > landing:
                            break  # The stack or a wall is in the way.
                        if way < 0 or x != stand_in.x:
                            effort -= self._weigh(x, landing, attempt)
                        x += way
                        depth += self.fall
                        if depth // ROW > landing:
                            if not self._rules.lock_delay:
                                break
                            depth = landing * ROW  # It has landed, but may slide on.
            self.done = True
            yield

    def _turn(self, piece: int, attempt: int) -> bool:
        """Bring the stand-in to this attempt's turn. False if that is blocked.

        A piece's four attempts are: as it is; clockwise; again; and then back once from the
        start, or a third time clockwise where the rules turn only one way.
        """
        stand_in, turns = self._stand_in, attempt & 3
        self._way = -1 if turns == 3 and not self._rules.one_way else 1
        if not turns or self._way < 0:
            self._begin(piece, attempt >= _FIRST_WITH_HOLD)
        if turns:
            stand_in.y = self._depth // ROW
            if not stand_in.rotate(self._way):
                return False
            depth = stand_in.y * ROW + self._depth % ROW + self.fall
            self._depth = min(depth, stand_in.landing * ROW)
        self._skyline.take(stand_in.shape)
        return True

    def _begin(self, piece: int, holds: bool) -> None:
        """Put the stand-in where the piece will be at its first turn or shift."""
        stand_in, skyline = self._stand_in, self._skyline
        stand_in.kind, stand_in.turn, stand_in.x = piece >> 2, piece & 3, self.x
        stand_in.shape = stand_in.shapes[piece]
        stand_in.landing = stand_in.well.landing(stand_in.shape, self.x, self.y)
        fallen = self.fall if holds else self.drift
        self._depth = min(self.y * ROW + fallen, stand_in.landing * ROW)
        self._hold_cost = 0
        if holds and self._rules.hold == "swap":
            self._hold_cost = skyline.holding(self.piece >> 2) - skyline.holding(piece >> 2)

    def _weigh(self, x: int, y: int, attempt: int) -> int:
        """Make this place the plan if it is the best so far. Returns the effort that it took."""
        cost = self._skyline.cost(x, y, self._best - self._hold_cost)
        if cost == HOPELESS:
            return _GLANCE_EFFORT
        cost += self._hold_cost
        if self._blur:
            # Squaring gives each place an error of its own, which the same luck repeats.
            mixed = (self.luck + x * 577 + attempt * 4099) % LUCKS
            cost += mixed * mixed % LUCKS % self._blur
        if cost < self._best:
            self._best, self.plan_x, self.plan_way = cost, x, self._way
            self.plan_piece = self._stand_in.kind * 4 + self._stand_in.turn
            self.plan_holds, self.plan_spins = attempt >= _FIRST_WITH_HOLD, self._skyline.spins
        return _WEIGH_EFFORT
