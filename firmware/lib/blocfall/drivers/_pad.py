"""Makes a four-way pad of an analog stick's distance from its centre."""

from micropython import const

from ..keys import DOWN, FIRM, LEFT, RIGHT, UP

# Percentages of the stick's travel that way. A cheap stick may manage only 70.
_PRESS = const(46)
_RELEASE = const(33)  # more than a stick that was held at power-on can be out by
_SURE_REACH = const(70)
_NEAR_FULL = const(85)  # of the reach

_SNAP_FRAMES = const(5)  # a stick that is let go overshoots, for less than this
_ROLL_FRAMES = const(12)  # a thumb that rolls from side to side passes Down in less than this
_FLICK_FRAMES = const(3)  # one that has cut the corner need only be seen to stop
# On a diagonal the two distances add up to 134% of a full push or more at the rim, and to 100% or
# less on a straight line from one way to the next.
_AT_THE_RIM = const(118)
_SIDEWAYS = LEFT | RIGHT
_UPRIGHT = UP | DOWN
_NEGATIVE = LEFT | DOWN


class Pad:
    def __init__(self) -> None:
        self.idle = True  # nothing is held or being timed, so a centred stick needs no update
        self._travel = {LEFT: 1, RIGHT: 1, DOWN: 1, UP: 1}
        self._reach = 0  # the furthest that the stick is known to go
        self._way = self._firm = 0
        self._release = 0  # the distance at which that way is let go
        self._last = self._since_last = 0  # the way that was let go, and how many frames ago
        self._rolling = False  # it has not been back to the centre since
        self._corner = 0  # the greatest sum of the two distances, on the diagonal that it left by
        self._dwell = self._dwell_at = 0  # frames for which it has kept still, and where

    def fit(self, left: int, right: int, down: int, up: int, measured: bool) -> None:
        """Start afresh with this travel each way: as `measured`, or else as far as the rails."""
        travel = self._travel
        travel[LEFT], travel[RIGHT] = left, right  # in pairs, for which no tuple is made
        travel[DOWN], travel[UP] = down, up
        self._reach = up if measured else up * _SURE_REACH // 100
        self._way = self._firm = self._last = 0
        self._rolling = False

    def update(self, right: int, up: int) -> int:
        """One frame. Returns at most one direction, and FIRM."""
        way = self._way
        if way:
            along = right if way & _SIDEWAYS else up
            across = up if way & _SIDEWAYS else right
            if way & _NEGATIVE:
                along = -along
            across = abs(across)
            if along >= self._release and across <= 2 * along:
                self._corner = max(self._corner, along + across) if 3 * across > 2 * along else 0
                if way != DOWN and along > self._reach:
                    self._reach = along
                return self._up(up) if way == UP else way
            self._way = self._firm = self._since_last = self._dwell = 0
            self._last, self._rolling = way, True
        self._choose(right, up)
        way = self._way
        self.idle = not (way or self._last or self._rolling)
        return self._up(up) if way == UP else way

    def _up(self, up: int) -> int:
        if up * 100 >= min(self._reach, self._travel[UP]) * _NEAR_FULL:
            self._firm = FIRM  # and it stays so, or noise would make two drops of one push
        return UP | self._firm

    def _choose(self, right: int, up: int) -> None:
        across, upright = abs(right), abs(up)
        way, axis = UP if up > 0 else DOWN, _UPRIGHT
        pushed = pushed_upright = upright * 100 // self._travel[way]
        if upright * 4 <= across * 5:  # a diagonal counts as sideways, which does less harm
            way, axis = RIGHT if right > 0 else LEFT, _SIDEWAYS
            pushed = across * 100 // self._travel[way]
        self._since_last += 1
        if self._since_last > _SNAP_FRAMES:
            self._last = 0
        if pushed < _RELEASE and pushed_upright < _RELEASE:
            self._rolling = False
        if pushed < _PRESS or way | self._last == axis:  # too light, or a snap back
            return
        if self._rolling and axis == _UPRIGHT:
            self._dwell += 1
            if upright <= 2 * across or abs(right - self._dwell_at) * 6 > upright:
                self._dwell, self._dwell_at = 0, right
            flicked = self._corner * 100 < upright * _AT_THE_RIM
            if self._dwell < (_FLICK_FRAMES if flicked else _ROLL_FRAMES):
                return
        self._way, self._corner = way, 0
        self._release = self._travel[way] * _RELEASE // 100
