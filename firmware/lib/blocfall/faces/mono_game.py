"""The one-bit play screen: where everything goes, and the looks of a cell."""

from micropython import const

from .. import open_asset
from ..core import mode_named
from .font import LARGE, SMALL, sprite
from .game_view import GameView
from .readouts import Banner, Clock, Label, PieceBox
from .well_view import STACKED, WellView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..core import Game, Rules
    from ..saves.settings import Settings
    from .font import Font
    from .page import Canvas
    from .readouts import Slot

_ZERO = const(48)
_SMALLEST_WITH_GAP = const(3)  # A cell of one pixel could not be seen.
_LARGEST_PITCH = const(7)
_WALLS = const(3)  # The two walls and the gap before the first cell are this wide.
_LEFT_PANEL = const(40)
_RIGHT_PANEL = const(23)
_TOWER = const(11)  # The thick wall that has windows for the pieces is this wide.


class MonoView(GameView):
    strip = 0  # This many pixels are left free on the right of the well, or of a wide screen.

    def __init__(self, canvas: "Canvas", game: "Game", settings: "Settings", label: str) -> None:
        super().__init__(game, settings, label)
        self._canvas = canvas

    def arrange(self) -> "Steps":
        canvas, game, rules = self._canvas, self.game, self.game.rules
        headroom = game.state.headroom
        wide = canvas.width > canvas.height
        layout = Layout(rules, not wide, self.timed, headroom, self.strip, len(self.goals))
        self.place = layout.well, layout.pitch
        canvas.clear()
        yield from layout.draw_frames(canvas)
        x, y = layout.well
        looks = tiles(layout.pitch, rules.grid)
        yield False
        patterned = looks[STACKED] is not looks[STACKED + 1]
        self.well = WellView(canvas, game, looks, x, y, layout.pitch, headroom, patterned)
        yield False
        self.banner = Banner(self.well, game, b"\1\0\0", layout.pitch - _cell_size(layout.pitch))
        for (name, wanted, _), (x, y) in zip(self.goals, layout.goals):
            after = f"/{wanted}" if wanted >= 0 else f" MAX {-1 - wanted}"
            self.progress.append(self._named(name, (x, y), 2, wide, after.encode()))
        if not self.goals:
            self._add_numbers(layout, wide)
        shapes = game.state.shapes
        self.previews = [PieceBox(canvas, slot, shapes) for slot in layout.previews]
        if rules.hold == "swap":
            self.hold = PieceBox(canvas, layout.hold, shapes)
        self.note = Label(canvas, layout.note[0], layout.note[1], layout.note_width)
        yield False

    def _add_numbers(self, layout: "Layout", wide: bool) -> None:
        canvas, game = self._canvas, self.game
        self.score = Count(canvas, layout.score[0], layout.score[1], 6, LARGE)
        self.level = self._named(b"LEVEL" if wide else b"LV", layout.level, 2, layout.tower)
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

    def _named(
        self,
        name: bytes,
        place: tuple[int, int],
        digits: int,
        under: bool = False,
        after: bytes = b"",
    ) -> "Count":
        x, y = place
        end = SMALL.write(self._canvas, name, x, y) + 2
        return Count(self._canvas, x if under else end, y + 6 * under, digits, SMALL, after)


class Count:
    """A number with no leading zeros, set to the left; perhaps with words after it, as "/40"."""

    def __init__(
        self, canvas: "Canvas", x: int, y: int, count: int, font: "Font" = SMALL, after: bytes = b""
    ) -> None:
        self._canvas, self._font, self._after = canvas, font, after
        self._x, self._y = x, y
        self._step = font.glyph(_ZERO)[0] + 1
        self._width = (count + len(after)) * self._step - 1
        self._most: int = 10**count - 1
        self._shown = self._unit = -1

    def show(self, value: int) -> bool:
        value, old = min(value, self._most), self._shown
        if value == old:
            return False
        canvas, font = self._canvas, self._font  # Assigning four at once would make a tuple.
        x, unit = self._x, 1
        while unit * 10 <= value:
            unit *= 10
        afresh = unit != self._unit
        self._shown, self._unit = value, unit
        if afresh:
            canvas.fill(x, self._y, self._width, font.height, 0)
        while unit:
            if afresh or value // unit % 10 != old // unit % 10:
                canvas.stamp(font.glyph(_ZERO + value // unit % 10), x, self._y)
            x, unit = x + self._step, unit // 10
        if afresh:
            font.write(canvas, self._after, x, self._y)
        return True


class Layout:
    """`well` is the top left of the first cell shown. Each other place is that of its part."""

    def __init__(
        self,
        rules: "Rules",
        upright: bool,
        timed: bool,
        headroom: int,
        strip: int = 0,
        goals: int = 0,
    ) -> None:
        self._width = (64 if upright else 128) - strip
        self._rules = rules
        self._upright = upright
        self._headroom = headroom
        self.pitch = 0
        self.bricks = 0  # The brickwork outside each wall is this thick.
        self.tower = False
        self.well = self.score = self.level = self.lines = self.clock = self.note = (0, 0)
        self.note_width = 28
        self.hold = _slot(0, 0, 0)
        self.previews: list[Slot] = []
        self.goals: list[tuple[int, int]] = []
        if not upright:
            self._beside()
        elif goals or rules.hold == "swap" or rules.previews > 1 or (timed and rules.previews):
            self._tall_header(goals)
            if not (goals or strip or rules.random_turn):
                self._try_tower()
        else:
            self._short_header()
        if strip:
            self.bricks = 0
        del self.previews[rules.previews :]

    def draw_frames(self, canvas: "Canvas") -> "Steps":
        """The walls, which stop below the well's headroom; and the boxes."""
        rules, pitch = self._rules, self.pitch
        x, y = self.well
        width, floor = rules.width * pitch + _WALLS, y + (rules.height + self._headroom) * pitch
        top, right = max(y + self._headroom * pitch - 1, 0), x + width - 3
        canvas.fill(x - 2, top, 1, floor - top)
        canvas.fill(right, top, 1, floor - top)
        canvas.fill(x - 2, floor, width, 1)
        if self._upright:
            canvas.fill(x - 2, y - 2, width, 1)
        elif rules.previews:
            SMALL.write(canvas, b"NEXT", self.previews[0][0] + 1, 2)
        yield False
        _lay_bricks(canvas, x - 2, -1, self.bricks, top, floor)
        yield False
        _lay_bricks(canvas, right, 1, _TOWER if self.tower else self.bricks, top, floor)
        if self.tower:
            canvas.fill(
                right + 1, top, _TOWER, max(9 * rules.previews - 10, 17) * (rules.previews > 1), 0
            )
            _box(canvas, right, self.level[1] - 3, _TOWER + 1, 17)
            canvas.fill(63, self.level[1] - 2, 1, 15, 0)
        if rules.hold == "swap":
            x, y, pitch, size, _ = self.hold
            named = 9 * self.tower
            _box(canvas, x - 2, y - 2 - named, 3 * pitch + size + 4, pitch + size + 4 + named)
            if named:
                SMALL.write(canvas, b"H", x + 3, y - named)
        yield False

    def _fit(self, width: int, height: int) -> tuple[int, int]:
        """Take the largest pitch for this room, and return the size of the well with its walls."""
        columns, rows = self._rules.width, self._rules.height + self._headroom
        self.pitch = min(_LARGEST_PITCH, (width - _WALLS) // columns, (height - 1) // rows)
        return columns * self.pitch + _WALLS, rows * self.pitch + 1

    def _stand(self, header: int) -> int:
        """Put the well under a header and a rule, with the score. Returns the header's y."""
        width, height = self._fit(self._width, 128 - header - 3)
        top = (128 - header - 3 - height) // 2
        self.bricks = (self._width - width) // 2
        self.well = (self.bricks + 2, top + header + 3)
        y, row = top + 1 + (header > 14), top + min(header - 5, 11)
        self.score, self.note = (0, y), (36, y)
        self.level, self.lines, self.clock = (0, row), (22, row), (47, row)
        return top

    def _short_header(self) -> None:
        """The score and the note; and under them the level, the lines, and the next piece or the
        clock. A piece that is dealt in a turn needs both lines."""
        top = self._stand(16 if self._rules.previews else 14)
        self.previews = [_slot(49, top + 9, 4, 2)]
        if self._rules.random_turn and self._rules.previews:
            self.note_width = 16
            self.previews = [_slot(53, top + 3, 3)]

    def _tall_header(self, goals: int) -> None:
        """The same two lines, or a line for each goal; and under them the hold and the queue."""
        text = 6 * goals + 2 if goals else 18
        rows = 4 if self._rules.random_turn else 2
        y = self._stand(text + 11) + text
        self.hold = _slot(2, y + 2, 4, 2)
        self.previews = [_slot(23, y, 3) if rows > 2 else _slot(23, y + 1, 5, 2)]
        self.previews += [_slot(x, y + 6 - rows, 2, rows) for x in (45, 56)]
        if goals:
            self.goals = [(1, y - 6 * n) for n in range(goals, 0, -1)]
            self.note, self.note_width = (0, y + 3), 22

    def _try_tower(self) -> None:
        """If it makes the cells larger, the later pieces, the hold and the level go in a wall."""
        pitch = self.pitch
        width, height = self._fit(64 - _TOWER, 128 - 22)
        if self.pitch <= pitch:
            self.pitch = pitch
            return
        top = (128 - 22 - height) // 2
        self.tower, self.bricks = True, 64 - _TOWER - width
        self.well = (self.bricks + 2, top + 22)
        self.score, self.note = (0, top + 2), (36, top + 2)
        self.lines, self.clock = (0, top + 12), (24, top + 12)
        self.previews = [_slot(44, top + 10, 5, 2)]
        self.previews += [_slot(55, top + y, 2, 2) for y in (24, 33, 42, 51)]
        floor = top + 21 + height
        self.hold, self.level = _slot(54, floor - 57, 2, 2), (54, floor - 37)

    def _beside(self) -> None:
        """On a wide screen: text and the hold left of the well, and the previews to its right."""
        width, height = self._fit(self._width - _LEFT_PANEL - _RIGHT_PANEL, 64)
        spare = self._width - _LEFT_PANEL - width - _RIGHT_PANEL
        self.bricks = min(spare // 2, 7)
        left = spare // 2 - self.bricks
        right = left + _LEFT_PANEL + width + 2 * self.bricks + 4
        self.well = (left + _LEFT_PANEL + self.bricks + 2, (65 - height) // 2)
        self.score, self.note_width = (left, 3), 35
        self.level, self.lines, self.clock, self.note = ((left, 14 + n * 8) for n in range(4))
        self.goals = [(left, y) for y in (3, 20, 47)]
        self.hold = _slot(left + 2, 51, 4, 2)
        self.previews = [_slot(right, 9, 5), _slot(right + 4, 32, 3), _slot(right + 4, 47, 3)]
        if self._rules.previews > 3 and not self._rules.random_turn:
            self.previews = [_slot(right, 10, 5, 2)]
            self.previews += [_slot(right + 4, y, 3, 2) for y in (26, 36, 46, 56)]


def _lay_bricks(canvas: "Canvas", wall: int, way: int, width: int, top: int, floor: int) -> None:
    """Lay them against a wall: to its left if `way` is -1, and to its right if it is 1."""
    for y in range(floor, top - 1, -4) if width > 2 else ():
        canvas.fill(wall + 1 if way > 0 else wall - width, y, width, 1)
        for x in range(3 if y - floor & 4 else 6, width + 1, 6) if y - 4 >= top else ():
            canvas.fill(wall + way * x, y - 3, 1, 3)


def _box(canvas: "Canvas", x: int, y: int, width: int, height: int) -> None:
    canvas.fill(x, y, width, height)
    canvas.fill(x + 1, y + 1, width - 2, height - 2, 0)


def _slot(x: int, y: int, pitch: int, rows: int = 4) -> "Slot":
    return x, y, pitch, _cell_size(pitch), rows


def _cell_size(pitch: int) -> int:
    return pitch - 1 if pitch >= _SMALLEST_WITH_GAP else pitch


def tiles(pitch: int, grid: bool) -> list[bytearray]:
    """Sprites, numbered as in `well_view`, from the pictures in assets/tiles.txt."""
    size = _cell_size(pitch)
    with open_asset("tiles") as file:
        text: bytes = file.read().encode()  # A board searches bytes far faster than a string.
    at, rows = -1, []
    for _ in range(size):
        at = text.index(f"\n{size} ".encode(), at + 1)
        rows.append(text[at + 2 : text.index(b"\n", at + 1)].split())
    looks = [sprite(picture) for picture in zip(*rows)]
    looks = [looks[looks.index(look)] for look in looks]  # Those that look alike are one sprite.
    dot, lattice, blank, hatched, spark, ghost = looks[:6]
    pieces = looks[6:]
    return [lattice if grid else dot, blank, hatched] + [spark] * 5 + pieces + [ghost] * 8 + pieces
