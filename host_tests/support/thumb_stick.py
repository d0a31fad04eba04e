"""An analog stick as it is sold, and the ways in which a thumb moves it."""

import math
import random

from blocfall.core import DOWN, LEFT, RIGHT, UP
from support.handheld import FRAME_MS, presses

VOLTS_A_PERCENT = 0.033
ANGLES = {RIGHT: 0, UP: 90, LEFT: 180, DOWN: 270}


class ThumbStick:
    """All figures are percentages of the supply. A full push moves a wire by `swing`, as far as
    a rail: many modules have a swing near 70, and so meet the rail well before the gate.

    A gesture is a function of the milliseconds since it began. It gives the lever's tilt,
    from -1 to 1, as a complex number: 1 is right and 1j is up.
    """

    def __init__(self, board, rest=(50, 50), swing=50, noise=0):
        self.rest = rest
        self._board = board
        self.swing = swing
        self._noise = noise
        self._random = random.Random(1)
        self.hold(0)
        self.plug_in()

    def plug_in(self):
        self._board.controls.stick.update(
            x=lambda ms: self._volts(self.rest[0], self._tilt(ms).real),
            y=lambda ms: self._volts(self.rest[1], self._tilt(ms).imag),
        )

    def hold(self, tilt):
        self._tilt = lambda ms: tilt

    def make(self, gesture, ms, phase=0):
        """Begin `gesture` at this fraction of a frame; after `ms`, let go and wait a moment."""
        start = self._board.now_ms + phase * FRAME_MS
        self._tilt = lambda now: gesture(now - start) if 0 <= now - start < ms else 0
        self._board.frames(round(ms / FRAME_MS) + 10)

    def push(self, way, how_far=1):
        self.make(lambda ms: towards(ANGLES[way]) * how_far * min(ms / 50, 1), 150)

    def _volts(self, rest, tilt):
        percent = rest + self.swing * tilt + self._random.uniform(-self._noise, self._noise)
        return min(max(percent, 0), 100) * VOLTS_A_PERCENT


def towards(degrees):
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def moves(masks):
    """Take the key masks so far, and count the presses of each direction that has any."""
    counts = {way: presses(masks, way) for way in ANGLES}
    masks.clear()
    return {way: count for way, count in counts.items() if count}


def endless_game(board):
    """Start a game that has a hard drop and a hold, and that stands still, however long a test
    takes. Returns the list that gains the key mask of each tick."""
    board.start_game("modern").tick = lambda keys: 0
    return board.record_keys()


def assert_all_four_work(stick, masks):
    for way in (LEFT, RIGHT, DOWN, UP):
        stick.push(way)
        assert moves(masks) == {way: 1}
