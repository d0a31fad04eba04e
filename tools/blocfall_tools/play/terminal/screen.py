"""A picture made of characters, and sending the terminal only what changed in it."""

import sys
import textwrap

from blessed import Terminal

from blocfall_tools.errors import printable

_PLAIN_STYLES = ("bold", "reverse")  # those that are not colours
_TO_ASCII = str.maketrans("┌┐└┘─│", "++++-|")

Cell = tuple[str, str]  # a character, and the name of a blessed style or ""
_BLANK = (" ", "")


class Picture:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.cells: dict[tuple[int, int], Cell] = {}  # by row, then column

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        for column, character in enumerate(printable(text).replace("\n", "?"), x):
            self.cells[y, column] = (character, style)


def page(text: str, width: int, height: int | None = None) -> Picture:
    """A picture of nothing but this text."""
    lines = [line for part in text.split("\n") for line in textwrap.wrap(part, width) or [""]]
    lines = lines[:height]
    picture = Picture(max(map(len, lines), default=0), len(lines))
    for y, line in enumerate(lines):
        picture.write(0, y, line)
    return picture


class Screen:
    def __init__(self, terminal: Terminal, coloured: bool) -> None:
        self._terminal = terminal
        self._coloured = coloured
        self._has_lines = "utf" in sys.stdout.encoding.lower()
        self._shown: dict[tuple[int, int], Cell] = {}
        self._sizes: tuple[int, ...] = ()  # of the window and the picture, when last drawn

    @property
    def size(self) -> tuple[int, int]:
        return self._terminal.width, self._terminal.height

    def invalidate(self) -> None:
        self._sizes = ()

    def show(self, picture: Picture) -> None:
        """Draw the picture in the middle of the window, which it must fit."""
        terminal = self._terminal
        width, height = self.size
        left, top = max(width - picture.width, 0) // 2, max(height - picture.height, 0) // 2
        out = []
        if self._sizes != (sizes := (width, height, picture.width, picture.height)):
            self._sizes, self._shown = sizes, {}
            out.append(terminal.home + terminal.clear)

        cursor, current = None, ""
        for y, x in sorted({place for place, _ in picture.cells.items() ^ self._shown.items()}):
            character, style = picture.cells.get((y, x), _BLANK)
            if cursor != (y, x):
                out.append(terminal.move_yx(top + y, left + x))
            if style != current:
                out.append(terminal.normal + self._sequence(style))
            out.append(character if self._has_lines else character.translate(_TO_ASCII))
            cursor, current = (y, x + 1), style
        self._shown = picture.cells
        if out:
            print(*out, terminal.normal, sep="", end="", flush=True)

    def _sequence(self, style: str) -> str:
        wanted = style in _PLAIN_STYLES or (style and self._coloured)
        return str(getattr(self._terminal, style)) if wanted else ""
