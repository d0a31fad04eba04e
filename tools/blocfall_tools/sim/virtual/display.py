"""What the display models share: their base class, and a reset input, which is active low."""

from collections import deque
from collections.abc import Callable
from typing import Any

_FAULTS_KEPT = 1000
_CHANGES_KEPT = 20_000


class Display:
    """`faults` describes the first breaches of the datasheet, `changes_us` has the latest times at
    which the picture changed, and `first_picture` is what the screen showed when it came on."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.changes_us: deque[float] = deque(maxlen=_CHANGES_KEPT)
        self.wire_bytes = 0
        self.first_picture: Any = None

    def _fault(self, time_us: float, what: str) -> None:
        if len(self.faults) < _FAULTS_KEPT:
            self.faults.append(f"at {time_us / 1000:.3f} ms: {what}")


class ResetPin:
    """`fault` is told the time and the words for a pulse that is shorter than `least_us`."""

    def __init__(self, least_us: int, fault: Callable[[float, str], None]) -> None:
        self.low = False
        self.fell_us = 0.0
        self._least_us = least_us
        self._fault = fault

    def ends_a_pulse(self, time_us: float, level: int) -> bool:
        """Set the level. True if that ends a pulse which was long enough."""
        was_low, self.low = self.low, not level
        if self.low and not was_low:
            self.fell_us = time_us
        if self.low or not was_low:
            return False
        if time_us - self.fell_us < self._least_us:
            self._fault(time_us, f"reset was low for less than {self._least_us} us")
            return False
        return True
