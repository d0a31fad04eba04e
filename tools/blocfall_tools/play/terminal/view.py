"""Draws a game: figures on the left, the well, and previews and keys on the right."""

import textwrap
from collections.abc import Iterable

from blocfall.core import Game
from blocfall.core.events import FLASHED
from blocfall.session.result import Result
from blocfall.session.round import AHEAD, BEHIND, CHEERED, Ending, Round
from blocfall_tools.play.terminal import words
from blocfall_tools.play.terminal.bindings import Hint
from blocfall_tools.play.terminal.screen import Picture

PANEL_WIDTH = 16
_HINTS_WIDTH = 20
_KEYS_WIDTH = 11
_GAP = 2
_LEAST_HEIGHT = 20  # The panels need this many rows.
WELL_X = PANEL_WIDTH + _GAP

_CALL_OUT_FRAMES = 120

_FAINT = "bright_black"
_COLOURS = {
    "I": "cyan",
    "O": "yellow",
    "T": "magenta",
    "S": "green",
    "Z": "red",
    "J": "blue",
    "L": "darkorange",
    "#": "gray50",
}

Line = tuple[str, str]  # A line is a text and its style.
Cells = Iterable[tuple[int, int]]


class View:
    """Give it every frame's events, and it keeps time for the call-outs and the endings."""

    def __init__(self, game: Game, ghost: bool, flashing: bool) -> None:
        self.best = ""  # This is the result to beat.
        self.plain = False  # A plain view shows no ending.
        self.pieces = 0  # A drill has only this many pieces.
        self.count = 0  # It is 3, 2 or 1 before play.
        self.totals: list[int] = []  # The totals of all games are shown once this one is over.
        self.medal = ""  # So is this.
        self._gap = ""
        self._game = game
        self._top = max(game.state.headroom, 1)  # The well starts here, under any new piece.
        self._ghost = ghost
        self._flashing = flashing
        self._flash_lit = False
        self._call_outs: list[str] = []
        self._call_out_frames = 0
        self._last_look = Ending(game)
        self._picture = Picture(0, 0)

    def tick(self, played: Round) -> int:
        """Play a frame of the round, and return its events."""
        events = played.tick()
        cheers = played.cheers if events & CHEERED else 0
        if cheers & (AHEAD | BEHIND):
            self._gap = played.gap.decode().strip()
        self.update(events, cheers)
        return events

    def update(self, events: int, cheers: int) -> None:
        if events & FLASHED:
            self._flash_lit = not (self._flash_lit and self._flashing)
        elif self._game.piece():
            self._flash_lit = False
        if call_outs := words.call_outs(self._game, cheers):
            self._call_outs, self._call_out_frames = call_outs, _CALL_OUT_FRAMES
        self._call_out_frames -= 1
        self._last_look.frames += self._game.over

    def draw(self, hints: list[Hint], notes: list[Line], banner: str, hidden: bool) -> Picture:
        """`notes` go under the figures and `banner` across the well. `hidden` is for a pause."""
        rules = self._game.rules
        right = WELL_X + 2 * rules.width + 2 + _GAP
        self._picture = Picture(
            right + _HINTS_WIDTH, max(self._top + rules.height + 1, _LEAST_HEIGHT)
        )
        self._left_panel(notes, hidden)
        self._right_panel(right, hints, hidden)
        self._frame()
        if not hidden:
            self._well()
        if self._game.over and not self.plain:
            self._ending()
        elif banner:
            self._banner(banner)
        elif self.count:
            y = self._top + rules.height // 3
            self._picture.write(WELL_X + rules.width - 1, y, f" {self.count} ".center(4), "reverse")
        return self._picture

    def figures(self) -> list[tuple[str, str]]:
        return words.figures(self._game, self.best, self._gap)

    def verdict(self) -> str:
        return Result(self._game).verdict

    def _left_panel(self, notes: list[Line], hidden: bool) -> None:
        game = self._game
        lines = [("BLOCFALL", "bold"), (f"{game.rules.name} {game.mode}", ""), ("", "")]
        if game.rules.hold == "swap" and not game.over:
            if (held := game.held()) and not hidden:
                self._small_piece(0, len(lines) + 1, *held)
            lines += [("HOLD", "bold"), ("", ""), ("", ""), ("", "")]
        lines += table(self.figures())
        if game.over and (outcome := Result(game).outcome):
            lines.append((f"{game.mode} {outcome}", "bold"))
        if self._call_out_frames > 0 and not notes:
            notes = [(call_out, "bold") for call_out in self._call_outs]
        room = max(self._picture.height - len(notes) - 1, 0)
        self._column(0, [*lines[:room], ("", ""), *notes])

    def _column(self, x: int, lines: list[Line]) -> None:
        for y, (text, style) in enumerate(lines[: self._picture.height]):
            self._picture.write(x, y, text, style)

    def _right_panel(self, x: int, hints: list[Hint], hidden: bool) -> None:
        previews = [] if self.totals else self._game.previews()
        if self.pieces:
            del previews[max(self.pieces - self._game.placed - 1, 0) :]
        if self.totals:
            totals = table(words.totals(self.totals))
            self._column(x, [("ALL GAMES", "bold"), *totals, ("", ""), *wrapped(self.medal)])
        if previews:
            self._picture.write(x, 0, "NEXT", "bold")
        for place, preview in enumerate([] if hidden else previews):
            column, row = divmod(place, 3)  # The hints need the rows below the third.
            self._small_piece(x + 10 * column, 1 + 3 * row, *preview)
        for y, (keys, action) in enumerate(hints, self._picture.height - len(hints)):
            self._picture.write(x, y, keys, "bold")
            self._picture.write(x + _KEYS_WIDTH, y, action)

    def _small_piece(self, x: int, y: int, letter: str, cells: list[tuple[int, int]]) -> None:
        left, top = map(min, zip(*cells, strict=True))
        for column, row in cells:
            self._picture.write(x + 2 * (column - left), y + row - top, *_block(letter))

    def _frame(self) -> None:
        rules = self._game.rules
        inside = 2 * rules.width
        rows = [f"┌{'─' * inside}┐", *[f"│{'':{inside}}│"] * rules.height, f"└{'─' * inside}┘"]
        for y, row in enumerate(rows, self._top - 1):
            self._picture.write(WELL_X, y, row)

    def _well(self) -> None:
        game = self._game
        empty = ("_|" if game.rules.grid else " .", _FAINT)
        above = -game.state.headroom
        for y, row in enumerate(game.state.well.picture(above), above):
            lit = self._flash_lit and "." not in row
            for x, mark in enumerate(row):
                look = ("==", "reverse") if lit else empty if mark == "." else _block(mark)
                if y >= 0 or mark != ".":
                    self._paint([(x, y)], look)
        if piece := game.piece():
            letter, cells = piece
            if self._ghost:
                self._paint(game.ghost(), ("::", _COLOURS[letter]))
            self._paint(cells, _block(letter))

    def _paint(self, cells: Cells, look: Line) -> None:
        for x, y in cells:
            if y >= -self._game.state.headroom:
                self._picture.write(WELL_X + 1 + 2 * x, self._top + y, *look)

    def _ending(self) -> None:
        rules, ending = self._game.rules, self._last_look
        for y in range(rules.height - ending.rows_filled(), rules.height):
            self._paint([(x, y) for x in range(rules.width)], _block("#"))
        if not ending.filling():
            self._banner(ending.banner(self.verdict(), 2 * rules.width).upper())

    def _banner(self, text: str) -> None:
        rules = self._game.rules
        for y, line in enumerate(("", text, ""), self._top + rules.height // 2 - 2):
            self._picture.write(WELL_X + 1, y, line.center(2 * rules.width), "bold")


def wrapped(message: str) -> list[Line]:
    return [(line, "bold") for line in textwrap.wrap(message, PANEL_WIDTH)]


def table(rows: list[tuple[str, str]]) -> list[Line]:
    return [(label + value.rjust(PANEL_WIDTH - len(label)), "") for label, value in rows]


def _block(letter: str) -> Line:
    """Solid in colour, as the brackets match their ground; with no colour the brackets show."""
    return "[]", f"{_COLOURS[letter]}_on_{_COLOURS[letter]}"
