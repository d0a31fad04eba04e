"""The optional piezo, on a PWM output."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import PWM

_SQUARE_WAVE = const(32768)


class Piezo:
    def __init__(self, pwm: "PWM | None") -> None:
        self._pwm = pwm

    def tone(self, hz: int) -> None:
        """Sound until the next call. 0 is silence."""
        if self._pwm:
            if hz:
                self._pwm.freq(hz)
            self._pwm.duty_u16(_SQUARE_WAVE if hz else 0)
