"""Stands in for `time`. Time passes as on the virtual board: only in waits and hardware calls."""

CALL_US = 2
_TICKS_MASK = (1 << 30) - 1
_HALF_TICKS = 1 << 29

now_us = 0  # since power-on
uptime_us = 0  # where the ticks start


def ticks_us() -> int:
    global now_us
    now_us += CALL_US
    return (uptime_us + now_us) & _TICKS_MASK


def ticks_ms() -> int:
    global now_us
    now_us += CALL_US
    return (uptime_us + now_us) // 1000 & _TICKS_MASK


def ticks_add(ticks: int, delta: int) -> int:
    return (ticks + delta) & _TICKS_MASK


def ticks_diff(end: int, start: int) -> int:
    return ((end - start + _HALF_TICKS) & _TICKS_MASK) - _HALF_TICKS


def sleep_us(us: int) -> None:
    global now_us
    now_us += CALL_US + us if us > 0 else CALL_US


def sleep_ms(ms: int) -> None:
    sleep_us(ms * 1000)
