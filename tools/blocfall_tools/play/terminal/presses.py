"""Turns a terminal's keystrokes into the key mask of each tick, in one of two ways.

Both queue the masks and let one out a tick, so that the game sees every press, however short.
"""

from collections import deque
from functools import reduce
from operator import or_

from blocfall.core import CCW, CW, DOWN, HOLD, UP

_MOST_QUEUED_TICKS = 32  # A longer burst is the backlog of a stalled connection, and is dropped.
_REPEAT_GAP_TICKS = 7  # strokes closer than this come from a held key


class Holds:
    """For a terminal that reports releases: the game sees keys held, and repeats them itself."""

    def __init__(self) -> None:
        self._held: dict[str, int] = {}
        self._masks = deque([0])

    def press(self, name: str, key: int) -> None:
        self._held[name] = key
        self._queue()

    def release(self, name: str) -> None:
        if self._held.pop(name, 0):
            self._queue()

    def keys(self) -> int:
        if len(self._masks) > 1:
            self._masks.popleft()
        return self._masks[0]

    def piece_locked(self) -> None:
        """Nothing is needed, because the game sees that a key is still held."""

    def keep_early_turn(self) -> None:
        """Nothing is needed, because the game keeps an early turn while its key is down."""

    def _queue(self) -> None:
        self._masks.append(reduce(or_, self._held.values(), 0))

    def clear(self) -> None:
        self._held.clear()
        self._masks = deque([0])


class Taps:
    """For a terminal that reports only presses: each is one tick down and one tick up."""

    def __init__(self) -> None:
        self._masks: deque[int] = deque()
        self._now = 0
        self._last_key = 0
        self._last_key_tick = 0
        self._queued_tick = 0
        self._ignore_repeats = False  # The last key locked a piece, and is still held.

    def press(self, name: str, key: int) -> None:
        repeating = key == self._last_key and self._now - self._last_key_tick < _REPEAT_GAP_TICKS
        self._last_key, self._last_key_tick = key, self._now
        self._ignore_repeats &= repeating
        # Repeats that come faster than the game takes them would run on after the release.
        # Strokes that come together are separate presses that the connection has bunched up.
        too_fast = repeating and key in self._masks and self._queued_tick < self._now
        if not (self._ignore_repeats or too_fast) and len(self._masks) < _MOST_QUEUED_TICKS:
            self._masks += (key, 0)
            self._queued_tick = self._now

    def release(self, name: str) -> None:
        """This kind of terminal never reports a release."""

    def keys(self) -> int:
        self._now += 1
        return self._masks.popleft() if self._masks else 0

    def piece_locked(self) -> None:
        """A key that was held to bring this piece down must not bring down the next."""
        self._ignore_repeats = self._last_key in (DOWN, UP)
        self._masks = deque(0 if mask == DOWN else mask for mask in self._masks)

    def keep_early_turn(self) -> None:
        """Call before a tick with no piece: a turn or hold then waits, as if its key were held."""
        if self._masks and self._masks[0] in (CW, CCW, HOLD):
            self._masks.appendleft(0)

    def clear(self) -> None:
        self._masks.clear()
