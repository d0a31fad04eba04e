"""Stands in for `machine`: buttons, a piezo and a reset. The display has no wire here."""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

ADC = I2C = SPI = None  # imported by the firmware, and not used with the page's board file

closed: set[int] = set()  # the pins whose buttons are down
sound: "Callable[[int, float], object]" = lambda hz, level: None  # noqa: E731


class Reset(BaseException):
    """The firmware wants to be started again."""


def soft_reset() -> None:
    raise Reset


class Pin:
    IN, PULL_UP, PULL_DOWN, IRQ_FALLING, IRQ_RISING = range(5)

    def __init__(self, number: int, *settings: int) -> None:
        self._number = number

    def value(self) -> int:
        return 0 if self._number in closed else 1

    def irq(self, handler: object, trigger: int) -> None:
        """The keyboard holds every tap for a frame, so there is none to catch."""


class PWM:
    def __init__(self, pin: Pin, *, freq: int, duty_u16: int) -> None:
        self.init(freq=freq, duty_u16=duty_u16)

    def init(self, *, freq: int, duty_u16: int) -> None:
        self._hz = freq
        self.duty_u16(duty_u16)

    def freq(self, hz: int) -> None:
        self.init(freq=hz, duty_u16=self._duty)

    def duty_u16(self, duty: int) -> None:
        self._duty = duty
        sound(self._hz if duty else 0, math.sin(math.pi * duty / 65535))
