"""Stands in for a Pico's `machine`. It refuses nothing: the virtual board sees to that."""

from blocfall_tools.unixport.rig import clock, trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PINS = 30
_CLOCKS_A_BYTE = 10  # an RP2040 idles for two between bytes
_DATA_CLOCKS = 8

levels = [1] * _PINS  # what each input reads
traced: dict[int, int] = {}  # the kind of record for each of the LCD's pins; none if it is off
first_read = 0  # the pin whose reading begins a frame
on_frame: "Callable[[], None]" = lambda: None  # noqa: E731


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, id: int, mode: int = -1, pull: int = 0, *, value: int = 0) -> None:
        self.id = id
        self.value(value if mode == Pin.OUT else None)

    def value(self, level: int | None = None) -> int | None:
        clock.calls += 1
        if level is None:
            return levels[self.id]
        if self.id in traced:
            trace.record(traced[self.id], clock.now_us(), level)
        return None


class ADC:
    def __init__(self, pin: Pin) -> None:
        clock.calls += 1
        self._id = pin.id

    def read_u16(self) -> int:
        if self._id == first_read:
            on_frame()
        clock.calls += 1
        return levels[self._id]


class SPI:
    def __init__(self, id: int, *, baudrate: int, **settings: object) -> None:
        clock.calls += 1
        self._first_byte_us = _DATA_CLOCKS * 1_000_000 // baudrate
        self._byte_us = _CLOCKS_A_BYTE * 1_000_000 // baudrate

    def write(self, data: bytes) -> None:
        clock.calls += 1
        if traced:
            trace.record(trace.WIRE, clock.now_us() + self._first_byte_us, self._byte_us, data)
        clock.waited_us += len(data) * self._byte_us


class I2C:
    def __init__(self, id: int, **settings: object) -> None:
        raise OSError("only the ST7920 is wired to the unix port")


class PWM:
    notes = 0  # that have been sounded

    def __init__(self, pin: Pin, **settings: object) -> None:
        clock.calls += 1

    def freq(self, hz: int) -> None:
        clock.calls += 1
        PWM.notes += 1

    def duty_u16(self, duty: int) -> None:
        clock.calls += 1
