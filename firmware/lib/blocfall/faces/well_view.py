"""Draws a well: the stack, the falling piece, its ghost, the line flash, and any marks."""

import micropython
from micropython import const

from ..core import HIDDEN, STRIDE
from ..core.events import CLEARED, LOCKED, RISEN, WIPED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Game
    from .page import Canvas

ptr8 = bytearray  # Viper has its own ptr8. This one is for CPython and mypy.

# These are places in a face's list of tiles. The last three each begin a tile for every piece.
EMPTY = const(0)
BLANK = const(1)
HATCHED = const(2)
SPARK = const(3)
STACKED = const(8)
GHOST = const(16)
FALLING = const(24)
_NO_TILE = const(255)

_RESTACKED = LOCKED | CLEARED | RISEN | WIPED
_MOST_MARKS = const(24)
_CELLS_A_FRAME = const(24)  # An LCD's wire could carry no more, besides the falling piece's.
_DIGITS = (0o26227, 0o71747, 0o71317)  # In 1, 2 and 3, each octal digit is a row of three cells.


class _Slicer:
    def __getitem__(self, key: slice) -> slice:
        return key


_WHOLE = _Slicer()[:]  # Writing [:] allocates on a board, and MicroPython cannot call slice().


class WellView:
    """(x, y) is the top left of the first cell that it shows, `headroom` rows above the well."""

    ghost = False
    flashing = True

    def __init__(
        self,
        canvas: "Canvas",
        game: "Game",
        tiles: "Any",
        x: int,
        y: int,
        pitch: int,
        headroom: int = 0,
        kinds_differ: bool = False,
    ) -> None:
        rules = game.rules
        self.canvas = canvas
        self._game = game
        self._rules = rules
        self._state = game.state
        self._tiles = tiles
        self._headroom = headroom
        self._looks = bytearray(32)
        for kind, code in enumerate(b"LJIOZST#"):
            # Pieces that look alike get one number, so that a clear need not redraw them.
            self._looks[code & 31] = STACKED + kind if kinds_differ or kind == 7 else STACKED
        rows = rules.height + headroom
        self._stack = bytearray(rows * STRIDE)  # This and the next two hold a tile for each cell.
        self._wanted = bytearray(rows * STRIDE)
        self._shown = bytearray(bytes((_NO_TILE,)) * (rows * STRIDE))
        self._grid = bytearray((x, y, pitch, rules.width, rows, STRIDE, _CELLS_A_FRAME))
        self.x, self.pitch = x, pitch
        self.behind = True  # It has cells left to draw.
        self._marks = [0] * _MOST_MARKS  # Each is 32 times a cell's number, plus its tile.
        self._marked = 0
        self.covered = 0  # It has a bit for each row that a banner lies on.

    def draw(self, events: int) -> bool:
        """Draw a frame's share of the cells that have changed. Returns True if some are left."""
        wanted = self._wanted
        if events:
            state = self._state
            piece = state.falling
            if events & _RESTACKED:
                first = (HIDDEN - self._headroom) * STRIDE
                _lay_stack(self._stack, state.well.cells, self._looks, first, len(wanted))
                for at in range(self._headroom * STRIDE):  # Open air has no dots or grid.
                    self._stack[at] = self._stack[at] or BLANK
            wanted[_WHOLE] = self._stack
            if piece.live:
                kind, x = piece.kind, piece.x + self._headroom * STRIDE
                offsets = state.shapes[kind * 4 + piece.turn]
                if self.ghost:
                    _lay_piece(wanted, offsets, piece.landing * STRIDE + x, GHOST + kind)
                _lay_piece(wanted, offsets, piece.y * STRIDE + x, FALLING + kind)
            elif state.flash:
                self._lay_flash()
            self.decorate(events)
        self.behind = behind = self.canvas.tiles(self._tiles, wanted, self._shown, self._grid)
        return behind

    def decorate(self, events: int) -> None:
        """Lay what is only for show over the game's own cells."""
        wanted = self._wanted
        for index in range(self._marked):
            at = self._marks[index] >> 5
            if self._game.over or wanted[at] == EMPTY:
                wanted[at] = self._marks[index] & 31
        if self.covered:
            _lay_rows(wanted, self.covered, STRIDE, BLANK)

    def unmark(self) -> None:
        self._marked = 0

    def mark(self, x: int, y: int, tile: int) -> None:
        """From the next `draw` with any events, show a tile in this cell while it is empty."""
        if 0 <= x < self._rules.width and 0 <= y < self._rules.height:
            self._marks[self._marked] = (y + self._headroom) * STRIDE + x << 5 | tile
            self._marked += 1

    def mark_digit(self, number: int) -> None:
        """Mark out 3, 2 or 1, clear of the piece and in place of other marks. 0 marks nothing."""
        rules, y = self._rules, self._state.falling.y
        top = min(y + 5 if y < 5 else 0, 6, rules.height - 5)
        self.unmark()
        for cell in range(15 if number else 0):
            if _DIGITS[number - 1] >> 14 - cell & 1:
                self.mark((rules.width - 3) // 2 + cell % 3, top + cell // 3, HATCHED)

    def cover(self, top: int, rows: int) -> int:
        """Draw nothing in these rows until `covered` is cleared. Returns the y of the first."""
        top += self._headroom
        self.covered = (1 << rows) - 1 << top
        _lay_rows(self._wanted, self.covered, STRIDE, BLANK)
        _lay_rows(self._shown, self.covered, STRIDE, BLANK)
        return self._grid[1] + top * self.pitch

    def fill(self, rows: int) -> None:
        """Cover so many rows, from the floor up."""
        above = self._rules.height + self._headroom - rows
        _lay_rows(self._wanted, (1 << rows) - 1 << above, STRIDE, self._looks[ord("#") & 31])
        self.behind = True

    def _lay_flash(self) -> None:
        state = self._state
        rows = state.well.full_rows >> HIDDEN - self._headroom
        if not self.flashing:
            _lay_rows(self._wanted, rows, STRIDE, HATCHED)
        elif rows & rows >> 1 & rows >> 2 & rows >> 3 or self._rules.engine == "nes":
            self._lay_curtain(rows)
        elif not (self._rules.flash_stages - state.flash) & 1:
            _lay_rows(self._wanted, rows, STRIDE, BLANK)

    def _lay_curtain(self, rows: int) -> None:
        """Open the rows from the middle: for a quad, or where the stages are too short to blink."""
        width, stages = self._rules.width, self._rules.flash_stages
        left = width // 2 * (self._state.flash - 1) // stages
        start = 0
        while rows:
            if rows & 1:
                for at in range(start + left, start + width - left):
                    self._wanted[at] = BLANK
                self._wanted[start + left] = self._wanted[start + width - left - 1] = SPARK
            rows >>= 1
            start += STRIDE


@micropython.viper
def _lay_stack(wanted: ptr8, cells: ptr8, looks: ptr8, first: int, count: int):
    """For each of `cells[first:]`, lay the tile that `looks` has at its low five bits."""
    for at in range(count):
        wanted[at] = looks[cells[first + at] & 31]


@micropython.viper
def _lay_piece(wanted: ptr8, offsets: ptr8, origin: int, tile: int):
    """Lay a piece's four cells, but for those above the well or over a locked cell."""
    for index in range(4):
        at = origin + offsets[index]
        if at >= 0 and wanted[at] >> 3 != 1:
            wanted[at] = tile & 0xFF


@micropython.viper
def _lay_rows(wanted: ptr8, rows: int, stride: int, tile: int):
    """Cover each row whose bit is set."""
    start = 0
    while rows:
        if rows & 1:
            for at in range(stride):
                wanted[start + at] = tile & 0xFF
        rows >>= 1
        start += stride
