"""The analog stick: finds its centre, and decides whether it can be trusted."""

import micropython
from micropython import const

from ._pad import Pad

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
