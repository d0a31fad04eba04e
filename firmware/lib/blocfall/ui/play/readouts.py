"""The parts around the well. Each remembers what it shows, and draws only a change."""

from micropython import const

from ...core import events
from ...core._well import STRIDE
from .. import font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core._shapes import Shape
    from ..canvas import Canvas
    from .layout import Point, Slot

_NOTE_TICKS = const(45)
_CALL_OUTS = (
    (events.SPIN, b"SPIN"),
    (events.MINI_SPIN, b"MINI"),
    (events.QUAD, b"QUAD"),
    (events.BACK_TO_BACK, b"B2B"),
    (events.COMBO, b"COMBO"),
    (events.EMPTY_WELL, b"EMPTY"),
)


class Number:
    """A fixed count of digits. One too big for them shows as all nines."""

    def __init__(self, canvas: "Canvas", x: int, y: int, count: int, large: bool = False) -> None:
        self._canvas = canvas
        self._digits = font.LARGE_DIGITS if large else font.SMALL_DIGITS
        self._step = self._digits[0][0] + 1
        self.right = x + count * self._step
        self._y = y
        self._limit = 10**count
        self._shown = -1

    def show(self, value: int) -> bool:
        value = min(value, self._limit - 1) + self._limit  # the leading 1 keeps the zeros
        old, self._shown = self._shown, value
        x = self.right
        while value != old and value > 1:
            x -= self._step
            if value % 10 != old % 10 or old < 0:
                self._canvas.stamp(self._digits[value % 10], x, self._y)
            value //= 10
            old //= 10
        return x != self.right


class PieceBox:
    """A preview, or the hold: one piece, centred."""

    def __init__(self, canvas: "Canvas", slot: "Slot", shapes: "list[Shape]") -> None:
        self._canvas = canvas
        self._x, self._y, self._pitch, self._size, self._rows = slot
        self._shapes = shapes
        self._shown = -1

    def show(self, dealt: int) -> bool:
        if dealt == self._shown or dealt < 0:
            return False
        self._shown = dealt
        canvas, pitch, size = self._canvas, self._pitch, self._size
        canvas.fill(self._x, self._y, 3 * pitch + size, (self._rows - 1) * pitch + size, False)
        first, second, third, fourth, top, bottom, cells = self._shapes[dealt]
        columns = first | second | third | fourth
        left = right = 0
        while not columns >> left & 1:
            left += 1
        while columns >> right > 1:
            right += 1
        x = self._x + (3 - left - right) * pitch // 2
        y = self._y + (self._rows - 1 - top - bottom) * pitch // 2
        for cell in cells:
            canvas.fill(x + cell % STRIDE * pitch, y + cell // STRIDE * pitch, size, size)
        return True


class Note:
    """A standing label, which gives way to a call-out for each bonus in turn."""

    def __init__(self, canvas: "Canvas", at: "Point", width: int, label: str) -> None:
        self.ticks_left = 0
        self._canvas = canvas
        self._x, self._y = at
        self._width = width
        self._label = label.encode()
        self._bonuses = 0
        self._write(self._label)

    def announce(self, bonuses: int) -> None:
        self._bonuses = bonuses
        self.ticks_left = 2  # not in this frame, which is a busy one

    def tick(self) -> None:
        """Call while `ticks_left`."""
        self.ticks_left -= 1
        if self.ticks_left:
            return
        for bonus, text in _CALL_OUTS:
            if self._bonuses & bonus:
                self._bonuses &= ~bonus
                self.ticks_left = _NOTE_TICKS
                self._write(text)
                return
        self._write(self._label)

    def _write(self, text: bytes) -> None:
        self._canvas.fill(self._x, self._y, self._width, font.HEIGHT, False)
        font.write(self._canvas, text, self._x, self._y)
