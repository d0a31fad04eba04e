"""The one-bit play screen: where everything goes, and the looks of a cell."""

from micropython import const

from .. import open_asset
from ..core import mode_named
from .font import LARGE, SMALL
from .game_view import GameView
from .readouts import Clock, Count, Label, PieceBox
from .well_view import STACKED, WellView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..core import Game, Rules
    from ..saves.settings import Settings
    from .page import Canvas
    from .readouts import Slot

_SMALLEST_WITH_GAP = const(3)  # A cell of one pixel could not be seen.
_LARGEST_PITCH = const(7)
_LOOKS = const(14)  # A row of assets/mono_cells.txt has this many pictures.
_WALLS = const(3)  # The two walls and the gap before the first cell are this wide.
_LEFT_PANEL = const(40)
_RIGHT_PANEL = const(19)


class MonoView(GameView):
    strip = 0  # This many pixels are left free on the right of the well, or of a wide screen.

    def __init__(self, canvas: "Canvas", game: "Game", settings: "Settings", label: str) -> None:
        super().__init__(game, settings, label)
        self._canvas = canvas

    def arrange(self) -> "Steps":
        canvas, game, rules = self._canvas, self.game, self.game.rules
        headroom = game.state.headroom
        layout = Layout(rules, canvas.height > canvas.width, self.timed, headroom, self.strip)
        self.place = layout.well, layout.pitch
        canvas.clear()
        layout.draw_frames(canvas)
        yield False
        x, y = layout.well
        looks = tiles(layout.pitch, rules.grid)
        yield False
        patterned = looks[STACKED] is not looks[STACKED + 1]
        self.well = WellView(canvas, game, looks, x, y, layout.pitch, headroom, patterned)
        yield False
        self.score = Count(canvas, layout.score[0], layout.score[1], 6, LARGE)
        wide = canvas.width > canvas.height
        self.level = self._named(b"LEVEL" if wide else b"LV", layout.level, 2)
        if game.goal:
            x, y = layout.lines
            self.lines = Count(canvas, x, y, 2, SMALL, f"/{game.goal}".encode())
        elif mode_named(game.mode).race_rows:
            self.rows_left = self._named(b"DIG", layout.lines, 2)
        else:
            self.lines = self._named(b"LINES" if wide else b"LN", layout.lines, 4 - self.timed)
        if self.timed:
            x, y = layout.clock
            self.clock = clock = Clock(canvas, x, y)
            SMALL.write(canvas, b":", clock.colon, y)
        shapes = game.state.shapes
        self.previews = [PieceBox(canvas, slot, shapes) for slot in layout.previews]
        if rules.hold == "swap":
            self.hold = PieceBox(canvas, layout.hold, shapes)
        self.note = Label(canvas, layout.note[0], layout.note[1], layout.note_width)
        yield False

    def _named(self, name: bytes, place: tuple[int, int], digits: int) -> Count:
        x, y = place
        return Count(self._canvas, SMALL.write(self._canvas, name, x, y) + 2, y, digits)


class Layout:
    """`well` is the top left of the first cell shown. Each other place is that of its part."""

    def __init__(
        self, rules: "Rules", upright: bool, timed: bool, headroom: int, strip: int = 0
    ) -> None:
        self._width = (64 if upright else 128) - strip
        self._rules = rules
        self._upright = upright
        self._headroom = headroom
        self.pitch = 0
        self.well = self.score = self.level = self.lines = self.clock = self.note = (0, 0)
        self.note_width = 27
        self.hold = _slot(0, 0, 0)
        self.previews: list[Slot] = []
        if not upright:
            self._beside()
        elif rules.hold == "swap" or rules.previews > 1 or (timed and rules.previews):
            self._tall_header()
        else:
            self._short_header()
        del self.previews[rules.previews :]

    def draw_frames(self, canvas: "Canvas") -> None:
        """The lines around the well, which stop below its headroom; and those beside the hold."""
        rules, pitch = self._rules, self.pitch
        x, y = self.well
        width, floor = rules.width * pitch + _WALLS, y + (rules.height + self._headroom) * pitch
        top = max(y + self._headroom * pitch - 1, 0)
        canvas.fill(x - 2, top, 1, floor - top)
        canvas.fill(x + width - 3, top, 1, floor - top)
        canvas.fill(x - 2, floor, width, 1)
        if self._upright:
            canvas.fill(x - 2, y - 2, width, 1)
        if rules.hold == "swap":
            x, y, pitch, size, _ = self.hold
            canvas.fill(x - 2, y, 1, pitch + size)
            canvas.fill(x + 4 * pitch, y, 1, pitch + size)

    def _fit(self, width: int, height: int) -> tuple[int, int]:
        """Take the largest pitch for this room, and return the size of the well with its walls."""
        columns, rows = self._rules.width, self._rules.height + self._headroom
        self.pitch = min(_LARGEST_PITCH, (width - _WALLS) // columns, (height - 1) // rows)
        return columns * self.pitch + _WALLS, rows * self.pitch + 1

    def _stand(self, least: int, most: int) -> tuple[int, int]:
        """Put the well under a header and a rule. Returns the header's y, and its height."""
        width, height = self._fit(self._width, 128 - least - 3)
        header = min(most, 128 - 3 - height)
        top = (128 - header - 3 - height) // 2
        self.well = ((self._width - width) // 2 + 2, top + header + 3)
        return top, header

    def _short_header(self) -> None:
        """The score and the note; and under them the level, the lines, and the next piece or the
        clock. A piece that is dealt in a turn needs both lines."""
        top, header = self._stand(15 if self._rules.previews else 13, 16)
        row = top + max(header - 6, 8)
        self.score, self.note = (0, top), (37, top + 1)
        self.level, self.lines, self.clock = (0, row), (22, row), (47, row)
        self.previews = [_slot(49, row - 1, 4, 2)]
        if self._rules.random_turn and self._rules.previews:
            self.note, self.note_width = (36, top + 1), 16
            self.previews = [_slot(53, top + 2, 3)]

    def _tall_header(self) -> None:
        """The score and the note; the level, lines and clock; and the hold and the whole queue."""
        rows = 4 if self._rules.random_turn else 2
        least = 13 + 3 * rows
        top, header = self._stand(least, least + 4 + rows)
        gap = 1 + min(header - least, 4) // 2
        row = top + 7 + gap
        self.score, self.note = (0, top), (37, top + 1)
        self.level, self.lines, self.clock = (0, row), (22, row), (47, row)
        y, pitch = row + 5 + gap, 4 if header == least + 4 + rows else 3
        self.hold = _slot(2, y, 3, 2)
        self.previews = [_slot(32 - 2 * pitch - 2 * (self._rules.previews > 1), y, pitch, rows)]
        self.previews += [_slot(x, y, 3, rows) for x in (39, 53)]

    def _beside(self) -> None:
        """On a wide screen: text and the hold left of the well, and the previews to its right."""
        width, height = self._fit(self._width - _LEFT_PANEL - _RIGHT_PANEL, 64)
        left = (self._width - _LEFT_PANEL - width - _RIGHT_PANEL) // 2
        right = left + _LEFT_PANEL + width + 4
        self.well = (left + _LEFT_PANEL + 2, (65 - height) // 2)
        self.score, self.note_width = (left, 4), 35
        self.note, self.level, self.lines, self.clock = ((left, 14 + n * 8) for n in range(4))
        self.hold = _slot(left + 2, 50, 4, 2)
        self.previews = [_slot(right, 4, 4), _slot(right + 2, 26, 3), _slot(right + 2, 42, 3)]


def _slot(x: int, y: int, pitch: int, rows: int = 4) -> "Slot":
    return x, y, pitch, _cell_size(pitch), rows


def _cell_size(pitch: int) -> int:
    return pitch - 1 if pitch >= _SMALLEST_WITH_GAP else pitch


def tiles(pitch: int, grid: bool) -> list[bytearray]:
    """Sprites, numbered as in `well_view`, from the pictures in assets/mono_cells.txt."""
    size = _cell_size(pitch)
    looks = [bytearray((size, size)) for _ in range(_LOOKS)]
    with open_asset("mono_cells") as file:
        text: str = file.read()
    at = -1
    for _ in range(size):
        at = text.index(f"\n{size} ", at + 1)
        line = text[at + 2 : text.index("\n", at + 1)].replace(".", "0").replace("#", "1")
        for look, word in zip(looks, line.split()):
            look.append(int(word, 2) << 8 - size)
    looks = [looks[looks.index(look)] for look in looks]  # Those that look alike are one sprite.
    dot, lattice, blank, hatched, spark, ghost = looks[:6]
    pieces = looks[6:]
    return [lattice if grid else dot, blank, hatched] + [spark] * 5 + pieces + [ghost] * 8 + pieces
