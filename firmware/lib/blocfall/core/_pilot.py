"""Moves the falling piece, tick by tick: the keys, gravity and the lock delay."""

from ._piece import Piece
from ._rules import Rules
from ._well import BOTTOM
from .events import DROPPED, FELL, LOCKED, PUSHED, SHIFTED, TURNED

# The bits of the key mask that `Game.tick` takes.
LEFT = 1
RIGHT = 2
DOWN = 4
UP = 8
CW = 16
CCW = 32
HOLD = 64

_SIDEWAYS = LEFT | RIGHT
_FAR = 32  # more steps than any well has room for
_GUARD_TICKS = 6


class Repeat:
    """Steps on the press, again `first` ticks later, and from then on every `later` ticks.

    A time of 0 goes all the way, on every tick. With no timing only the press steps.
    """

    def __init__(self, timing: tuple[int, int] | None) -> None:
        self._first, self._later = timing or (-1, -1)
        self.wait = 0  # ticks before the next step, or -1 for never
        self._stepped = False  # since the press

    def press(self, charged: bool = False) -> None:
        self.wait = 0
        self._stepped = charged

    def due(self) -> int:
        """Count one tick of holding, and return the steps to take."""
        if self.wait:
            if self.wait > 0:
                self.wait -= 1
            return 0
        gap = self._later if self._stepped else self._first
        self._stepped = True
        self.wait = gap - 1 if gap > 0 else gap
        return 1 if gap else _FAR


class Pilot:
    """Reports LOCKED when the piece must lock, and leaves the locking to the game."""

    stage_ticks = 12  # A stage of the flash lasts 200 ms, the least that a slow LCD can show.

    def __init__(
        self,
        rules: Rules,
        piece: Piece,
        repeat: tuple[int, int] | None,
        down_speed: int | None,
        buffered: bool,
        forgiving: bool,
        hard_drop: bool,
    ) -> None:
        self.repeat, self.down_speed, self.buffered = repeat, down_speed, buffered
        self.forgiving, self.hard_drop = forgiving, hard_drop
        self.early = 0  # keys pressed between pieces and still held, if they are buffered
        self.tapped = 0  # keys pressed just before the next piece enters, if it is forgiving
        self._guard = 0  # ticks left in which a hard drop was meant for the last piece
        self.rows_fallen = 0  # in the latest downward move
        self.rows_pushed = 0  # by Down, since it was last pressed
        self._rules = rules
        self._piece = piece
        self._cw_keys = CW | (CCW if rules.one_way else 0) | (UP if rules.up == "turn" else 0)
        self._turn_keys = self._cw_keys | CCW
        self.drop_key = UP if rules.up == "drop" or (hard_drop and rules.up == "none") else 0
        self._down_yields_to = _SIDEWAYS if rules.down_yields else 0
        self._sideways = Repeat(rules.repeat and (repeat or rules.repeat))
        self._downward = Repeat(rules.down_repeat if down_speed is None else (down_speed,) * 2)
        self._way = 0  # LEFT, RIGHT or neither
        self._pushing = False  # Down was pressed for this piece, and is still held
        self._unit = rules.gravity_unit  # gravity's pull in a tick
        self._pushed_unit = self._unit * rules.down_speedup if down_speed is None else 0
        self.period = 0  # a row's time at this level, in gravity units
        self._sunk = 0  # how much of that has gone
        self._rested = self._resets = self._lowest = 0

    def stop_gravity(self) -> None:
        """From now on only Down and a hard drop bring a piece down."""
        self._unit = 0

    def set_level(self, level: int) -> None:
        gravity = self._rules.gravity
        self.period = gravity[min(level - self._rules.levels[0], len(gravity) - 1)]
        self._sunk = min(self._sunk, self.period - 1)

    def start(self, mid_tick: bool) -> None:
        """Take over a piece that has just entered, perhaps before this tick's own fall."""
        self._sunk = -self._unit if mid_tick else 0
        self._pushing = self._pushing and self.forgiving
        if self._pushing:
            self._downward.press()
        self.rows_pushed = self._rested = 0
        self._resets = self._rules.lock_resets
        self._lowest = self._piece.y + self._piece.shape[BOTTOM]

    def forget(self) -> None:
        """The piece has locked or been taken back, and no press so far is for the next."""
        self.early = self.tapped = 0
        self._pushing = False

    def wait_after_lock(self, now: int, flashes: bool) -> int:
        """The ticks to the end of the flash's first stage, or else to the next piece."""
        return self.stage_ticks if flashes else self._rules.entry_delay

    def guard_next_piece(self) -> None:
        """The piece has locked by itself, so a hard drop just after was meant for it."""
        self._guard = _GUARD_TICKS if self.forgiving else 0

    def charge(self, keys: int, pressed: int) -> None:
        """Let Left or Right repeat from this tick on, as if it had long been held."""
        self._aim(keys, pressed)
        if self._rules.repeat:
            self._sideways.press(True)

    def wait(self, keys: int, pressed: int, soon: bool) -> None:
        """Follow the keys for a tick with no piece. The next may be coming `soon`."""
        self._aim(keys, pressed)
        if self._way and not self._rules.sticky_repeat:
            self._sideways.due()
        if self.buffered:
            self.early = (self.early | pressed) & keys & (self._turn_keys | HOLD)
        if self._guard:
            self._guard -= 1
        if self.forgiving:
            self._pushing = bool(keys & DOWN and (self._pushing or pressed & DOWN))
            if soon:  # Of two turns, or of two shifts, the later is kept.
                if pressed & self._turn_keys:
                    self.tapped &= ~self._turn_keys
                    self.early &= pressed | HOLD
                if pressed & _SIDEWAYS:
                    self.tapped &= ~_SIDEWAYS
                self.tapped |= pressed & (self._turn_keys | _SIDEWAYS | HOLD)

    def catch_up(self, pressed: int) -> int:
        """Turn and shift a piece that has just entered, for the presses that were kept."""
        events = self._turn(pressed) if pressed & self._turn_keys else 0
        way = pressed & _SIDEWAYS
        if way and way != _SIDEWAYS:
            if way == self._way and self._rules.sticky_repeat:
                self._sideways.due()  # This is the step that the frozen count still owed.
            events |= self._step(way, 1)
        return events

    def tick(self, keys: int, pressed: int) -> int:
        piece = self._piece
        events = 0
        pull = self._unit
        if self._guard:
            self._guard -= 1
            pressed &= ~self.drop_key
        if keys or self._way or self._pushing:
            if pressed & self._turn_keys:
                resting = piece.y == piece.landing
                events = self._turn(pressed)
                if (
                    self.forgiving
                    and resting
                    and piece.y < piece.landing
                    and self._rules.lock_delay
                ):
                    # Gravity starts again after this tick, unless it is a row a tick or more.
                    self._sunk = -pull if pull < self.period else 0
            if keys & _SIDEWAYS or self._way:
                events |= self._shift(keys, pressed)
            if pressed & self.drop_key:
                self.rows_fallen = piece.sink(piece.landing - piece.y)
                return events | (FELL if self.rows_fallen else 0) | DROPPED | LOCKED
            if pressed & DOWN:
                self._pushing = True
                self._downward.press()
            if self._pushing:
                if not keys & DOWN:
                    self._pushing, self.rows_pushed = False, 0
                else:
                    return events | self._push(keys)
        if piece.y < piece.landing and self._sunk + pull < self.period:
            self._sunk += pull
            return events
        return events | self._fall(pull, 0)

    def _turn(self, pressed: int) -> int:
        resting = self._piece.y == self._piece.landing
        if not self._piece.rotate(1 if pressed & self._cw_keys else -1):
            return 0
        self._moved(resting)
        return TURNED

    def _aim(self, keys: int, pressed: int) -> None:
        way = keys & _SIDEWAYS
        if way == _SIDEWAYS:  # the later press wins, and a tie moves neither way
            pressed &= _SIDEWAYS
            way = 0 if pressed == _SIDEWAYS else pressed or self._way
        if way != self._way:
            self._way = way
            self._sideways.press()

    def _shift(self, keys: int, pressed: int) -> int:
        if keys & _SIDEWAYS != self._way:
            self._aim(keys, pressed)
        steps = self._way and self._sideways.due()
        if not steps:
            return 0
        events = self._step(self._way, steps)
        if not events and self._rules.sticky_repeat:
            self._sideways.wait = 0  # try again on the next tick
        return events

    def _step(self, way: int, steps: int) -> int:
        resting = self._piece.y == self._piece.landing
        if not self._piece.shift(-1 if way == LEFT else 1, steps):
            return 0
        self._moved(resting)
        return SHIFTED

    def _push(self, keys: int) -> int:
        """A tick's fall while Down is held."""
        steps = 0 if keys & self._down_yields_to else self._downward.due()
        if steps:
            pull = steps * self.period - self._sunk
            if self.down_speed is not None and pull < self._unit:
                pull = self._unit  # the player's speed never holds back a faster gravity
            return self._fall(pull, PUSHED)
        if self._pushed_unit:
            return self._fall(self._pushed_unit, PUSHED)
        return self._fall(self._unit, 0)

    def _fall(self, pull: int, pushed: int) -> int:
        """Add to gravity's count, take the rows that are due, and see to a piece at rest."""
        rules, piece = self._rules, self._piece
        sunk, period = self._sunk + pull, self.period
        due = sunk // period
        self._sunk = sunk % period
        if piece.y == piece.landing:
            if due and pushed and (rules.down_locks or not rules.lock_delay):
                return LOCKED
            if rules.lock_delay or not due:
                self._rested += 1
                if not 0 < rules.lock_delay <= self._rested:
                    return 0
            self.guard_next_piece()
            return LOCKED
        if not due:
            return 0
        self.rows_fallen = piece.sink(due)
        if pushed:
            self.rows_pushed += self.rows_fallen
        self._moved(False)
        return FELL | pushed

    def _moved(self, from_rest: bool) -> None:
        """Restart the lock delay if this move has earned that."""
        bottom = self._piece.y + self._piece.shape[BOTTOM]
        if bottom > self._lowest:
            self._lowest = bottom
            self._resets = self._rules.lock_resets
            self._rested = 0
        elif from_rest and self._resets:
            self._resets -= 1
            self._rested = -1  # this tick's own fall is still to count
