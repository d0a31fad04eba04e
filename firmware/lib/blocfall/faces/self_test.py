"""The self-test's page, on a one-bit display and in colour. Only the self-test loads this."""

from .. import open_asset
from .font import SMALL
from .palette import BLUE, CYAN, GREY, NAVY, WHITE, YELLOW
from .pane import Pane

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from .page import Canvas, Page
    from .pane import Mark

_SWATCHES = (("red", 12), ("green", 13), ("blue", BLUE), ("black", 0))


def lay_out_mono(canvas: "Canvas", page: "Page", main: Pane, side: Pane) -> None:
    width, height = canvas.width, canvas.height
    for x, y in ((0, 0), (width - 1, height - 1)):
        main.box(0, y, width, 1)
        main.box(x, 0, 1, height)
    for row in range(4):  # This draws an arrow to the top.
        main.box(31 - row, 3 + row, 2 + 2 * row, 1)
    main = Pane(main.marks, 2, 9, 60, 54, 7)
    main.line("top")
    for square in range(14):  # A dropped or misplaced byte shows as a break in this pattern.
        main.box(4 + square * 4, 16 + square % 2 * 4, 4, 4)
    main.y = 27
    for reading in page.rows:
        main.pair(reading[0], reading[1])
    for index, (name, is_down) in enumerate(page.buttons):
        half = Pane(main.marks, 3 + index % 2 * 29, main.y + 2 + index // 2 * 8, 28, 7, 8)
        half.pair(name, "", int(not is_down), int(is_down))
    side.x, side.y, side.bottom = (2, 66, 125) if height > width else (65, 3, 61)
    side.width, side.pitch = 60, 6


def lay_out_colour(canvas: "Canvas", page: "Page", marks: "list[Mark]") -> "Steps":
    """It marks the edges, names the colours, and gives the setting for each fault."""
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
    for name, is_down in page.buttons:
        step = SMALL.measure(name.upper().encode()) + 2
        if x + step > pane.x + pane.width:
            x, pane.y = pane.x, pane.y + 8
        ink, paper = (0, YELLOW) if is_down else (WHITE, NAVY)
        Pane(marks, x, pane.y, step, 5, 6).pair(name, "", ink, paper)
        x += step + 1
    pane.y += pitch + 1
    yield False
    # On a small screen the note and the hints give way to the stick's readings.
    readings = [" ".join(row) for row in page.rows]
    for line in ["  ".join(readings)] if wide and readings else readings:
        pane.line(line)
    hints = page.hint_lines()
    if wide:
        hints = [" ".join(hints[:-1]), hints[-1]]
    pane.paragraph(page.note, YELLOW, len(hints))
    pane.footer([hint for hint in hints if hint][-max(pane.room(), 1) :])
