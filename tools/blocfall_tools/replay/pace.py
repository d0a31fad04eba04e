"""The game's speed, and keeping a front end to it."""

TICKS_A_SECOND = 60
_MOST_LATE_SECONDS = 0.05  # more than this is not made up for, or the game would race


def next_due(due: float, now: float) -> float:
    """When the frame is due that follows one due at `due`. All are in seconds."""
    return max(due + 1 / TICKS_A_SECOND, now - _MOST_LATE_SECONDS)
