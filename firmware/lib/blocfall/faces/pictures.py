"""The pages with a picture, on any display with pixels: the controls, and a small well."""

from .font import SMALL
from .pane import Pane

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .page import Canvas, Page
    from .pane import Mark

_ARM = 7  # Each arm of the d-pad is a square of this size.
_BUTTON_PITCH = 11


def lay_out_controls(pane: Pane, page: "Page", ink: int) -> None:
    """The d-pad and the buttons are drawn in `ink`, one above the other or side by side."""
    marks, height = pane.marks, pane.bottom - pane.y
    pad_height, buttons_height = 3 * _ARM + 14, len(page.rows) * _BUTTON_PITCH
    stacked = height > pad_height + buttons_height
    width = pane.width if stacked else pane.width // 2
    spare = max(height - pad_height - buttons_height * stacked, 0)
    x, y = pane.x + (width - 3 * _ARM) // 2, pane.y + spare // (2 + stacked) + 7
    x -= 0 if stacked else 4  # That leaves room for the word on its right.
    pane.box(x, y + _ARM, 3 * _ARM, _ARM, ink)
    pane.box(x + _ARM, y, _ARM, 3 * _ARM, ink)
    for arrow, column, row in (("{", 1, 0), ("<", 0, 1), (">", 2, 1), ("}", 1, 2)):
        Pane(marks, x + column * _ARM, y + row * _ARM + 1, _ARM, 5, 0).line(arrow, 0, ink)
    Pane(marks, x - 17, y - 7, 55, 5, 0).line(page.text)
    Pane(marks, x + 3 * _ARM, y + _ARM + 1, 22, 5, 0).line("move")
    Pane(marks, x - 12, y + 3 * _ARM + 2, 45, 5, 0).line("fall faster")

    pitch = min(_BUTTON_PITCH, height // len(page.rows))
    y += 3 * _ARM + 9 + spare // 3
    if not stacked:
        y = pane.y + (height - len(page.rows) * pitch) // 2
    widest = max([SMALL.measure("".join(row).upper().encode()) for row in page.rows])
    x = pane.x + pane.width - width + max(width - max(widest + 8, 56), 0) // 2
    for label, does in page.rows:
        wide = max(SMALL.measure(label.upper().encode()), 7) + 4
        pane.box(x + 1, y, wide - 2, pitch - 2, ink)
        pane.box(x, y + 1, wide, pitch - 4, ink)
        top = y + (pitch - 7) // 2
        Pane(marks, x, top, wide, 5, 0).line(label, 0, ink)
        Pane(marks, x + wide + 1, top, pane.x + pane.width - x - wide, 5, 0).pair(does, "")
        y += pitch


def lay_out_well(pane: Pane, rows: "Sequence[str]", height: int, inks: tuple[int, int]) -> None:
    """Put a well at the top of the pane, in at most so much height, and move down past it.

    `inks` are those of its walls and blocks, and of a piece, which is any letter of the picture.
    """
    pitch = max(min(4, (height - 2) // (len(rows) + 1), (pane.width - 3) // len(rows[0])), 1)
    width, height = len(rows[0]) * pitch + 3, (len(rows) + 1) * pitch + 1
    x = pane.x + (pane.width - width) // 2
    pane.marks.append((_well, (rows, pitch, inks[1]), x, pane.y, width, height, inks[0], 0))
    pane.y += height + 2


def _well(canvas: "Canvas", mark: "Mark") -> None:
    _, (rows, pitch, piece_ink), left, top, width, height, ink, _ = mark
    canvas.fill(left, top, 1, height, ink)
    canvas.fill(left + width - 1, top, 1, height, ink)
    canvas.fill(left, top + height - 1, width, 1, ink)
    size = pitch - (pitch > 2)
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row):
            if cell != ".":
                its_ink = ink if cell == "#" else piece_ink
                canvas.fill(left + 2 + x * pitch, top + y * pitch, size, size, its_ink)
