"""Virtual time, which passes only when the firmware waits or uses its hardware."""

import math
from collections.abc import Callable

TICKS_PERIOD = 1 << 30
TICKS_WRAP_US = TICKS_PERIOD * 1000  # the uptime at which ticks_us and ticks_ms wrap together


class Clock:
    """Microseconds since power-on, with one alarm at which the firmware is held."""

    def __init__(self, on_alarm: Callable[[], None], uptime_us: int = 0) -> None:
        self.now_us = 0.0
        self.alarm_us = math.inf
        self._on_alarm = on_alarm
        self._uptime_us = uptime_us

    def advance(self, us: float) -> None:
        """Let time pass, stopping on the way for any alarm, which may set another."""
        end_us = self.now_us + us
        while self.alarm_us < end_us:
            self.now_us = max(self.now_us, self.alarm_us)
            self._on_alarm()
        self.now_us = max(self.now_us, end_us)

    def ticks(self, unit_us: int) -> int:
        return (self._uptime_us + int(self.now_us)) // unit_us % TICKS_PERIOD


def ticks_diff(end: int, start: int) -> int:
    half = TICKS_PERIOD // 2
    return (end - start + half) % TICKS_PERIOD - half


def ticks_add(ticks: int, delta: int) -> int:
    if abs(delta) >= TICKS_PERIOD // 2:
        raise OverflowError("ticks interval overflow")
    return (ticks + delta) % TICKS_PERIOD
