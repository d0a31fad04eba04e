"""Stands in for `machine` under the unix port. It refuses nothing: the virtual board does that."""

import sys

from blocfall_tools.sim.unixport.rig import clock, trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

RESET_STATUS = 3  # with which MicroPython exits where a board would restart
_PINS = 64
_CLOCKS_A_BYTE = 10  # an RP2040 idles for two between bytes, in mode 0
_DATA_CLOCKS = 8
_I2C_CLOCKS = 9
_ENODEV = 19

levels: "Any" = [1] * _PINS  # what each input reads, from 0 to 65535; or anything indexed so
traced: dict[int, int] = {}  # the kind of record for each of the display's pins
tracing = False  # the host is told of each write
has_oled = False
looped = False  # the cable's TX is wired to its RX
_heard = bytearray(256)  # as large as a board's buffer
first_read = -1  # the pin whose reading begins a frame
on_frame: "Callable[[], None]" = lambda: None  # noqa: E731


def reset() -> None:
    sys.exit(RESET_STATUS)


soft_reset = reset


class Pin:
    IN, OUT, PULL_UP, PULL_DOWN, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 2, 4, 8

    def __init__(self, id: int, mode: int = -1, pull: int = 0, *, value: int = 0) -> None:
        self.id = id
        if mode == Pin.OUT:
            self.value(value)
        else:
            clock.calls += 1

    def value(self, level: int | None = None) -> int | None:
        if level is None:
            if self.id == first_read:
                on_frame()
            clock.calls += 1
            return 1 if levels[self.id] else 0
        clock.calls += 1
        if self.id in traced:
            trace.record(traced[self.id], clock.now_us(), level)
        return None

    def irq(self, handler: object, trigger: int) -> None:
        """Keys change only between readings here, so there is never a tap to catch."""
        clock.calls += 1


class ADC:
    ATTN_11DB = 3

    def __init__(self, pin: Pin, atten: int = 0) -> None:
        clock.calls += 1
        self._id = pin.id

    def read_u16(self) -> int:
        if self._id == first_read:
            on_frame()
        clock.calls += 1
        return levels[self._id]  # type: ignore[no-any-return]


class SPI:
    def __init__(self, id: int, *, baudrate: int, phase: int = 0, **settings: object) -> None:
        clock.calls += 1
        self._first_byte_us = _DATA_CLOCKS * 1_000_000 // baudrate
        self._byte_ns = (_DATA_CLOCKS if phase else _CLOCKS_A_BYTE) * 1_000_000_000 // baudrate

    def write(self, data: bytes) -> None:
        clock.calls += 1
        if tracing:
            trace.record(trace.WIRE, clock.now_us() + self._first_byte_us, self._byte_ns, data)
        clock.waited_us += len(data) * self._byte_ns // 1000


class I2C:
    def __init__(self, id: int, *, freq: int = 400_000, **settings: object) -> None:
        self._byte_ns = _I2C_CLOCKS * 1_000_000_000 // freq

    def writeto(self, address: int, data: bytes) -> None:
        if not has_oled:
            raise OSError(_ENODEV)
        clock.calls += 1
        clock.waited_us += (1 + len(data)) * self._byte_ns // 1000
        if tracing:
            trace.record(trace.I2C_WRITE, clock.now_us(), address, data)


class UART:
    """While `looped`, it hears what it sends. Otherwise there is no cable in its socket."""

    def __init__(self, id: int, baudrate: int, **settings: object) -> None:
        self._count = 0

    def any(self) -> int:
        return self._count

    def readinto(self, buffer: bytearray, count: int) -> int:
        for at in range(self._count):
            if at < count:
                buffer[at] = _heard[at]
            else:
                _heard[at - count] = _heard[at]
        count = min(count, self._count)
        self._count -= count
        return count

    def write(self, buffer: bytearray, count: int) -> int:
        for at in range(min(count, len(_heard) - self._count) if looped else 0):
            _heard[self._count] = buffer[at]
            self._count += 1
        return count


class PWM:
    notes = 0  # that have been sounded

    def __init__(self, pin: Pin, **settings: object) -> None:
        clock.calls += 1

    def init(self, *, freq: int, duty_u16: int) -> None:
        self.freq(freq)

    def freq(self, hz: int) -> None:
        clock.calls += 1
        PWM.notes += 1

    def duty_u16(self, duty: int) -> None:
        clock.calls += 1
