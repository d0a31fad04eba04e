"""The optional piezo, on a PWM output."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import PWM

_SQUARE_WAVE = const(32768)


class Piezo:
    def __init__(self, pwm: "PWM | None") -> None:
        self._pwm = pwm
        self._hz = 0

    def tone(self, hz: int) -> None:
        """Sound until the next call. 0 is silence.

        It makes one call, as an ESP32 may lose a second update in the same period, or stall on it.
        """
        if not self._pwm:
            return
        if not hz:
            self._pwm.duty_u16(0)
        elif self._hz:
            self._pwm.freq(hz)
        else:
            self._pwm.init(freq=hz, duty_u16=_SQUARE_WAVE)
        self._hz = hz
