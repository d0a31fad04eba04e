"""The colour play screen: the well, and black cards beside it, on the level's backdrop."""

from micropython import const

from .. import open_asset
from ..core import STRIDE, mode_named
from ..core.events import CLEARED, DROPPED, ENTERED, LOCKED, RISEN
from ..session.round import quad_share
from .font import SMALL
from .game_view import GameView
from .palette import GREY, GROUND, PATTERN, SHINE, TRAIL, WHITE, YELLOW, tiles
from .readouts import Banner, Clock, Label, PieceBox
from .well_view import EMPTY, STACKED, WellView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .. import Steps
    from ..core import Game
    from ..saves.settings import Settings
    from .font import Font
    from .page import Canvas
    from .readouts import Slot


_ZERO = const(48)
_LABEL = const(6)  # A card's name and the gap under it are this high.
_STRIP = const(8)  # A line of text across the screen is this high.
_PATTERN_ROWS = const(24)
_SHINE_TICKS = const(9)
_SHINING = const(1 << 27)  # This event is the well's own.
# The levels take these in turn: the backdrop's ground and then its pattern, as the panel's RGB565.
_BACKDROPS = const(
    b"\x28\xa8\x41\x2c\x19\x2d\x29\xd1\x01\xc6\x0a\xa9\x48\x63\x68\xe5"
    b"\x01\xaa\x0a\x8e\x49\x40\x6a\x01\x48\x68\x70\xec\x21\x46\x3a\x2a"
)


class ColourView(GameView):
    """Pieces fill a column from its top, and numbers from its foot."""

    spark_pace = 6
    spark_tail = 2
    well: "_ShinyWell"

    def __init__(
        self, canvas: "Canvas", font: "Font", game: "Game", settings: "Settings", label: str
    ) -> None:
        super().__init__(game, settings, label)
        self._canvas: Any = canvas
        self._font = font
        self._backdrop, self._unsent = -1, 0  # So many blocks still have the last level's colours.

    def update(self, happened: int) -> None:
        well, canvas = self.well, self._canvas
        if well.shining:
            well.shining -= 1
            if well.shining % 4 == 0:
                happened |= _SHINING
        GameView.update(self, happened)  # super() would allocate.
        if self.game.level != self._backdrop:
            self._tint()
            self._unsent = canvas.blocks
        elif self._unsent:  # The new colours rise up the screen, by a band in each frame.
            for _ in range(canvas.stride >> 2):
                self._unsent -= 1
                canvas.marks[self._unsent] |= 1
            canvas.marked = True
        if well.shining or self._unsent:
            self.busy = True

    def _tint(self) -> None:
        self._backdrop = self.game.level
        for at in range(4):
            self._canvas.palette[2 * GROUND + at] = _BACKDROPS[self._backdrop % 8 * 4 + at]

    def draw_backdrop(self) -> "Steps":
        canvas = self._canvas
        canvas.clear()
        yield False
        canvas.fill(0, 0, canvas.width, canvas.height, GROUND)  # Now every block will be sent.
        self._tint()
        stride = canvas.stride // 2
        with open_asset("tiles") as file:  # A full heap has no room for the whole file.
            while ":" not in file.readline():
                yield False
            for top in range(_PATTERN_ROWS):
                yield False
                # A hex digit is one pixel's ink. Stamping them would be far slower.
                row = file.readline().strip().replace(".", str(GROUND)).replace("#", str(PATTERN))
                inks = (bytes.fromhex(row) * (2 * stride // len(row) + 1))[:stride]
                for at in range(top * stride, len(canvas.pixels), _PATTERN_ROWS * stride):
                    canvas.pixels[at : at + stride] = inks

    def arrange(self) -> "Steps":
        canvas, game, rules = self._canvas, self.game, self.game.rules
        width, height = canvas.width, canvas.height
        yield from self.draw_backdrop()

        narrow, holds = width < 100, rules.hold == "swap"
        crowded = holds or rules.previews > 1
        both_sides = width > height or (crowded and width == height)
        gap = 1 if self._font is SMALL else 2
        beside = 26 if narrow else 70 if both_sides else 56 if crowded else 44
        top = _STRIP + 2 if narrow and not self.goals else 0  # The score goes there.
        # The rows above the well are left out if they would make its cells too small to read.
        headroom = game.state.headroom if 3 * (rules.height + 1) < height else 0
        rows = rules.height + headroom
        pitch = min((width - beside) // rules.width, (height - top - 2) // rows)
        across, down = rules.width * pitch, rows * pitch
        x = (width - across) // 2 if both_sides else gap + 1
        spare = height - top - down - 1
        y = top + max((spare + 1) // 2, _STRIP + 1 if spare > _STRIP else 0)
        self.well = self.add_well(game, x, y, pitch, headroom)
        yield False

        edge = x + across + 1 + gap
        left = right = Column(canvas, self._font, edge, top + gap, width - gap - edge, gap)
        if both_sides:
            left = Column(canvas, self._font, gap, gap, x - 1 - 2 * gap, gap)
        pitch = min(pitch, 5 if narrow or gap > 1 else 4, (right.width - 2) // 4)
        small = max(pitch - 1, 3) if gap > 1 else 3
        if holds:
            (self.hold,) = left.pieces(b"HOLD", game, [small if narrow else pitch], 2)
        for name, wanted, _ in reversed(self.goals):
            self.progress.insert(0, left.goal(name, wanted))
        if not self.goals:
            self._add_numbers(left, right, narrow)
        yield False
        self.previews = right.previews(game, small if narrow else pitch, small)
        if rules.engine == "nes" and left.bottom - left.top > 4 * _STRIP:
            self.watch(
                ENTERED, left.figure(b"DROUGHT" if left.width > 28 else b"DRT", 2), "drought"
            )
            self.watch(ENTERED, left.figure(b"QUADS", 3, b"%"), lambda: quad_share(game))
        if spare > _STRIP:
            self.note = CallOut(canvas, x, y - _STRIP + 1, across)
        else:
            self.note = CallOut(canvas, left.x, (left.top + left.bottom - 5) // 2, left.width)
        yield False

    def add_well(self, game: "Game", x: int, y: int, pitch: int, headroom: int) -> "_ShinyWell":
        """Draw a well's walls and floor, which lie outside its cells, and make its view."""
        canvas, rules = self._canvas, game.rules
        across, down = rules.width * pitch, (rules.height + headroom) * pitch
        above = headroom * pitch  # The walls stop where the well does.
        canvas.fill(x, y - 1, across, 1, 0)
        canvas.fill(x - 1, y + above, 1, down - above, GREY)
        canvas.fill(x + across, y + above, 1, down - above, GREY)
        canvas.fill(x - 1, y + down, across + 2, 1, GREY)
        well = _ShinyWell(canvas, game, tiles(pitch, rules.grid), x, y, pitch, headroom, True)
        if game is self.game:
            self.banner = Banner(well, game, bytes((PATTERN, YELLOW, WHITE)), 0)
        return well

    def _add_numbers(self, left: "Column", right: "Column", narrow: bool) -> None:
        canvas, font, game = self._canvas, self._font, self.game
        if self.timed:
            x, y, _ = left.card(b"TIME", b"00:00")
            self.clock = clock = Clock(canvas, x, y, font)
            font.write(canvas, b":", clock.colon, y)
        if game.goal:
            self.lines = right.figure(b"LINES", 2, f"/{game.goal}".encode())
        elif mode_named(game.mode).race_rows:
            self.rows_left = right.figure(b"DIG", 2)
        else:
            self.lines = right.figure(b"LINES", 4)
        self.level = right.figure(b"LEVEL", 2)
        if narrow:
            left = Column(canvas, font, 1, 1, canvas.width - 2, 1)
            left.bottom = _STRIP + 1
        self.score = score = left.figure(b"SCORE", 6)
        score.ink = YELLOW


class _ShinyWell(WellView):
    """A piece flashes as it locks, and a hard drop leaves a trail. The view counts `shining`."""

    def __init__(self, *arguments: "Any") -> None:
        super().__init__(*arguments)
        self.shining = self._landing = self._fall = self._kind = 0
        self._locked_at = self._trail = self._trail_tile = 0
        self._cells = self._locked = bytearray()

    def decorate(self, events: int) -> None:
        wanted, piece = self._wanted, self._state.falling
        if events & (LOCKED | CLEARED | RISEN):
            self.shining = 0
            if self.flashing and not events & (CLEARED | RISEN):
                self.shining, self._locked, self._locked_at = (
                    _SHINE_TICKS,
                    self._cells,
                    self._landing,
                )
                self._trail = min(self._fall, 6) if events & DROPPED else 0
                self._trail_tile = TRAIL + self._kind
        elif self.shining:  # It waits for the frame after the lock, which is less busy.
            for cell in self._locked:
                at = self._locked_at + cell
                if at >= 0 and wanted[at] == STACKED + self._trail_tile - TRAIL:
                    if self.shining > 4:
                        wanted[at] = SHINE
                    for _ in range(self._trail >> (self.shining <= 4)):
                        at -= STRIDE
                        if at >= 0 and wanted[at] == EMPTY:
                            wanted[at] = self._trail_tile
        if piece.live:  # The game will have forgotten this piece when it reports its lock.
            self._kind, self._fall = piece.kind, piece.landing - piece.y
            self._cells = self._state.shapes[piece.kind * 4 + piece.turn]
            self._landing = (piece.landing + self._headroom) * STRIDE + piece.x
        WellView.decorate(self, events)


class Column:
    """What is left of a column is from `top` to `bottom`."""

    def __init__(
        self, canvas: "Canvas", font: "Font", x: int, top: int, width: int, gap: int
    ) -> None:
        self._canvas, self._font, self._gap = canvas, font, gap
        self.x, self.width = x, width
        self.top, self.bottom = top, canvas.height - gap

    def previews(self, game: "Game", first: int, rest: int) -> list[PieceBox]:
        """A card for the coming pieces, at these pitches."""
        rules = game.rules
        pitches = [first] + [rest] * (rules.previews - 1)
        rows = 4 if rules.random_turn else 2
        return self.pieces(b"NEXT", game, pitches, rows) if rules.previews else []

    def pieces(self, name: bytes, game: "Game", pitches: list[int], rows: int) -> list[PieceBox]:
        """A card with a piece at each pitch. Any after the third must find room."""
        canvas, pad = self._canvas, self._gap + 1
        self._name(name, self.top)
        top = y = self.top + _LABEL
        boxes: list[PieceBox] = []
        for pitch in pitches:
            if len(boxes) > 2 and y + 2 * pad + rows * pitch >= self.bottom:
                break
            slot = (self.x + self.width // 2 - 2 * pitch, y + pad, pitch, pitch, rows)
            boxes.append(_Blocks(canvas, slot, game))
            y += pad + rows * pitch
        canvas.fill(self.x, top, self.width, y + pad - top, 0)
        self.top = y + pad + self._gap
        return boxes

    def figure(self, name: bytes, count: int, after: bytes = b"") -> "Figure":
        """A card for a number of so many digits, perhaps with words after it."""
        place = self.card(name, b"0" * count + after)
        return Figure(self._canvas, self._font, place, count, after)

    def goal(self, name: bytes, wanted: int) -> "Figure":
        if wanted >= 0:
            return self.figure(name, 2, f"/{wanted}".encode())
        limit = f"MAX {-1 - wanted}".encode()
        self.bottom -= _LABEL
        self._canvas.fill(self.x, self.bottom, self.width, _LABEL, 0)
        x = self.x + (self.width - SMALL.measure(limit)) // 2
        SMALL.write(self._canvas, limit, x, self.bottom, GREY)
        return self.figure(name, 2)

    def card(self, name: bytes, widest: bytes) -> tuple[int, int, bool]:
        """Returns where the widest text goes, and whether the name is over it or beside it."""
        canvas, pad = self._canvas, self._gap
        wide, high = self._font.measure(widest), min(self._font.height, 7) + 2 * pad
        y = self.bottom - high
        canvas.fill(self.x, y, self.width, high, 0)
        if self.width > 50 and SMALL.measure(name) + wide + 3 * pad <= self.width:
            SMALL.write(canvas, name, self.x + pad, y + high - pad - SMALL.height, GREY)
            self.bottom = y - pad
            return self.x + self.width - pad - wide, y + pad, False
        self._name(name, y - _LABEL)
        self.bottom = y - _LABEL - pad - (pad > 1)
        return self.x + (self.width - wide) // 2, y + pad, True

    def _name(self, name: bytes, y: int) -> None:
        x = self.x + (self.width - SMALL.measure(name)) // 2
        self._canvas.fill(self.x, y - 1, self.width, _LABEL + 1, GROUND)
        SMALL.write(self._canvas, name, x, y, WHITE, GROUND)


class Figure:
    """A number with no leading zeros: in the middle of its place, or else to the right."""

    ink = 1

    def __init__(
        self, canvas: "Canvas", font: "Font", place: tuple[int, int, bool], count: int, after: bytes
    ) -> None:
        self._canvas, self._font, self._after = canvas, font, after
        self._x, self._y, self._centred = place
        self._count, self._shown = count, -1
        self._most: int = 10**count - 1

    def show(self, value: int) -> bool:
        if value == self._shown:
            return False
        canvas, font, y = self._canvas, self._font, self._y
        self._shown, value = value, min(value, self._most)
        step, digits, limit = font.glyph(_ZERO)[0] + 1, 1, 10
        while limit <= value:
            digits, limit = digits + 1, limit * 10
        x = self._x + self._count * step
        canvas.fill(self._x, y, x - self._x + font.measure(self._after), font.height, 0)
        if self._centred:
            x -= (self._count - digits) * step // 2
        font.write(canvas, self._after, x, y, GREY)
        for _ in range(digits):
            x -= step
            canvas.stamp(font.glyph(_ZERO + value % 10), x, y, self.ink)
            value //= 10
        return True


class _Blocks(PieceBox):
    def __init__(self, canvas: "Canvas", slot: "Slot", game: "Game") -> None:
        super().__init__(canvas, slot, game.state.shapes)
        self._tiles = tiles(self.size)
        self._wanted, self._had = bytearray(1), bytearray(1)
        self._grid = bytearray((0, 0, self.size, 1, 1, 1, 1))

    def draw_cell(self, x: int, y: int, kind: int) -> None:
        self._wanted[0], self._had[0] = STACKED + kind, 0
        self._grid[0], self._grid[1] = x, y
        self.canvas.tiles(self._tiles, self._wanted, self._had, self._grid)


class CallOut(Label):
    def write(self, text: bytes) -> None:
        self._canvas.fill(self._x, self._y, self._width, SMALL.height, GROUND)
        x = self._x + (self._width - SMALL.measure(text)) // 2
        SMALL.write(self._canvas, text, x, self._y, YELLOW, GROUND)
