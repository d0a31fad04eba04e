"""Lays text out in a part of the screen."""

from micropython import const

from .. import font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..canvas import Canvas

_HEADING = const(13)  # a bar, and the space under it
_WORD_GAP = const(4)
_SURE_TO_FIT = const(10)  # letters, in the narrowest pane


class Pane:
    """Takes lines from the top down, in capitals. A line that has no room is an error."""

    def __init__(
        self, canvas: "Canvas", x: int, y: int, width: int, height: int, pitch: int
    ) -> None:
        self.canvas = canvas
        self.x, self.y, self.width, self.pitch = x, y, width, pitch
        self.bottom = y + height

    def lines_under_heading(self) -> int:
        return (self.bottom - self.y - _HEADING - font.HEIGHT) // self.pitch + 1

    def heading(self, text: str) -> None:
        top = self.y
        self.canvas.fill(self.x, top, self.width, font.HEIGHT + 4)
        self.y += 2
        self.line(text, invert=True)
        self.y = top + _HEADING

    def line(self, text: str, invert: bool = False) -> None:
        text = text.upper()
        self._write(text, (self.width - font.measure(text)) // 2, invert)
        self.y += self.pitch

    def pair(self, left: str, right: str, chosen: bool = False) -> None:
        left, right = left.upper(), right.upper()
        if chosen:
            self.canvas.fill(self.x, self.y - 1, self.width, font.HEIGHT + 2)
        self._write(left, 1, chosen)
        self._write(right, self.width - 1 - font.measure(right), chosen)
        self.y += self.pitch

    def paragraph(self, text: str) -> None:
        for line in self.wrap(text):
            self.line(line)

    def footer(self, *lines: str) -> None:
        self.y = max(self.y, self.bottom - font.HEIGHT - (len(lines) - 1) * self.pitch)
        for line in lines:
            self.line(line)

    def fence(self) -> None:
        """A dotted line between this pane and the one before it."""
        for along in range(0, 64, 2):
            if self.canvas.upright:
                self.canvas.fill(along, self.y - 3, 1, 1)
            else:
                self.canvas.fill(self.x - 3, along, 1, 1)

    def blocks(self, picture: tuple[str, ...]) -> None:
        """A picture made of the game's own cells."""
        left = self.x + (self.width - 4 * len(picture[0]) + 1) // 2
        for row in picture:
            for column, cell in enumerate(row):
                if cell == "#":
                    self.canvas.fill(left + column * 4, self.y, 3, 3)
            self.y += 4

    def banner(self, text: str, scale: int) -> None:
        """Text with each pixel made a square."""
        x = self.x + (self.width - font.measure(text) * scale) // 2
        for letter in text:
            glyph = font.glyph(letter)
            for row in range(font.HEIGHT):
                for column in range(glyph[0]):
                    if glyph[2 + row] << column & 0x80:
                        top = self.y + row * scale
                        self.canvas.fill(x + column * scale, top, scale, scale)
            x += (glyph[0] + 1) * scale
        self.y += (font.HEIGHT + 1) * scale

    def wrap(self, text: str) -> list[str]:
        """Lines that fit. A word that is wider than the pane is broken."""
        lines: list[str] = []
        room = 0
        for word in text.upper().split():
            width = font.measure(word)
            while width > self.width:
                lines.append(word[:_SURE_TO_FIT])
                word, room = word[_SURE_TO_FIT:], 0
                width = font.measure(word)
            room -= _WORD_GAP + width
            if room < 0:
                lines.append(word)
                room = self.width - width
            else:
                lines[-1] += " " + word
        return lines

    def _write(self, text: str, offset: int, invert: bool) -> None:
        if self.y + font.HEIGHT > self.bottom:
            raise ValueError("no room for " + text)
        font.write(self.canvas, text.encode(), self.x + offset, self.y, invert)
