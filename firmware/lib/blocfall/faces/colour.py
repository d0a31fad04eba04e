"""The colour face: a heading, the page itself, a note, and a bar that names the keys."""

from micropython import const

from .. import open_asset
from .font import LARGE, SMALL, Font, read_sheet
from .page import CONTROLS, INITIALS, LIST, PROMPT, RESULTS, SCORES, SELF_TEST, TITLE, key_text
from .palette import BLUE, COLOURS, CYAN, GREY, NAVY, ORANGE, WHITE, YELLOW, tiles
from .pane import Pane, PixelFace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .. import Steps
    from ..core import Game
    from ..drivers.colour_canvas import ColourCanvas
    from ..saves.settings import Settings
    from ..session.match import MatchRound
    from .game_view import GameView
    from .page import Canvas, Hint, Page
    from .pane import Mark

_HINT_GAP = const(7)
_METALS = {"`": ORANGE, "~": WHITE, "\\": YELLOW}  # The fonts draw these as the medals' cups.
_SHEET = read_sheet("colour_font", "?")


class ColourFace(PixelFace):
    for_play = "faces.colour_game"
    _first = 0  # This row is at the top of a list that scrolls.

    def __init__(self, canvas: "ColourCanvas") -> None:
        super().__init__(canvas)
        for ink, rgb in enumerate(COLOURS):
            canvas.palette[2 * ink] = rgb >> 16 & 0xF8 | rgb >> 13 & 7
            canvas.palette[2 * ink + 1] = rgb >> 5 & 0xE0 | rgb >> 3 & 0x1F
        roomy = min(canvas.width, canvas.height) > 100
        self.font = Font(_SHEET) if roomy else SMALL

    def game_view(self, game: "Game", settings: "Settings", label: str) -> "GameView":
        from .colour_game import ColourView

        self.forget()
        return ColourView(self.canvas, self.font, game, settings, label)

    def versus_view(self, played: "MatchRound", settings: "Settings") -> "GameView":
        from .colour_versus import ColourVersus

        self.forget()
        return ColourVersus(self.canvas, self.font, played, settings)

    def lay_out(self, page: "Page", marks: "list[Mark]") -> "Steps":
        style, font = page.style, self.font
        if style == SELF_TEST:
            from .self_test import lay_out_colour

            yield from lay_out_colour(self.canvas, page, marks)
            return
        margin = 1 if font is SMALL else 3
        pane = Pane(marks, margin, 0, self.canvas.width - 2 * margin, self.canvas.height, 0, font)
        self._hints(pane, page.hints)
        if style != TITLE:
            self._heading(pane, page.with_arrows(page.heading))
        yield False
        if style == RESULTS and self.canvas.height < 100:  # The note goes under the figure.
            self._note(Pane(marks, 1, pane.y, 50, pane.bottom - pane.y, 0), page.note, False)
        else:
            self._note(pane, page.note, style == LIST)
        yield style == TITLE  # The title's step is long enough for a frame of its own.
        pane.pitch = font.height + (2 if font is SMALL or style == LIST else 3)
        if style == LIST:
            self._list(pane, page)
        elif style == TITLE:
            self._title(pane, page)
        elif style == RESULTS:
            self._results(pane, page)
        elif style == SCORES:
            self._scores(pane, page)
        elif style == INITIALS:
            self._initials(pane, page)
        elif style == PROMPT:
            words = page.text.split()
            pane.pitch = 2 * font.height + 2
            _centre(pane, len(words) * pane.pitch)
            for word in words:
                pane.line(word.upper(), YELLOW, scale=2)
        elif style == CONTROLS:
            from .pictures import lay_out_controls

            pane.y -= pane.x
            lay_out_controls(pane, page, CYAN)
        else:
            if page.picture:
                self._well(pane, page)
                font = pane.font
            pane.pitch = font.height + 1
            _centre(pane, len(font.wrap(pane.spell(page.text), pane.width)) * pane.pitch)
            pane.paragraph(page.text)
        yield False

    def _well(self, pane: Pane, page: "Page") -> None:
        """It goes above the text, or beside it on a low screen. The text may have to shrink."""
        from .pictures import lay_out_well

        height = pane.bottom - pane.y
        if self.canvas.height < 100:
            side = self.canvas.width // 2 - 36
            pane.width -= side
            beside = Pane(pane.marks, pane.x + pane.width + 1, pane.y, side - 1, height, 0)
            lay_out_well(beside, page.picture, height, (GREY, YELLOW))
            return
        lines = len(pane.font.wrap(pane.spell(page.text), pane.width))
        if height - lines * (pane.font.height + 1) < 3 * len(page.picture) + 7:
            pane.font = SMALL
            lines = len(SMALL.wrap(pane.spell(page.text), pane.width))
        lay_out_well(
            pane, page.picture, height - lines * (pane.font.height + 1) - 2, (GREY, YELLOW)
        )

    def _heading(self, pane: Pane, text: str) -> None:
        width, pane.y = self.canvas.width, pane.x + 1
        below = 2 * pane.y + min(pane.font.height, 7)
        pane.box(0, 0, width, below, NAVY)
        pane.box(0, below, width, 1, BLUE)
        pane.line(text, WHITE, NAVY)
        pane.y = below + 2 + pane.x

    def _hints(self, pane: Pane, hints: "Sequence[Hint]") -> None:
        """Put as many hints on a line as fit, at the foot of the screen."""
        lines: list[list[tuple[bytes, int]]] = []
        for key, does in hints:
            key = key_text(key)
            hint = SMALL.clip(f"{key} {does}".upper().encode(), pane.width), len(key)
            if lines and _span(lines[-1] + [hint]) <= self.canvas.width - 2:
                lines[-1].append(hint)
            else:
                lines.append([hint])
        height = 7 if pane.font is SMALL or len(lines) > 1 else 9
        for line in reversed(lines):
            pane.bottom -= height
            pane.marks.append((_hint_bar, line, 0, pane.bottom, self.canvas.width, height, 0, 0))

    def _note(self, pane: Pane, text: str, steady: bool) -> None:
        """A `steady` note takes the same room whatever it says, so that a list keeps still."""
        font, top = pane.font, pane.y
        pane.pitch = font.height + 1
        lines = len(font.wrap(pane.spell(text), pane.width))
        usual = 2 if pane.width > 100 else 5
        room = min(max(lines, usual * steady) * pane.pitch + 1, (pane.bottom - top) * 2 // 3)
        pane.y = pane.bottom - room + max(room - lines * pane.pitch, 0) // 2
        pane.paragraph(text, GREY if steady else YELLOW)
        pane.y = top
        pane.bottom -= room + pane.x

    def _list(self, pane: Pane, page: "Page") -> None:
        if page.text:
            pane.line(page.text, YELLOW, font=LARGE)
            pane.y += 3
        room, count, top = pane.room(), len(page.rows), pane.y - 1
        first = max(min(self._first, page.chosen, count - room), page.chosen - room + 1, 0)
        self._first = first
        pane.width -= pane.font is SMALL
        if count > room:  # Draw a scroll bar.
            length = room * pane.pitch - 2
            start, end = length * first // count, length * (first + room) // count
            x = self.canvas.width - 1 - pane.x // 2
            for y, height, ink in (
                (0, start, NAVY),
                (start, end - start, GREY),
                (end, length - end, NAVY),
            ):
                pane.box(x, top + y, 1, height, ink)
        for index in range(first, min(first + room, count)):
            _row(pane, page.rows[index], index == page.chosen)

    def _title(self, pane: Pane, page: "Page") -> None:
        with open_asset("colour_title") as file:
            rows = file.read().split()
        width, height = self.canvas.width, self.canvas.height
        logo, pitch = rows[:5], 3
        if height > 100:  # The logo takes two lines.
            logo = [row[:15] for row in logo] + [""] + [row[16:] for row in logo]
            pitch = 5 if width > 100 else 4
        words = [] if page.note else page.title_lines()
        if words and width > 100:
            words[1:] = [", ".join(words[1:])]
        if not page.note:
            pane.bottom -= 3 * pitch
            across = -(-width // pitch)
            _blocks(pane, [(row * 2)[:across] for row in rows[5:]], 0, pane.bottom, pitch)
        pane.pitch = pane.font.height + 2
        _centre(pane, len(logo) * pitch + 6 + len(words) * pane.pitch)
        left, across = (width - len(logo[0]) * pitch) // 2, len(logo[0]) // 4 + 1
        for letter in range(8):  # Each letter hops in turn.
            x, y = letter % across * 4, letter // across * 6
            top = pane.y + y * pitch - 2 * (letter == page.chosen % 10)
            _blocks(pane, [row[x : x + 3] for row in logo[y : y + 5]], left + x * pitch, top, pitch)
        pane.y += len(logo) * pitch + 5
        for line in words:
            pane.line(line, WHITE if line is words[0] else GREY)
        Pane(pane.marks, 0, 1, width, 5, 0).pair("", page.text, GREY)

    def _results(self, pane: Pane, page: "Page") -> None:
        scale = 2 if pane.font is not SMALL and pane.room() > len(page.rows) else 1
        if self.canvas.height > 100:
            _centre(pane, 7 * scale + 4 + len(page.rows) * pane.pitch)
        figure = Pane(pane.marks, pane.x, pane.y + 1, pane.width, pane.bottom - pane.y, 0)
        if self.canvas.height < 100:  # The figure and the rows go side by side.
            figure.width = 48
            figure.y += 3
            pane.x, pane.width = 52, pane.width - 53
        else:
            pane.y += 7 * scale + 4
            inset = max(pane.width - 88, 0) // 2
            pane.x, pane.width = pane.x + inset, pane.width - 2 * inset
        wide = LARGE.measure(page.text.encode()) * scale
        if self.canvas.height < 100:
            figure.y -= 3
            figure.pitch = 7
            figure.line(page.caption, GREY)
        elif wide + SMALL.measure(page.caption.upper().encode()) + 6 <= pane.width:
            Pane(pane.marks, pane.x, figure.y + 7 * scale - 5, pane.width, 5, 0).pair(
                page.caption, "", GREY
            )
            figure.x, figure.width = pane.x + pane.width - 1 - wide, wide
        figure.line(page.text, YELLOW, font=LARGE, scale=scale)
        pane.pitch = min(pane.pitch, (pane.bottom - pane.y) // max(len(page.rows), 1))
        if pane.pitch < pane.font.height:  # A long note has left too little room.
            pane.font = SMALL
        pane.pitch = max(pane.pitch, pane.font.height + 1)
        for row in page.rows:
            _row(pane, row)

    def _scores(self, pane: Pane, page: "Page") -> None:
        pane.line(page.text, GREY)
        pane.y += pane.x - 1
        if not page.rows:
            _centre(pane, 2 * pane.pitch)
            pane.line("No scores yet")
        for place, row in enumerate(page.rows):
            ink, paper = (0, YELLOW) if place == page.chosen else (GREY, 0)
            y = pane.y
            _row(pane, row, place == page.chosen)
            if pane.width > 100:  # The level and the lines go between the name and the figure.
                x, y = pane.x + pane.width // 2 - 30, y + (pane.font is not SMALL) * 2
            else:
                x, y, ink, paper = pane.x + 7, pane.y, GREY, 0
                pane.y += 8
            Pane(pane.marks, x, y, 55, 5, 0).pair(row[2], row[3], ink, paper, bar=False)

    def _initials(self, pane: Pane, page: "Page") -> None:
        scale = 3
        size = pane.font.height * scale
        _centre(pane, pane.pitch + size + 6)
        pane.line(page.text)
        step = 22
        for index, row in enumerate(page.rows):
            x = (self.canvas.width - len(page.rows) * step) // 2 + index * step
            ink = YELLOW if index == page.chosen else WHITE
            Pane(pane.marks, x, pane.y + 1, step, size, 0, pane.font).line(row[0], ink, scale=scale)
            pane.box(x + 2, pane.y + size + 3, step - 4, 2, YELLOW if ink == YELLOW else NAVY)


def _centre(pane: Pane, height: int) -> None:
    """Move down to where something so high is in the middle of the room that is left."""
    pane.y += max(pane.bottom - pane.y - height, 0) // 2


def _row(pane: Pane, row: tuple[str, ...], chosen: bool = False) -> None:
    if chosen:
        pane.pair(row[0], row[1], 0, YELLOW)
    else:
        pane.pair(row[0], row[1], WHITE, 0, _METALS.get(row[1][-1:], CYAN))


def _span(hints: list[tuple[bytes, int]]) -> int:
    """The width of a line of hints. Each is its text, and how much of that names the key."""
    return sum(SMALL.measure(text) + _HINT_GAP for text, _ in hints) - _HINT_GAP


def _hint_bar(canvas: "Canvas", mark: "Mark") -> None:
    _, hints, _, y, width, height, _, _ = mark
    canvas.fill(0, y, width, height, NAVY)
    x, y = (width - _span(hints)) // 2, y + (height - SMALL.height) // 2
    for text, key_length in hints:
        x = SMALL.write(canvas, text[:key_length], x, y, YELLOW, NAVY)
        x = SMALL.write(canvas, text[key_length:], x, y, WHITE, NAVY) + _HINT_GAP - 1


def _blocks(pane: Pane, rows: list[str], x: int, y: int, pitch: int) -> None:
    """A picture made of the game's own cells: capitals are pieces, and small letters ghosts."""
    pane.marks.append((_cells, rows, x, y, len(rows[0]) * pitch, len(rows) * pitch, 0, 0))


def _cells(canvas: "Canvas", mark: "Mark") -> None:
    _, rows, x, y, _, height, _, _ = mark
    pitch, across = height // len(rows), len(rows[0])
    wanted = bytearray("........LJIOZST.ljiozst".index(letter) for letter in "".join(rows))
    grid = bytearray((x, y, pitch, across, len(rows), across, len(wanted)))
    canvas.tiles(tiles(pitch), wanted, bytearray(len(wanted)), grid)
