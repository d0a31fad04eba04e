"""When a held key steps."""


class Repeat:
    """Steps on the press, again `first` ticks later, and from then on every `later` ticks."""

    def __init__(self, timing: tuple[int, int] | None) -> None:
        # With no timing the wait goes below zero after the first step, and never comes back.
        self._first, self._later = timing or (0, 0)
        self.wait = 0  # ticks before the next step
        self._gap = 0

    def press(self) -> None:
        self.wait = 0
        self._gap = self._first

    def due(self) -> bool:
        """Count one tick of holding."""
        if self.wait:
            self.wait -= 1
            return False
        self.wait = self._gap - 1
        self._gap = self._later
        return True
