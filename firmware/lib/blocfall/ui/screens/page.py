"""Lays text out in two panes, one above the other or side by side, so it suits any rotation."""

from micropython import const

from ...keys import CCW, CW, DOWN, LEFT, NEW, RIGHT, UP
from .. import font
from ..scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..canvas import Canvas
    from ..shell import Shell

_HEADING = const(13)  # a bar, and the space under it
_WORD_GAP = const(4)
_SURE_TO_FIT = const(10)  # letters, in the narrowest pane
_REPEAT_AFTER = const(24)
_REPEAT_EVERY = const(7)
DIRECTIONS = LEFT | RIGHT | DOWN | UP
ANY_KEY = DIRECTIONS | CW | CCW | NEW

STICK_TROUBLES = {
    "rail": "Stick is held or unplugged. Let go, or check its wires",
    "5v": "Stick seems to be on 5V. Move its supply to 3.3V",
    "wandering": "Stick wanders. Let go, or check its wires",
}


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


class Page(Scene):
    """A screen that is drawn afresh when it changes. The display sends only the difference."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._held_for = 0

    def enter(self) -> None:
        canvas = self.shell.canvas
        canvas.clear()
        if canvas.upright:
            self.draw(Pane(canvas, 0, 0, 64, 82, 9), Pane(canvas, 0, 86, 64, 41, 6))
        else:
            self.draw(Pane(canvas, 0, 0, 64, 64, 7), Pane(canvas, 68, 2, 60, 61, 7))

    def draw(self, main: Pane, side: Pane) -> None:
        raise NotImplementedError

    def with_repeats(self, keys: int, pressed: int) -> int:
        """Call once a frame: a direction that is held is pressed again and again."""
        self._held_for = self._held_for + 1 if keys & DIRECTIONS & ~pressed else 0
        late = self._held_for - _REPEAT_AFTER
        return pressed | keys & DIRECTIONS if late >= 0 and not late % _REPEAT_EVERY else pressed


def clock(ticks: int) -> str:
    seconds = ticks // 60
    return f"{seconds // 60}:{seconds % 60:02}"
