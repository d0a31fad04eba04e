"""The optional piezo, on a PWM output."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import PWM

# The duty for each volume. The last is a square wave, and each is about 6 dB below the next.
_DUTIES = (1300, 2600, 5300, 10900, 32768)


class Piezo:
    def __init__(self, pwm: "PWM | None") -> None:
        self._pwm = pwm
        self._volume = 0  # It is 0 in silence.

    def tone(self, hz: int, volume: int = 5) -> None:
        """Sound until the next call. 0 is silence.

        It makes one call, as an ESP32 may lose a second update in the same period, or stall on it.
        """
        if not self._pwm:
            return
        if not hz:
            self._pwm.duty_u16(0)
        elif volume == self._volume:
            self._pwm.freq(hz)
        else:
            self._pwm.init(freq=hz, duty_u16=_DUTIES[volume - 1])
        self._volume = hz and volume
