"""Lays a page out as a list of marks, and draws only those that the last page did not have.

A mark is (paint, what, x, y, width, height, ink, paper). `paint(canvas, mark)` draws it, and
filling its box with its paper takes it away. Marks that overlap must change together.
"""

from .font import SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .. import Steps
    from ..core import Rules
    from .font import Font
    from .page import Canvas, Page

    Mark = tuple[Callable[[Canvas, Any], None], Any, int, int, int, int, int, int]


class PixelFace:
    """What the faces of displays with pixels share. A subclass has `lay_out`."""

    rotations = (0, 90, 180, 270)

    def __init__(self, canvas: "Canvas") -> None:
        self.canvas = canvas
        self.forget()

    def offers(self, rules: "Rules", mode: "Any") -> bool:
        return True

    def forget(self) -> None:
        self._marks: list[Mark] = []
        self._kind = (-1, -1)  # The page that is showing has this style and rotation.

    def lay_out(self, page: "Page", marks: "list[Mark]") -> "Steps":
        raise NotImplementedError

    def show(self, page: "Page") -> "Steps":
        canvas = self.canvas
        marks: list[Mark] = []
        yield from self.lay_out(page, marks)
        if self._kind != (page.style, canvas.rotation):
            self.forget()
            canvas.clear()
        old = self._marks
        self._marks, self._kind = marks, (page.style, canvas.rotation)
        for mark in reversed(old):
            if mark not in marks:
                canvas.fill(mark[2], mark[3], mark[4], mark[5], mark[7])
                yield False
        for mark in marks:
            if mark not in old:
                mark[0](canvas, mark)
                yield False


class Pane:
    """Takes lines from the top down. What has no room is clipped or left out."""

    def __init__(
        self,
        marks: "list[Mark]",
        x: int,
        y: int,
        width: int,
        height: int,
        pitch: int,
        font: "Font" = SMALL,
    ) -> None:
        self.marks, self.font = marks, font
        self.x, self.y, self.width, self.pitch = x, y, width, pitch
        self.bottom = y + height

    def spell(self, text: str) -> bytes:
        """The small font has only capitals. In another, a line starts with one."""
        start = len(text) if self.font is SMALL else 1
        return (text[:start].upper() + text[start:]).encode()

    def room(self) -> int:
        """How many more lines will fit."""
        return (self.bottom - self.y - self.font.height) // self.pitch + 1

    def box(self, x: int, y: int, width: int, height: int, ink: int = 1, paper: int = 0) -> None:
        self.marks.append((_solid, None, x, y, width, height, ink, paper))

    def line(
        self, text: str, ink: int = 1, paper: int = 0, font: "Font | None" = None, scale: int = 1
    ) -> None:
        """Write a line in the middle."""
        self._write(self.spell(text), 1, ink, paper, font or self.font, scale)
        self.y += self.pitch

    def pair(
        self,
        left: str,
        right: str,
        ink: int = 1,
        paper: int = 0,
        right_ink: int = 0,
        bar: bool = True,
    ) -> None:
        """Write a label and a value, on a bar of any `paper`. The value has room first."""
        font, label = self.font, self.spell(left)
        if paper and bar and self.room() > 0:
            self.box(self.x, self.y - 1, self.width, font.height + 1 + (font is SMALL), paper)
        spare = self.width - self._write(self.spell(right), 2, right_ink or ink, paper, font, 1) - 3
        if not right or font.measure(label) <= spare:
            self._write(label, 0, ink, paper, font, 1)
        self.y += self.pitch

    def paragraph(self, text: str, ink: int = 1, keep: int = 0) -> None:
        """It leaves `keep` lines free."""
        lines = self.font.wrap(self.spell(text), self.width)
        for line in lines[: max(self.room() - keep, 0)]:
            self._write(line, 1, ink, 0, self.font, 1)
            self.y += self.pitch

    def footer(self, lines: "Sequence[str]") -> None:
        """Write the last lines as a block in the middle, so that their icons are in a column."""
        self.y = max(self.y, self.bottom - SMALL.height - (len(lines) - 1) * self.pitch)
        wide = max([SMALL.measure(self.spell(line)) for line in lines] or [0])
        inset = max(self.width - wide - 2, 0) // 2
        self.x, self.width = self.x + inset, self.width - inset
        for line in lines:
            self.pair(line, "")

    def _write(self, text: bytes, side: int, ink: int, paper: int, font: "Font", scale: int) -> int:
        """`side` is 0 for the left, 1 for the middle and 2 for the right. Returns the width."""
        room = self.width if side == 1 else self.width - 2
        width, height = font.measure(text) * scale, font.height * scale
        if width > room:
            text = font.clip(text, room // scale)
            width = font.measure(text) * scale
        if text and self.y + height <= self.bottom:
            x = self.x + (side != 1) + (room - width) * side // 2
            self.marks.append((_text, (text, font, scale), x, self.y, width, height, ink, paper))
        return width


def _solid(canvas: "Canvas", mark: "Mark") -> None:
    canvas.fill(mark[2], mark[3], mark[4], mark[5], mark[6])


def _text(canvas: "Canvas", mark: "Mark") -> None:
    _, (text, font, scale), x, y, _, _, ink, paper = mark
    if scale == 1:
        font.write(canvas, text, x, y, ink, paper)
    else:
        font.enlarge(canvas, text, x, y, scale, ink)
