"""The base class of the display models."""

from collections import deque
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
