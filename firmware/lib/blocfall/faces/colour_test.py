"""The self-test on a colour panel: marked edges, named colours, and the setting for each fault."""

from .. import open_asset
from .font import SMALL
from .palette import BLUE, CYAN, GREY, NAVY, WHITE, YELLOW
from .pane import Pane

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..interfaces import Canvas, Steps
    from . import Page
    from .pane import Mark

_SWATCHES = (("red", 12), ("green", 13), ("blue", BLUE), ("black", 0))


def lay_out(canvas: "Canvas", page: "Page", marks: "list[Mark]") -> "Steps":
    width, height = canvas.width, canvas.height
    wide, tall = width > 100, height > 100
    pitch = 8 if wide and tall else 6
    pane = Pane(marks, 2, pitch // 2, width - 4, height - pitch // 2 - 2, pitch)
    for x, y in ((0, 0), (width - 1, height - 1)):
        pane.box(0, y, width, 1)
        pane.box(x, 0, 1, height)

    across = 4 if wide else 2
    step = pane.width // across
    for index, (name, ink) in enumerate(_SWATCHES):
        x, y = pane.x + index % across * step, pane.y + index // across * 8
        pane.box(x, y - 1, step, 7, ink)
        Pane(marks, x, y, step, 5, 0).line(name, WHITE, ink)
    pane.y = y + pitch + 1
    with open_asset("colour_test") as file:
        for line in file:
            fault, setting = line.split(":")
            if not wide:
                pane.pair(fault, "", GREY)
            pane.pair(fault if wide else "", setting.strip(), GREY, 0, CYAN)
            yield False

    x = pane.x
    pane.y += 1
    for index, name in enumerate(page.text.split()):
        step = SMALL.measure(name.upper().encode()) + 2
        if x + step > pane.x + pane.width:
            x, pane.y = pane.x, pane.y + 8
        ink, paper = (0, YELLOW) if page.chosen >> index & 1 else (WHITE, NAVY)
        Pane(marks, x, pane.y, step, 5, 6).pair(name, "", ink, paper)
        x += step + 1
    pane.y += pitch + 1
    yield False
    # On a small screen the note and the hints give way to the stick's readings.
    readings = [" ".join(row) for row in page.rows]
    for line in ["  ".join(readings)] if wide and readings else readings:
        pane.line(line)
    hints = [" ".join(page.hints[:-1]), page.hints[-1]] if wide else page.hints
    pane.paragraph(page.note, YELLOW, len(hints))
    pane.footer([hint for hint in hints if hint][-max(pane.room(), 1) :])
