"""Stands in for `time`. Time passes as on the virtual board: only in waits and hardware calls."""

CALL_US = 2
_TICKS_MASK = (1 << 30) - 1
_HALF_TICKS = 1 << 29

calls = 0  # to the hardware, the clock included
waited_us = 0
uptime_us = 0  # where the ticks start


def now_us() -> int:
    """Since power-on."""
    return calls * CALL_US + waited_us


def ticks_us() -> int:
    global calls
    calls += 1
    return (uptime_us + calls * CALL_US + waited_us) & _TICKS_MASK


def ticks_ms() -> int:
    global calls
    calls += 1
    return (uptime_us + now_us()) // 1000 & _TICKS_MASK


def ticks_add(ticks: int, delta: int) -> int:
    return (ticks + delta) & _TICKS_MASK


def ticks_diff(end: int, start: int) -> int:
    return ((end - start + _HALF_TICKS) & _TICKS_MASK) - _HALF_TICKS


def sleep_us(us: int) -> None:
    global calls, waited_us
    calls += 1
    if us > 0:
        waited_us += us


def sleep_ms(ms: int) -> None:
    sleep_us(ms * 1000)
