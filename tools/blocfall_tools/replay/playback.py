"""Pauses, speeds up and steps a replay, in every front end."""

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


class Playback:
    def __init__(self) -> None:
        self.paused = False
        self._gear = _SPEEDS.index(1)
        self._owed = 0.0  # This part of a tick is still to be played.

    @property
    def speed(self) -> str:
        return f"{_SPEEDS[self._gear]:g}x"

    def press(self, key: str) -> None:
        if key in ("space", "p", "enter"):
            self.paused = not self.paused
        elif key in ("up", "down"):
            self._gear = min(max(self._gear + (1 if key == "up" else -1), 0), len(_SPEEDS) - 1)
        elif key in ("right", "period"):
            self.paused = True
            self._owed += 1

    def ticks(self) -> int:
        """How many to play in this frame."""
        owed = self._owed + (0 if self.paused else _SPEEDS[self._gear])
        self._owed = owed % 1
        return int(owed)
