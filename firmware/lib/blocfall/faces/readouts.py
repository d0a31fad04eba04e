"""The parts around the well. Each remembers what it shows, and draws only a change."""

from ..core import STRIDE
from .font import SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Protocol

    from ..core import Game
    from .font import Font
    from .page import Canvas
    from .well_view import WellView

    Slot = tuple[int, int, int, int, int]  # A piece has this x, y, pitch, cell size and rows.

    class Readout(Protocol):
        def show(self, value: int) -> bool:
            """Returns True if it had to draw."""


_ZERO = ord("0")


class Number:
    """A fixed count of digits. One too big for them shows as all nines."""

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
                self._canvas.stamp(self._font.glyph(_ZERO + value % 10), x, self._y)
            value //= 10
            old //= 10
        return x != self.right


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

    def __init__(self, canvas: "Canvas", x: int, y: int, width: int) -> None:
        self._canvas = canvas
        self._x, self._y, self._width = x, y, width

    def fits(self, text: bytes) -> bool:
        return SMALL.measure(text) <= self._width

    def write(self, text: bytes) -> None:
        self._canvas.fill(self._x, self._y, self._width, SMALL.height, 0)
        SMALL.write(self._canvas, text, self._x, self._y)


class Banner:
    """Two lines across the empty part of a well, each at twice the size if that fits.

    `inks` are those of its paper and of each line. `trim` is the gap that follows a cell.
    """

    def __init__(self, well: "WellView", game: "Game", inks: bytes, trim: int) -> None:
        self._well, self._game, self._inks = well, game, inks
        self._left, self._width = well.x, game.rules.width * well.pitch - trim
        self._trim = trim
        self._letter = bytearray(1)
        self._first = self._second = b""
        self._top = self._rows = self._y = self._height = self._x = self._line_y = self._at = 0

    def open(self, first: bytes, second: bytes, lasting: bool) -> bool:
        """Draw the paper, if there is room. One that lasts may overhang the well's walls."""
        well, height = self._well, self._game.rules.height
        if lasting and self._width < 53:
            self._left = max(self._left - (53 - self._width) // 2, 0)
            self._width = 53
        if max(SMALL.measure(first), SMALL.measure(second)) + 2 > self._width:
            return False
        self._height = self._step(first) + self._step(second) + 2
        self._rows = rows = (self._height + self._trim - 1) // well.pitch + 1
        self._top = (height - rows) // 2
        while self._top > 3 and not self._is_free(3):  # The stack needs room to grow.
            self._top -= 1
        if not self._is_free(0):
            if not lasting:
                return False
            self._top = height - rows
        self._first, self._second, self._at = first, second, 0
        self._y = well.cover(self._top, rows)
        spare = rows * well.pitch - self._trim - self._height
        self._height += spare
        self._line_y = self._y + 2 + spare // 2
        well.canvas.fill(self._left, self._y, self._width, self._height, self._inks[0])
        return True

    def write_letter(self) -> None:
        """A large letter is slow to draw, so each frame has one."""
        later = self._at >= len(self._first)
        text = self._second if later else self._first
        at = self._at - later * len(self._first)
        if at >= len(text):
            return
        scale = self._step(text) // 6
        if not at:
            self._x = self._left + (self._width - _span(text, scale)) // 2
            self._line_y += later * self._step(self._first)
        letter: Any = self._letter
        letter[0] = text[at]
        ink = self._inks[1 + later]
        SMALL.enlarge(self._well.canvas, letter, self._x, self._line_y, scale, ink)
        self._x += SMALL.measure(letter) * scale + 1
        self._at += 1

    def give_way(self) -> None:
        if not self._is_free(0):
            self.close()

    def close(self) -> None:
        """The well's next `draw` with any events brings its cells back."""
        self._well.covered = 0
        self._well.canvas.fill(self._left, self._y, self._width, self._height, 0)

    def _is_free(self, more: int) -> bool:
        """Whether its rows, and so many more below, are clear of the stack, piece and ghost."""
        state, bottom = self._game.state, self._top + self._rows + more
        piece = state.falling
        cells = state.shapes[piece.kind * 4 + piece.turn]
        y = piece.landing if piece.y + cells[3] // STRIDE < self._top else piece.y
        return state.well.top >= bottom and (not piece.live or y + cells[0] // STRIDE >= bottom)

    def _step(self, text: bytes) -> int:
        """The height of a line, with the gap under it."""
        return len(text) and (12 if _span(text, 2) + 2 <= self._width else 7)


def _span(text: bytes, scale: int) -> int:
    """The gaps between the letters are not enlarged."""
    return (SMALL.measure(text) - len(text) + 1) * scale + len(text) - 1
