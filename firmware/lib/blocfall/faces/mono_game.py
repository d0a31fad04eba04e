"""The one-bit play screen: where everything goes, and the looks of a cell."""

from micropython import const

from .font import LARGE, SMALL, sprite
from .game_view import GameView
from .readouts import Clock, Label, Number, PieceBox
from .well_view import WellView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Game, Rules
    from ..interfaces import Canvas, Steps
    from ..saves.settings import Settings
    from .readouts import Slot

_SMALLEST_WITH_GAP = const(3)  # a cell of one pixel could not be seen
_SMALLEST_WITH_DOT = const(4)
_LARGEST_PITCH = const(7)
_WALLS = const(3)  # across the well: two walls, and the gap before the first cell
_FLOOR = const(2)  # down the well: the gap above the first cell, and the floor
_SCORE_WIDTH = const(35)
_MARGIN = const(10)  # beside an upright well, for the second and third previews
_LEFT_PANEL = const(38)
_RIGHT_PANEL = const(19)


class MonoView(GameView):
    def __init__(self, canvas: "Canvas", game: "Game", settings: "Settings", label: str) -> None:
        super().__init__(game, settings, label)
        self._canvas = canvas

    def arrange(self) -> "Steps":
        canvas, game, rules = self._canvas, self.game, self.game.rules
        layout = Layout(rules, canvas.height > canvas.width, self.timed)
        canvas.clear()
        layout.draw_frames(canvas)
        yield False
        x, y = layout.well
        self.well = WellView(canvas, game, _tiles(layout.pitch, rules.grid), x, y, layout.pitch)
        yield False
        self.score = Number(canvas, layout.score[0], layout.score[1], 6, LARGE)
        x, y = layout.level
        self.level = Number(canvas, SMALL.write(canvas, b"LV", x, y), y, 2)
        x, y = layout.lines
        if game.goal:
            self.lines = lines = Number(canvas, x, y, 2)
            SMALL.write(canvas, f"/{game.goal:02}".encode(), lines.right, y)
        else:
            self.lines = Number(canvas, SMALL.write(canvas, b"LN", x, y), y, 4)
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


class Layout:
    """`well` is the top left of the first cell. Each other place is the top left of its part."""

    def __init__(self, rules: "Rules", upright: bool, timed: bool) -> None:
        self._rules = rules
        self._upright = upright
        self.pitch = 0
        self.well = self.score = self.level = self.lines = self.clock = self.note = (0, 0)
        self.note_width = 25
        self.hold = _slot(0, 0, 0)
        self.previews: list[Slot] = []
        if not upright:
            self._beside()
        elif (
            rules.hold == "swap"
            or rules.previews > 1
            or rules.bonuses
            or (timed and rules.previews)
        ):
            self._tall_header()
        else:
            self._short_header(timed)
        del self.previews[rules.previews :]

    def draw_frames(self, canvas: "Canvas") -> None:
        """The lines around the well and the hold."""
        x, y = self.well[0] - 2, self.well[1] - 1
        width, height = self._well_size()
        canvas.fill(x, y, 1, height)
        canvas.fill(x + width - 1, y, 1, height)
        canvas.fill(x, y + height - 1, width, 1)
        if self._upright:
            canvas.fill(x, y - 1, width, 1)
        if self._rules.hold == "swap":
            x, y, pitch, _, rows = self.hold
            canvas.fill(x - 2, y - 2, 4 * pitch + 3, rows * pitch + 3)
            canvas.fill(x - 1, y - 1, 4 * pitch + 1, rows * pitch + 1, 0)

    def _well_size(self) -> tuple[int, int]:
        return self._rules.width * self.pitch + _WALLS, self._rules.height * self.pitch + _FLOOR

    def _fit(self, width: int, height: int) -> tuple[int, int]:
        """Take the largest pitch for this room, and return the size of the well with its walls."""
        columns, rows = self._rules.width, self._rules.height
        self.pitch = min(_LARGEST_PITCH, (width - _WALLS) // columns, (height - _FLOOR) // rows)
        return self._well_size()

    def _stand(self, header: int, room: int) -> int:
        """Put the well under a header and a rule, and return the y at which the header starts."""
        width, height = self._fit(room, 128 - header - 2)
        top = (128 - header - 2 - height) // 2
        self.well = ((room - width) // 2 + 2, top + header + 3)
        return top

    def _short_header(self, timed: bool) -> None:
        """The score over the level and lines, and beside them the next piece or the clock."""
        roomy = self._fit(64, 128 - 14 - 2)[1] <= 128 - 16 - 2
        top = self._stand(16 if roomy else 14, 64)
        row = top + (10 if roomy else 9)
        self.score, self.level, self.lines = (0, top), (0, row), (21, row)
        self.clock = (47, top + 1)
        self.note, self.note_width = (52, row) if timed else (36, top + 1), 12
        self.previews = [_slot(49, top, 4) if roomy else _slot(52, top + 1, 3)]

    def _tall_header(self) -> None:
        """The score over the hold and the next piece, and beside them four lines of text."""
        room = 64 - _MARGIN if self._rules.previews > 1 else 64
        top = self._stand(24, room)
        x = _SCORE_WIDTH + 4
        self.score = (0, top)
        self.level, self.lines, self.clock, self.note = ((x, top + n * 6) for n in range(4))
        self.hold = _slot(2, top + 14, 3, rows=2)
        self.previews = [_slot(19, top + 9, 4)]
        self.previews += [_slot(room + 2, self.well[1] + 2 + n * 11, 2) for n in range(2)]

    def _beside(self) -> None:
        """On a wide screen: text and the hold left of the well, and the previews to its right."""
        width, height = self._fit(128 - _LEFT_PANEL - _RIGHT_PANEL, 64)
        left = (128 - _LEFT_PANEL - width - _RIGHT_PANEL) // 2
        right = left + _LEFT_PANEL + width + 4
        self.well = (left + _LEFT_PANEL + 2, (64 - height) // 2 + 1)
        self.score = (left, 4)
        self.level, self.lines, self.clock, self.note = ((left, 15 + n * 8) for n in range(4))
        self.hold = _slot(left + 2, 50, 4, rows=2)
        self.previews = [_slot(right, 4, 4), _slot(right + 2, 26, 3), _slot(right + 2, 42, 3)]


def _slot(x: int, y: int, pitch: int, rows: int = 4) -> "Slot":
    return x, y, pitch, _cell_size(pitch), rows


def _cell_size(pitch: int) -> int:
    return pitch - 1 if pitch >= _SMALLEST_WITH_GAP else pitch


def _tiles(pitch: int, grid: bool) -> list[bytearray]:
    """Sprites, numbered as in `well_view`."""
    size = _cell_size(pitch)
    solid = ["#" * size] * size
    blank = ["." * size] * size
    hatched = [("#." * size)[y & 1 :][:size] for y in range(size)]
    hollow = [solid[0]] + ["#" + "." * (size - 2) + "#"] * (size - 2) + [solid[0]]
    empty = list(blank)
    if grid and pitch >= _SMALLEST_WITH_DOT:  # dotted lines along two sides
        empty = [blank[0] if y & 1 else "#" + blank[0][1:] for y in range(size)]
        empty[0] = hatched[0]
    elif pitch >= _SMALLEST_WITH_DOT:
        middle = (size - 1) // 2
        empty[middle] = "." * middle + "#" + "." * (size - 1 - middle)
    pieces, ghosts = [sprite(solid)] * 8, [sprite(hollow if size > 2 else hatched)] * 8
    return [sprite(empty), sprite(blank)] + [sprite(hatched)] * 6 + pieces + ghosts + pieces
