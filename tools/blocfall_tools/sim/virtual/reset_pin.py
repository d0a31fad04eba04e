"""A display's reset input, which is active low."""

from collections.abc import Callable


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
