"""The face of an LED matrix. A page is a cycle of short texts, shown one at a time.

A text that is too long scrolls along the chain: on an upright one, its letters stand one above
another. When a page changes, the cycle jumps to what changed, so that a key is answered at once.
"""

from micropython import const

from ..core import mode_named
from .font import SMALL
from .game_view import GameView
from .page import CONTROLS, INITIALS, LIST, PROMPT, RESULTS, SCORES, SELF_TEST, TITLE
from .readouts import Number, PieceBox
from .well_view import HATCHED, WellView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .. import Steps
    from ..core import Game, Rules
    from ..drivers.max7219 import LedCanvas
    from ..saves.settings import Settings
    from .page import Canvas, Page

# A text stands still for so many frames.
_START_HOLD = const(30)
_END_HOLD = const(24)
_STILL_HOLD = const(60)
_LONG_HOLD = const(240)  # This is for a score, or a letter that is being chosen.
_TRIAL_HOLD = const(90)

_WIRINGS = const(8)
_STACKED_PITCH = const(6)
_PUSHED = const(20)  # A pushed stick is this many percent from the middle.

# Each tile of `well_view` has an ink. A shaded row lights every other LED, and the ghost blinks.
_TILES = b"\0\0\3" + b"\1" * 13 + b"\2" * 8 + b"\1" * 8


class LedFace:
    for_play = "faces.led"

    def __init__(self, canvas: "LedCanvas") -> None:
        self.canvas = canvas
        # A quarter turn of a chain would change which rule sets fit: that is for the board file.
        self.rotations = tuple(range(canvas.rotation % 180, 360, 180))
        if canvas.length == 8:
            self.rotations = (0, 90, 180, 270)
        self._step_frames = max(2, 5 - canvas.length // 8)  # More letters in view read faster.
        self._at = self._offset = self._last_offset = self._wait = 0
        self.forget()

    def offers(self, rules: "Rules", mode: "Any") -> bool:
        canvas = self.canvas
        return rules.width <= canvas.width and rules.height <= canvas.height and not mode.opponent

    def forget(self) -> None:
        self.canvas.animate = None
        self.canvas.trial = self._trials = 0
        self._texts: list[bytes] = []
        self._style = -1
        self._marker = (0, 0)  # The edge marks this place, out of so many.

    def game_view(self, game: "Game", settings: "Settings", label: str) -> "GameView":
        self.forget()
        return LedView(self.canvas, game, settings, label)

    def show(self, page: "Page") -> "Steps":
        style, old = page.style, self._texts
        texts = [text.upper().encode() for text in self._words(page) if text] or [b""]
        marker = (page.chosen, len(page.rows)) if style in (LIST, INITIALS) else (0, 0)
        fresh = style != self._style or marker[0] != self._marker[0]
        first = 0
        while not fresh and first < min(len(texts), len(old)) and texts[first] == old[first]:
            first += 1
        yield False
        if style == SELF_TEST and not any(is_down for _, is_down in page.buttons):
            self._self_test(page, texts)
        elif fresh or texts != old or marker != self._marker:
            self.forget()
            self._texts, self._style, self._marker = texts, style, marker
            self.canvas.animate = self._tick
            self._begin(first if first < len(texts) else 0)

    def _words(self, page: "Page") -> list[str]:
        """The texts of a page, with what the player needs most at the front."""
        style, heading, text, note, rows = page.style, page.heading, page.text, page.note, page.rows
        hints = page.hint_lines()
        if style == LIST and rows:
            return list(rows[page.chosen]) + [note, heading] + hints
        lines = [" ".join(row).strip() for row in rows]
        if style == TITLE:
            return [heading, note] + hints + page.title_lines() + [text]
        if (
            style == RESULTS
        ):  # The heading is left out, since some rule sets scroll that themselves.
            return [text, page.caption, note] + hints + lines
        if style == INITIALS:
            letters = "".join(lines) if self.canvas.length > 16 else lines[page.chosen]
            return [letters, heading, text, note] + hints
        if style == SCORES:
            mine = [lines[page.chosen]] if page.chosen >= 0 else []
            return mine + [heading, text] + (lines or ["no scores yet"]) + hints
        if style == CONTROLS:
            return [heading, "<> move", "} fall faster", text and "{ " + text] + lines + hints
        if style == PROMPT:
            return [text, note, heading] + hints
        if style == SELF_TEST:
            down = [name for name, is_down in page.buttons if is_down]
            return down or [heading] + lines + [note, " ".join(hints)]
        return [heading, text] + lines + [note] + hints

    def _self_test(self, page: "Page", texts: list[bytes]) -> None:
        """With no button down: a spot that follows a pushed stick, or else the wirings' trials.

        New readings do not start the cycle again, since a stick with no wires never keeps still.
        """
        canvas = self.canvas
        if page.stick:
            x, y = (min(percent, 99) for percent in page.stick)
            if max(abs(x - 50), abs(y - 50)) > _PUSHED:
                self.forget()
                canvas.clear()
                canvas.fill(x * (canvas.width - 1) // 100, y * (canvas.height - 1) // 100, 2, 2)
                return
        texts.insert(0, b"")  # This keeps the trials' place among the texts.
        goes_on = self._texts[:1] == texts[:1] and len(self._texts) == len(texts)
        if goes_on:
            texts[self._at] = self._texts[self._at]
        self._texts, self._style, self._marker = texts, SELF_TEST, (0, 0)
        if not goes_on:
            canvas.animate = self._tick
            self._begin(0)

    def _tick(self) -> None:
        self._wait -= 1
        if self._wait > 0:
            return
        if self._trials:
            self._try_a_wiring()
        elif self._offset < self._last_offset:
            self._offset += 1
            self._wait = self._step_frames if self._offset < self._last_offset else _END_HOLD
            self._draw()
        else:
            self._begin((self._at + 1) % len(self._texts))

    def _begin(self, at: int) -> None:
        text = self._texts[at]
        self._at = at
        self._first = self._first_along = 0  # The letters before this have scrolled by.
        self.canvas.trial = self._trials = 0
        if self._style == SELF_TEST and not text:
            self._offset = self._last_offset = 0
            self._trials = _WIRINGS
            self._try_a_wiring()
            return
        span = -1
        for code in text:
            span += self._pitch(code)
        self._last_offset = spare = span - self.canvas.length
        if spare > 0:
            self._offset, self._wait = 0, _START_HOLD
        else:
            self._offset = self._last_offset = -(-spare // 2)
            lingers = not at and (self._style == RESULTS or self._style == INITIALS)
            self._wait = _LONG_HOLD if lingers else _STILL_HOLD
        self._draw()

    def _pitch(self, code: int) -> int:
        if self.canvas.height > 8:
            return _STACKED_PITCH // 2 if code == 32 else _STACKED_PITCH
        return SMALL.glyph(code)[0] + 1

    def _draw(self) -> None:
        canvas, text = self.canvas, self._texts[self._at]
        length, upright = canvas.length, canvas.height > 8
        chosen, count = self._marker
        start = size = 0
        if count and (self._style == LIST or not self._at):
            start = chosen * length // count
            size = max((chosen + 1) * length // count - start, 1)
        underlines = size and self._style == INITIALS and len(text) > 1
        canvas.clear()
        index, along = self._first, self._first_along - self._offset
        while index < len(text) and along < length:
            glyph, pitch = SMALL.glyph(text[index]), self._pitch(text[index])
            if upright:
                canvas.stamp(glyph, (7 - glyph[0]) // 2, along)
            else:
                canvas.stamp(glyph, along, 1)
            if underlines and index == chosen:
                start, size = along, pitch - 1
            index += 1
            along += pitch
            if along <= 0:
                self._first, self._first_along = index, along + self._offset
        if upright:
            canvas.fill(7, start, 1, size)
        else:
            canvas.fill(start, 7, size, 1)

    def _try_a_wiring(self) -> None:
        """Each module shows a wiring's number, sent as that wiring needs, so that only the right
        one reads properly. Under it are as many dots as the module's place in the picture."""
        canvas = self.canvas
        canvas.trial = canvas.trial % _WIRINGS + 1 if canvas.trial else canvas.wiring
        self._trials -= 1
        self._wait = _TRIAL_HOLD
        canvas.clear()
        for module in range(canvas.length // 8):
            x, y = module * 8 % canvas.width, module * 8 % canvas.height
            canvas.stamp(SMALL.glyph(ord("0") + canvas.trial), x + 3, y + 1)
            for dot in range(module + 1):
                canvas.fill(x + 2 * dot, y + 7, 1, 1)


class LedView(GameView):
    """The well, and the next piece and the score where there is room."""

    def __init__(self, canvas: "Canvas", game: "Game", settings: "Settings", label: str) -> None:
        super().__init__(game, settings, label)
        self._canvas = canvas
        self._tiles = bytearray(_TILES if settings.flashing else _TILES.replace(b"\2", b"\0"))

    def count(self, number: int) -> None:
        """The digit is solid here, since a shaded one could not be read."""
        self._tiles[HATCHED] = 1 if number else _TILES[HATCHED]
        GameView.count(self, number)

    def arrange(self) -> "Steps":
        canvas, game, rules = self._canvas, self.game, self.game.rules
        lying = canvas.width > 8
        left = 0 if lying else max(8 - rules.width, 0) // 2
        top = max(canvas.height - rules.height, 0)
        right = left + rules.width
        canvas.clear()
        for x in range(left, right, 2):  # A dotted edge cannot be taken for blocks.
            canvas.fill(x, top - 1, 1, 1)
        for y in range(top, canvas.height, 2):
            canvas.fill(left - 1, y, 1, 1)
            canvas.fill(right, y, 1, 1)
        self.well = WellView(canvas, game, self._tiles, left, top, 1)
        yield False
        room = canvas.width - right - 1 if lying else top - 1
        if rules.previews and room >= 4:
            gap = int(room > 4)
            x, y = (right + 1 + gap, 2) if lying else (2, room - 4 - gap)
            self.previews = [PieceBox(canvas, (x, y, 1, 1, 4), game.state.shapes)]
            room -= 5 + gap
        if lying and room >= 7:
            digits = min(max(room // 4, 2), 3)
            self.score = _LastDigits(canvas, canvas.width + 1 - 4 * digits, 1, digits)
        elif not lying and room >= 6:
            self.score = _LastDigits(canvas, 0, (room - 5) // 2, 2)
        mode = mode_named(game.mode)  # A race and survival are not played for points.
        if mode.race_rows:
            self.rows_left, self.score = self.score, None
        elif mode.ranked_by == "endurance":
            self.clock, self.score = self.score, None


class _LastDigits(Number):
    """It rolls over, as a score soon outgrows so few digits."""

    def show(self, value: int) -> bool:
        return Number.show(self, value % self._limit)  # super() would allocate.
