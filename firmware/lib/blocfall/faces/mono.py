"""The one-bit face, for 128x64 pixels: two panes, one above the other or side by side."""

from .. import open_asset
from .font import LARGE, SMALL, sprite
from .page import CONTROLS, INITIALS, LIST, MESSAGE, PROMPT, RESULTS, SCORES, SELF_TEST, TITLE
from .pane import Pane, PixelFace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..core import Game
    from ..saves.settings import Settings
    from ..session.match import MatchRound
    from .game_view import GameView
    from .page import Canvas, Page
    from .pane import Mark

_TITLE_STEPS = 7
_LOGO_HEIGHT = 44
_BAND = 11  # The logo is drawn so many rows at a time.


class MonoFace(PixelFace):
    for_play = "faces.mono_game"
    _first = 0  # This row is at the top of a list that scrolls.

    def game_view(self, game: "Game", settings: "Settings", label: str) -> "GameView":
        from .mono_game import MonoView

        self.forget()
        return MonoView(self.canvas, game, settings, label)

    def versus_view(self, played: "MatchRound", settings: "Settings") -> "GameView":
        from .mono_versus import MonoVersus

        self.forget()
        return MonoVersus(self.canvas, played, settings)

    def lay_out(self, page: "Page", marks: "list[Mark]") -> "Steps":
        self._upright = self.canvas.height > self.canvas.width
        if self._upright:
            main, side = Pane(marks, 0, 0, 64, 82, 9), Pane(marks, 0, 86, 64, 41, 6)
        else:
            main, side = Pane(marks, 0, 0, 64, 64, 7), Pane(marks, 68, 2, 60, 61, 7)
        _STYLES[page.style](self, page, main, side)
        yield False
        side.paragraph(page.note, keep=len(page.hints[:1]))
        side.footer(page.hint_lines())
        yield False

    def _list(self, page: "Page", main: Pane, side: Pane) -> None:
        room, count = 8 - (not self._upright) - 2 * bool(page.text), len(page.rows)
        place = f" {page.chosen + 1}/{count}" if count > room else ""
        _heading(main, page.heading + place)
        if page.text:
            main.line(page.text, font=LARGE)
            main.y += 4
        first = max(min(self._first, page.chosen, count - room), page.chosen - room + 1, 0)
        self._first = first
        for index in range(first, min(first + room, count)):
            _pair(main, page.rows[index], index == page.chosen)
        x, y, width, height = (0, 83, 64, 1) if self._upright else (65, 0, 1, 64)
        main.marks.append((_dotted, None, x, y, width, height, 1, 0))

    def _message(self, page: "Page", main: Pane, side: Pane) -> None:
        _heading(main, page.heading)
        if len(page.text) > 60 or page.picture:
            main.pitch = side.pitch = 6
        if not page.picture:
            main.paragraph(page.text)
            return
        from .pictures import lay_out_well

        note = len(SMALL.wrap(side.spell(page.note), side.width)) + len(page.hints)
        main.y -= 1
        if self._upright:
            main.bottom = 128 - 6 * note - 2
            lines = len(SMALL.wrap(main.spell(page.text), main.width))
            lay_out_well(main, page.picture, main.bottom - main.y - 6 * lines - 3, (1, 1))
            main.y += 1
            side.y = main.bottom + 1
        else:
            side.y = 0
            lay_out_well(side, page.picture, 62 - 6 * note, (1, 1))
        main.paragraph(page.text)

    def _controls(self, page: "Page", main: Pane, side: Pane) -> None:
        from .pictures import lay_out_controls

        main.width, main.bottom = self.canvas.width, self.canvas.height - 14 * self._upright
        _heading(main, page.heading)
        if not self._upright:  # One hint goes at the foot of each half.
            main.bottom = 58
            side.y = side.bottom
            for left, hint in zip((0, 64), page.hint_lines()):
                Pane(main.marks, left, 59, 64, 5, 0).line(hint)
        main.y = 11
        lay_out_controls(main, page, 1)

    def _title(self, page: "Page", main: Pane, side: Pane) -> None:
        step, top = max(page.chosen, 0) % _TITLE_STEPS, 2 if self._upright else 5
        for row in range(0, _LOGO_HEIGHT, _BAND):
            main.marks.append((_logo, row, 0, top + row, 64, _BAND, 1, 0))
        main.y = top + _LOGO_HEIGHT + 3
        main.line(page.text)
        if self._upright:  # A T falls, and clears two rows.
            with open_asset("mono_title") as file:
                file.seek(_LOGO_HEIGHT * 64)  # The steps are the file's last rows.
                rows = file.read().split()[(step - _TITLE_STEPS) * 6 :][:6]
            main.y -= 2
            _blocks(main, rows)
        else:  # There is room only for one row, which fills and goes.
            main.y = 60
            _blocks(main, ["#" * (4 + 2 * step)])
        if not page.note:
            side.y += 2 if self._upright else 6
            for line in page.title_lines():
                side.line(line)

    def _results(self, page: "Page", main: Pane, side: Pane) -> None:
        _heading(main, page.heading)
        main.y -= 0 if self._upright else 2
        fits = SMALL.measure(page.caption.encode()) + LARGE.measure(page.text.encode()) < 56
        if fits:
            Pane(main.marks, 0, main.y + 2, 64, 5, 0).pair(page.caption, "")
        width = LARGE.measure(page.text.encode())
        x = 63 - width if fits else 32 - width // 2
        Pane(main.marks, max(x, 0), main.y, min(width, 64), 7, 0).line(page.text, font=LARGE)
        if self._upright:
            main.y = 23
            _blocks(main, ["#+" * 8])
        main.y, main.pitch = (29, 8 if len(page.rows) < 8 else 6) if self._upright else (22, 6)
        for row in page.rows:
            left = SMALL.measure(row[0].upper().encode()) + 3 & ~1
            right = 62 - SMALL.measure(row[1].upper().encode()) - 1
            if right > left and main.room() > 0:
                main.marks.append((_dotted, None, left, main.y + 4, right - left, 1, 1, 0))
            _pair(main, row)

    def _initials(self, page: "Page", main: Pane, side: Pane) -> None:
        _heading(main, page.heading)
        main.line(page.text)
        top = main.y + 6
        for index, row in enumerate(page.rows):
            x = main.x + 2 + index * 20
            Pane(main.marks, x, top, 20, 20, 0).line(row[0], scale=3)
            main.box(x + 2, top + 18, 16, 4 if index == page.chosen else 1)

    def _scores(self, page: "Page", main: Pane, side: Pane) -> None:
        _heading(main, page.with_arrows(page.heading))
        main.pitch = side.pitch = 6
        main.y -= 1
        main.line(page.text)
        main.y += 2
        if not page.rows:
            main.y += 6
            main.paragraph("No scores yet")
        pane = main
        for place, row in enumerate(page.rows):
            if pane is main and pane.y + 12 > pane.bottom:
                side.y = pane.y if self._upright else side.y
                pane = side
            _pair(pane, row, place == page.chosen)
            pane.y += 1
            pane.pair("  " + row[2], row[3])
            pane.y += 1

    def _prompt(self, page: "Page", main: Pane, side: Pane) -> None:
        _heading(main, page.heading)
        main.y += 6
        main.pitch = 12
        for word in page.text.split():
            main.line(word, scale=2)

    def _self_test(self, page: "Page", main: Pane, side: Pane) -> None:
        from .self_test import lay_out_mono

        lay_out_mono(self.canvas, page, main, side)


_STYLES = {
    LIST: MonoFace._list,
    MESSAGE: MonoFace._message,
    TITLE: MonoFace._title,
    RESULTS: MonoFace._results,
    INITIALS: MonoFace._initials,
    SCORES: MonoFace._scores,
    PROMPT: MonoFace._prompt,
    SELF_TEST: MonoFace._self_test,
    CONTROLS: MonoFace._controls,
}


def _heading(pane: Pane, text: str) -> None:
    pane.box(pane.x, 0, pane.width, 9)
    pane.y = 2
    pane.line(text, 0, 1)
    pane.y = 13


def _pair(pane: Pane, row: tuple[str, ...], chosen: bool = False) -> None:
    pane.pair(row[0], row[1], int(not chosen), int(chosen))


def _logo(canvas: "Canvas", mark: "Mark") -> None:
    """One band of it. The whole would be too slow for a frame, and too big for a crowded heap."""
    with open_asset("mono_title") as file:
        file.readline()
        file.seek(file.tell() * mark[1])
        rows = file.read(66 * _BAND).encode().split()[:_BAND]
    for x in range(0, 64, 8):
        canvas.stamp(sprite(rows, x), x, mark[3])


def _blocks(pane: Pane, rows: list[str]) -> None:
    """A picture made of the game's own cells."""
    for row in rows:
        width = 4 * len(row) - 1
        x = pane.x + (pane.width - width) // 2
        pane.marks.append((_cells, row, x, pane.y, width, 3, 1, 0))
        pane.y += 4


def _cells(canvas: "Canvas", mark: "Mark") -> None:
    for column, cell in enumerate(mark[1]):
        if cell != ".":
            size = 3 if cell == "#" else 1
            canvas.fill(mark[2] + column * 4 + 1 - size // 2, mark[3] + 1 - size // 2, size, size)


def _dotted(canvas: "Canvas", mark: "Mark") -> None:
    _, _, left, top, width, height, _, _ = mark
    for x in range(left, left + width, 2):
        for y in range(top, top + height, 2):
            canvas.fill(x, y, 1, 1)
