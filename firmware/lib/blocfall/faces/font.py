"""Text in small capitals, five pixels high, and large digits for the score.

In a font's file, each glyph stands under the character that it draws. M, N and W are wider than
the rest, since three pixels cannot tell them from H. A ^ is drawn as a tick.
"""

from ._glyphs import CODES, copy_glyph, read_sheet, span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .page import Canvas


class Font:
    """No method but `clip` and `wrap` allocates.

    Text is bytes, as a board may allocate to take a letter from a string.
    """

    def __init__(self, sheet: "Any") -> None:
        self._sheet = sheet
        self.height: int = self._sheet[CODES + 1]
        self._size = 2 + self.height
        self._glyph = bytearray(self._size)

    def glyph(self, code: int) -> bytearray:
        """Its sprite, which lasts until the next is asked for."""
        copy_glyph(self._sheet, self._size, code, self._glyph)
        return self._glyph

    def measure(self, text: bytes) -> int:
        return span(self._sheet, self._size, text, len(text))  # type: ignore[arg-type]

    def write(
        self, canvas: "Canvas", text: bytes, x: int, y: int, ink: int = 1, paper: int = 0
    ) -> int:
        """Returns the x at which more text would go."""
        for code in text:
            glyph = self.glyph(code)
            canvas.stamp(glyph, x, y, ink, paper)
            x += glyph[0] + 1
        return x

    def enlarge(
        self, canvas: "Canvas", text: bytes, x: int, y: int, scale: int, ink: int = 1
    ) -> None:
        """Write with each pixel made a square."""
        for code in text:
            glyph = self.glyph(code)
            for row in range(self.height):
                run = 0  # A fill is slow to start, so each draws a whole run of pixels.
                for column in range(glyph[0] + 1):
                    if glyph[2 + row] << column & 0x80:
                        run += scale
                    elif run:
                        canvas.fill(x + column * scale - run, y + row * scale, run, scale, ink)
                        run = 0
            x += (glyph[0] + 1) * scale

    def clip(self, text: bytes, width: int) -> bytes:
        """As much of the text as fits."""
        width += 1
        for length, code in enumerate(text):
            width -= self.glyph(code)[0] + 1
            if width < 0:
                return text[:length]
        return text

    def wrap(self, text: bytes, width: int) -> list[bytes]:
        """Lines that fit. A word that is too wide for one is broken."""
        lines: list[bytes] = []
        room = 0
        for word in text.split():
            wide = self.measure(word)
            while wide > width:
                lines.append(self.clip(word, width) or word[:1])
                word, room = word[len(lines[-1]) :], 0
                wide = self.measure(word)
            room -= wide + 4  # A space has a gap on each side of it.
            if room < 0:
                lines.append(word)
                room = width - wide
            else:
                lines[-1] += b" " + word
        return lines


_SMALL_SHEET = read_sheet("small_font", "?")
_LARGE_SHEET = read_sheet("large_font", ".")
SMALL = Font(_SMALL_SHEET)
LARGE = Font(_LARGE_SHEET)
