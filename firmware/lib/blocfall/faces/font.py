"""Text in small capitals, five pixels high, and large digits for the score.

In a font's file, a line of characters is followed by their glyphs. M, N and W are wider than
the rest, since three pixels cannot tell them from H. A ^ is drawn as a tick, { and } as arrows up
and down, ] and [ as turning arrows, @ as play/pause, | as a block, and `, ~ and the backslash
as the cups of the three medals.

A font's sheet takes a third of the heap that an object for each glyph would. It has a byte for each
ASCII code, which is the number of its glyph. Then come the glyphs, each a sprite of `size` bytes.
The first is for any code that has no other.
"""

import micropython
from micropython import const

from .. import open_asset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .page import Canvas

ptr8 = bytearray  # Viper has its own ptr8. This one is for CPython and mypy.

_CODES = const(128)


class Font:
    """No method but `clip` and `wrap` allocates.

    Text is bytes, as a board may allocate to take a letter from a string.
    """

    def __init__(self, sheet: "Any") -> None:
        self._sheet = sheet
        self.height: int = self._sheet[_CODES + 1]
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


def sprite(rows: "Sequence[bytes]", left: int = 0) -> bytearray:
    """Up to 8 columns of a picture in "#" and ".", as their width, height and a byte a row."""
    width = min(len(rows[0]) - left, 8)
    return bytearray([width, len(rows)] + [_bits(row, left, width) for row in rows])  # type: ignore[arg-type]


@micropython.viper
def _bits(row: ptr8, left: int, width: int) -> int:
    bits = 0
    for x in range(width):
        bits |= (row[left + x] & 1) << 7 - x  # The code of "#" is odd, and that of "." is even.
    return bits


def read_sheet(name: str, unknown: str) -> bytes:
    """Make it from a font's file. The compiled build has the sheets ready made."""
    with open_asset(name) as file:
        blocks = file.read().encode().replace(b"\r", b"").strip().split(b"\n\n")
    glyphs: dict[int, bytes] = {}
    for block in blocks:
        names, rows = block.split(b"\n", 1)
        letters, words = names.split(), rows.split()
        for column, letter in enumerate(letters):
            picture = [words[at] for at in range(column, len(words), len(letters))]
            glyphs[letter[0]] = bytes(sprite(picture))
    glyphs[ord(" ")] = bytes(sprite([b".."] * len(picture)))
    numbers = bytearray(_CODES)
    for number, each in enumerate(glyphs, 1):
        numbers[each] = number
    return bytes(numbers) + glyphs[ord(unknown)] + b"".join(glyphs.values())


@micropython.viper
def copy_glyph(sheet: ptr8, size: int, code: int, into: ptr8):
    start = _CODES + sheet[code if code < _CODES else _CODES - 1] * size
    for at in range(size):
        into[at] = sheet[start + at]


@micropython.viper
def span(sheet: ptr8, size: int, text: ptr8, length: int) -> int:
    """The width of the text, with a pixel between its glyphs."""
    width = length - 1
    for at in range(length):
        code = text[at]
        width += sheet[_CODES + sheet[code if code < _CODES else _CODES - 1] * size]
    return width


_SMALL_SHEET = read_sheet("small_font", "?")
_LARGE_SHEET = read_sheet("large_font", ".")
SMALL = Font(_SMALL_SHEET)
LARGE = Font(_LARGE_SHEET)
