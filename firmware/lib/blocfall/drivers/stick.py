"""The analog stick: finds its centre, checks it, and makes a four-way pad of it."""

import micropython
from micropython import const

from ..keys import DOWN, FIRM, LEFT, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from machine import ADC

    class Calibration(Protocol):
        """What the set-up has learnt of this stick. Distances are in percent, and 0 is unknown."""

        swap: bool
        invert_x: bool
        invert_y: bool
        centre_x: int
        centre_y: int
        left: int
        right: int
        down: int
        up: int

        def is_set(self) -> bool: ...
        def reset(self) -> None: ...
        def save(self) -> bool: ...


_RANGE = const(65535)
_CLIPPED = const(_RANGE * 98 // 100)
_TENTH = const(_RANGE // 10)
_ONE_PERCENT = const(655)
_SUPPLY_MV = const(3300)

# Percentages of the supply.
_LOWEST_REST = const(27)
_HIGHEST_REST = const(73)
_HIGHEST_5V_REST = const(82)  # half of 5 V is 76
_MOST_NOISE = const(8)  # from the lowest reading to the highest
# Percentages of the ADC's range.
_NEAR = const(6)  # to the centre
_CENTRED = const(_NEAR * _ONE_PERCENT)

_MEASURE_FRAMES = const(30)
_WANDER_FRAMES = const(60)  # a loose wire can keep still for a moment
_ADRIFT_FRAMES = const(180)  # off centre, where a stick could rest: the centre has moved
_STUCK_FRAMES = const(1200)  # pushed one way for 20 s: a wire has come off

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


class Stick:
    """`state` is "settling", "ok", "rail", "5v" or "wandering". Only "ok" gives directions.

    `trouble` is the state if that is one of the last three.
    `x` and `y` are the latest readings of the two wires, from 0 to 65535. An ESP32's are not in
    proportion to volts, and differ from chip to chip. So its scale is taken from its calibrated
    readings while the centre is measured, and `full_scale_mv` is only for a chip that has none.
    """

    def __init__(self, x: "ADC", y: "ADC", full_scale_mv: int, calibration: "Calibration") -> None:
        self.calibration = calibration
        self.x = self.y = 0
        self._read_x = x.read_u16
        self._read_y = y.read_u16
        self._full_scale_mv = full_scale_mv
        self._supply = _RANGE  # as read by an ADC that never clips
        self._calibrated: list[Any] = [x, y]
        try:
            self._calibrated[0].read_uv()
        except (AttributeError, OSError):
            self._calibrated = []
        self._pad = Pad()
        self._centre_x = self._centre_y = 0
        self._keys = 0
        self.restart()

    def restart(self) -> None:
        """Measure the centre again, as at power-on."""
        self.state, self.trouble = "settling", ""
        self._resting = False
        self._proven = False  # the stick has left its centre, and sprung back to it
        self._frames = 0  # of measuring; after that, with the same keys while off centre

    def percent(self, reading: int) -> int:
        """A reading as a percentage of the supply."""
        scaled = reading * self._full_scale_mv // _SUPPLY_MV
        return min((scaled + _ONE_PERCENT // 2) // _ONE_PERCENT, 100)

    @micropython.native  # it runs in every frame, and this takes a quarter off
    def read(self) -> int:
        """Call once a frame. Returns key bits."""
        self.x = x = self._read_x()
        self.y = y = self._read_y()
        # An ADC that clips hides the rest of a push, which would make its sag seem the greater.
        x = (x if x < _CLIPPED else self._supply) - self._centre_x
        y = (y if y < _CLIPPED else self._supply) - self._centre_y
        centred = -_CENTRED < x < _CENTRED and -_CENTRED < y < _CENTRED
        if centred and self._resting:
            return 0
        if self.state != "ok":
            self._measure()
            return 0
        calibration = self.calibration
        if calibration.invert_x:
            x = -x
        if calibration.invert_y:
            y = -y
        keys = self._pad.update(y, x) if calibration.swap else self._pad.update(x, y)
        if centred or keys != self._keys or self._resting:
            self._resting = centred and self._pad.idle
            self._proven |= self._resting
            self._keys, self._frames = keys, 0
            return keys
        self._frames = frames = self._frames + 1
        if frames == _STUCK_FRAMES:
            self.restart()
        elif frames == _ADRIFT_FRAMES:
            if _at_rail(self.x) and _at_rail(self.y):  # more likely a pulled plug than a thumb
                self.restart()
            elif not (keys and self._proven):
                self._centre_on(self.x, self.y)
        return keys

    def _measure(self) -> None:
        x, y = self.x, self.y
        if not self._frames:
            self._low_x = self._high_x = x
            self._low_y = self._high_y = y
            self._sum_raw = self._sum_mv = 0
        for adc in self._calibrated:
            raw = adc.read_u16()
            if _TENTH < raw < _CLIPPED:  # the calibration does not hold near the rails
                self._sum_raw += raw + 128 >> 8
                self._sum_mv += adc.read_uv() // 1000
        self._low_x, self._high_x = min(self._low_x, x), max(self._high_x, x)
        self._low_y, self._high_y = min(self._low_y, y), max(self._high_y, y)
        self._frames += 1
        if self._frames < (_WANDER_FRAMES if self.state == "wandering" else _MEASURE_FRAMES):
            return
        self._frames = 0
        if self._sum_raw:
            self._full_scale_mv = min((self._sum_mv << 8) // self._sum_raw, 2 * _SUPPLY_MV)
        self._supply = _RANGE * _SUPPLY_MV // self._full_scale_mv
        self.state = state = self._verdict()
        self.trouble = "" if state == "ok" else state

    def _verdict(self) -> str:
        noise = max(self._high_x - self._low_x, self._high_y - self._low_y)
        if self.percent(noise) > _MOST_NOISE:
            return "wandering"
        x, y = (self._low_x + self._high_x) // 2, (self._low_y + self._high_y) // 2
        lower, higher = self.percent(min(x, y)), self.percent(max(x, y))
        if lower <= _HIGHEST_REST and self._centre_on(x, y):  # even if it was set up on 5 V
            return "ok"
        return "5v" if lower > _HIGHEST_REST - _NEAR and higher <= _HIGHEST_5V_REST else "rail"

    def _could_rest(self, reading: int, saved_centre: int) -> bool:
        if not saved_centre:
            return _LOWEST_REST <= self.percent(reading) <= _HIGHEST_REST
        # Any further from a short stick's true centre, and letting go would count as a push.
        saved = self.calibration
        reach = min(saved.left or 50, saved.right or 50, saved.down or 50, saved.up or 50)
        return abs(reading // _ONE_PERCENT - saved_centre) <= reach // 3

    def _centre_on(self, x: int, y: int) -> bool:
        """Take this as the centre, if a stick could rest there."""
        saved, supply = self.calibration, self._supply
        if not (self._could_rest(x, saved.centre_x) and self._could_rest(y, saved.centre_y)):
            return False
        self._centre_x, self._centre_y = x, y
        self._resting = True
        # How far each wire is from the rail that means left or down.
        x = supply - x if saved.invert_x else x
        y = supply - y if saved.invert_y else y
        left = y if saved.swap else x
        down = x if saved.swap else y
        self._pad.fit(
            _travel(left, saved.left),
            _travel(supply - left, saved.right),
            _travel(down, saved.down),
            _travel(supply - down, saved.up),
            bool(saved.up),
        )
        return True


def _at_rail(reading: int) -> bool:
    return not _RANGE - _CLIPPED < reading < _CLIPPED


def _travel(to_rail: int, learnt: int) -> int:
    return max(1, min(to_rail, learnt * _ONE_PERCENT or to_rail))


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
