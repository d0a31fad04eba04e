"""The game's speed, keeping a front end to it, and pausing, speeding up and stepping a replay."""

TICKS_A_SECOND = 60
_MOST_LATE_SECONDS = 0.05  # more than this is not made up for, or the game would race
_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


def next_due(due: float, now: float) -> float:
    """When the frame is due that follows one due at `due`. All are in seconds."""
    return max(due + 1 / TICKS_A_SECOND, now - _MOST_LATE_SECONDS)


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
