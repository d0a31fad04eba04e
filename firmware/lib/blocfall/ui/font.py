"""Text in small capitals, five pixels high, and large digits for the score."""

from .._unload import unload
from .canvas import sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .canvas import Canvas

HEIGHT = 5


def _load() -> tuple[dict[int, bytearray], dict[int, bytearray]]:
    from ._glyphs import LARGE, SMALL

    unload("blocfall.ui._glyphs")
    return _parse(SMALL), _parse(LARGE)


def _parse(picture: str) -> dict[int, bytearray]:
    glyphs = {}
    for block in picture.strip().split("\n\n"):
        names, *rows = (line.split() for line in block.split("\n"))
        for column, name in enumerate(names):
            glyphs[ord(name)] = sprite([row[column] for row in rows])
    return glyphs


_SMALL, _LARGE = _load()
_SMALL[ord(" ")] = sprite([".."] * HEIGHT)
_UNKNOWN = _SMALL[ord("?")]

SMALL_DIGITS = [_SMALL[code] for code in b"0123456789"]
LARGE_DIGITS = [_LARGE[code] for code in b"0123456789"]


def glyph(letter: str) -> bytearray:
    return _SMALL.get(ord(letter), _UNKNOWN)


def measure(text: str) -> int:
    width = -1
    for code in text.encode():
        width += _SMALL.get(code, _UNKNOWN)[0] + 1
    return width


def write(canvas: "Canvas", text: bytes, x: int, y: int, invert: bool = False) -> int:
    """Returns the x at which more text would go.

    It takes bytes because a board is slow to take a letter from a string, and may allocate for it.
    """
    for code in text:
        picture = _SMALL.get(code, _UNKNOWN)
        canvas.stamp(picture, x, y, invert)
        x += picture[0] + 1
    return x
