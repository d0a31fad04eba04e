"""Text in small capitals, five pixels high, and large digits for the score.

In a font's file, each glyph stands under the character that it draws. M, N and W are wider than
the rest, since three pixels cannot tell them from H. A ^ is drawn as a tick.
"""

from .. import open_asset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..interfaces import Canvas


def sprite(rows: "Sequence[str]") -> bytearray:
    """A sprite from its picture, which is at most eight pixels wide: "#" is ink."""
    width = len(rows[0])
    words = " ".join(rows).replace(".", "0").replace("#", "1").split()
    return bytearray([width, len(rows)] + [int(word, 2) << 8 - width for word in words])


class Font:
    """A character that it lacks is drawn as `unknown`. No method but `clip` and `wrap` allocates:
    text is bytes, as a board may allocate to take a letter from a string."""

    def __init__(self, name: str, unknown: str) -> None:
        self.glyphs: dict[int, bytearray] = {}
        with open_asset(name) as file:
            text = file.read().encode()  # a board splits bytes far faster than a string
        for block in text.replace(b"\r", b"").strip().split(b"\n\n"):
            names, rows = block.split(b"\n", 1)
            codes, words = names.split(), rows.replace(b".", b"0").replace(b"#", b"1").split()
            height = len(words) // len(codes)
            for column, code in enumerate(codes):
                self.glyphs[code[0]] = glyph = bytearray(2 + height)
                glyph[0], glyph[1] = len(words[column]), height
                for row in range(height):
                    glyph[2 + row] = int(words[row * len(codes) + column], 2) << 8 - glyph[0]
        self._unknown = self.glyphs[ord(unknown)]
        self.height = self._unknown[1]
        self.glyphs[ord(" ")] = sprite([".."] * self.height)

    def measure(self, text: bytes) -> int:
        glyphs, unknown = self.glyphs, self._unknown
        width = len(text) - 1
        for code in text:
            width += glyphs.get(code, unknown)[0]
        return width

    def write(
        self, canvas: "Canvas", text: bytes, x: int, y: int, ink: int = 1, paper: int = 0
    ) -> int:
        """Returns the x at which more text would go."""
        for code in text:
            glyph = self.glyphs.get(code, self._unknown)
            canvas.stamp(glyph, x, y, ink, paper)
            x += glyph[0] + 1
        return x

    def enlarge(
        self, canvas: "Canvas", text: bytes, x: int, y: int, scale: int, ink: int = 1
    ) -> None:
        """Write with each pixel made a square."""
        for code in text:
            glyph = self.glyphs.get(code, self._unknown)
            for row in range(self.height):
                for column in range(glyph[0]):
                    if glyph[2 + row] << column & 0x80:
                        canvas.fill(x + column * scale, y + row * scale, scale, scale, ink)
            x += (glyph[0] + 1) * scale

    def clip(self, text: bytes, width: int) -> bytes:
        """As much of the text as fits."""
        width += 1
        for length, code in enumerate(text):
            width -= self.glyphs.get(code, self._unknown)[0] + 1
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
            room -= wide + 4  # a space, and the gap on each side of it
            if room < 0:
                lines.append(word)
                room = width - wide
            else:
                lines[-1] += b" " + word
        return lines


SMALL = Font("small_font", "?")
LARGE = Font("large_font", ".")
