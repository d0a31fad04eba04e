"""The parts around the well. Each remembers what it shows, and draws only a change."""

from ..core import STRIDE
from .font import SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .font import Font
    from .page import Canvas

    Slot = tuple[int, int, int, int, int]  # A piece has this x, y, pitch, cell size and rows.

_ZERO = ord("0")


class Number:
    """A fixed count of digits. One too big for them shows as all nines."""

    ink = 1
    paper = 0

    def __init__(self, canvas: "Canvas", x: int, y: int, count: int, font: "Font" = SMALL) -> None:
        self._canvas = canvas
        self._font = font
        self._step = font.glyph(_ZERO)[0] + 1
        self.right = x + count * self._step
        self._y = y
        self._limit: int = 10**count
        self._shown = -1

    def show(self, value: int) -> bool:
        value = min(value, self._limit - 1) + self._limit  # The leading 1 keeps the zeros.
        old, self._shown = self._shown, value
        x = self.right
        while value != old and value > 1:
            x -= self._step
            if value % 10 != old % 10 or old < 0:
                glyph = self._font.glyph(_ZERO + value % 10)
                self._canvas.stamp(glyph, x, self._y, self.ink, self.paper)
            value //= 10
            old //= 10
        return x != self.right


class Count:
    """A number with no leading zeros, set to the left; perhaps with words after it, as "/40"."""

    def __init__(
        self, canvas: "Canvas", x: int, y: int, count: int, font: "Font" = SMALL, after: bytes = b""
    ) -> None:
        self._canvas, self._font, self._after = canvas, font, after
        self._x, self._y = x, y
        self._step = font.glyph(_ZERO)[0] + 1
        self._width = (count + len(after)) * self._step - 1
        self._most: int = 10**count - 1
        self._shown = self._unit = -1

    def show(self, value: int) -> bool:
        value, old = min(value, self._most), self._shown
        if value == old:
            return False
        canvas, font = self._canvas, self._font  # Assigning four at once would make a tuple.
        x, unit = self._x, 1
        while unit * 10 <= value:
            unit *= 10
        afresh = unit != self._unit
        self._shown, self._unit = value, unit
        if afresh:
            canvas.fill(x, self._y, self._width, font.height, 0)
        while unit:
            if afresh or value // unit % 10 != old // unit % 10:
                canvas.stamp(font.glyph(_ZERO + value // unit % 10), x, self._y)
            x, unit = x + self._step, unit // 10
        if afresh:
            font.write(canvas, self._after, x, self._y)
        return True


class Clock:
    """Minutes and seconds. The colon between them is the face's to draw, at `colon`."""

    def __init__(self, canvas: "Canvas", x: int, y: int, font: "Font" = SMALL) -> None:
        self._minutes = Number(canvas, x, y, 2, font)
        self.colon = self._minutes.right
        self._seconds = Number(canvas, self.colon + font.measure(b":") + 1, y, 2, font)

    def show(self, seconds: int) -> bool:
        self._minutes.show(seconds // 60)
        return self._seconds.show(seconds % 60)


class PieceBox:
    """A preview, or the hold: one piece, centred."""

    def __init__(self, canvas: "Canvas", slot: "Slot", shapes: "Sequence[bytearray]") -> None:
        self.canvas = canvas
        self._x, self._y, self._pitch, self.size, self._rows = slot
        self._shapes = shapes
        self._shown = -1

    def show(self, dealt: int) -> bool:
        if dealt == self._shown:
            return False
        self._shown = dealt
        pitch, size = self._pitch, self.size
        self.canvas.fill(self._x, self._y, 3 * pitch + size, (self._rows - 1) * pitch + size, 0)
        if dealt < 0:
            return True
        cells = self._shapes[dealt]
        left, right = STRIDE, 0
        for cell in cells:
            left, right = min(left, cell % STRIDE), max(right, cell % STRIDE)
        x = self._x + (3 - left - right) * pitch // 2
        y = self._y + (self._rows - 1 - cells[0] // STRIDE - cells[3] // STRIDE) * pitch // 2
        for cell in cells:
            self.draw_cell(x + cell % STRIDE * pitch, y + cell // STRIDE * pitch, dealt >> 2)
        return True

    def draw_cell(self, x: int, y: int, kind: int) -> None:
        self.canvas.fill(x, y, self.size, self.size)


class Label:
    """A word that changes. It must fit the width."""

    ink = 1

    def __init__(self, canvas: "Canvas", x: int, y: int, width: int) -> None:
        self._canvas = canvas
        self._x, self._y, self._width = x, y, width

    def fits(self, text: bytes) -> bool:
        return SMALL.measure(text) <= self._width

    def write(self, text: bytes) -> None:
        self._canvas.fill(self._x, self._y, self._width, SMALL.height, 0)
        SMALL.write(self._canvas, text, self._x, self._y, self.ink)
