"""Draws a well: the stack, the falling piece, its ghost, the line flash, and any marks."""

from micropython import const

from ..core import HIDDEN, STRIDE
from ..core.events import CLEARED, LOCKED, RISEN, WIPED
from ._compose import lay_piece, lay_rows, lay_stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Game
    from ..interfaces import Canvas

# Places in a face's list of tiles. The last three are followed by a tile for each kind of piece.
EMPTY = const(0)
BLANK = const(1)
HATCHED = const(2)
SPARK = const(3)
STACKED = const(8)
GHOST = const(16)
FALLING = const(24)
_NO_TILE = const(255)

_RESTACKED = LOCKED | CLEARED | RISEN | WIPED
_MOST_MARKS = const(15)
_CELLS_A_FRAME = const(24)  # besides the falling piece's; an LCD's wire could carry no more


class _Slicer:
    def __getitem__(self, key: slice) -> slice:
        return key


_WHOLE = _Slicer()[:]  # writing [:] allocates on a board, and MicroPython cannot call slice()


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
        self._canvas = canvas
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
        self._stack = bytearray(rows * STRIDE)  # tiles, as are the next two
        self._wanted = bytearray(rows * STRIDE)
        self._shown = bytearray(bytes((_NO_TILE,)) * (rows * STRIDE))
        self._grid = bytearray((x, y, pitch, rules.width, rows, STRIDE, _CELLS_A_FRAME))
        self.behind = True  # it has cells left to draw
        self.mark_tile = SPARK
        self._marks = [0] * _MOST_MARKS
        self._marked = 0

    def draw(self, events: int) -> bool:
        """Draw a frame's share of the cells that have changed. True if some are left over."""
        wanted = self._wanted
        if events:
            state = self._state
            piece = state.falling
            if events & _RESTACKED:
                first = (HIDDEN - self._headroom) * STRIDE
                lay_stack(self._stack, state.well.cells, self._looks, first, len(wanted))
                for at in range(self._headroom * STRIDE):  # open air, with no dots or grid
                    self._stack[at] = self._stack[at] or BLANK
            wanted[_WHOLE] = self._stack
            if piece.live:
                kind, x = piece.kind, piece.x + self._headroom * STRIDE
                offsets = state.shapes[kind * 4 + piece.turn]
                if self.ghost:
                    lay_piece(wanted, offsets, piece.landing * STRIDE + x, GHOST + kind)
                lay_piece(wanted, offsets, piece.y * STRIDE + x, FALLING + kind)
            elif state.flash:
                self._lay_flash()
            if self._marked:
                self._lay_marks()
        self.behind = behind = self._canvas.tiles(self._tiles, wanted, self._shown, self._grid)
        return behind

    def unmark(self) -> None:
        self._marked = 0

    def mark(self, x: int, y: int) -> None:
        """From the next `draw` with any events, show `mark_tile` in this cell while it is empty."""
        if 0 <= x < self._rules.width and 0 <= y < self._rules.height:
            self._marks[self._marked] = (y + self._headroom) * STRIDE + x
            self._marked += 1

    def fill(self, rows: int) -> None:
        """Cover so many rows, from the floor up."""
        above = self._rules.height + self._headroom - rows
        lay_rows(self._wanted, (1 << rows) - 1 << above, STRIDE, self._looks[ord("#") & 31])
        self.behind = True

    def _lay_marks(self) -> None:
        wanted = self._wanted
        for index in range(self._marked):
            at = self._marks[index]
            if self._game.over or wanted[at] == EMPTY:
                wanted[at] = self.mark_tile

    def _lay_flash(self) -> None:
        state = self._state
        rows = state.well.full_rows >> HIDDEN - self._headroom
        if not self.flashing:
            lay_rows(self._wanted, rows, STRIDE, HATCHED)
        elif rows & rows >> 1 & rows >> 2 & rows >> 3:
            self._lay_curtain(rows)
        elif not (self._rules.flash_stages - state.flash) & 1:
            lay_rows(self._wanted, rows, STRIDE, BLANK)

    def _lay_curtain(self, rows: int) -> None:
        """A quad does not blink: it opens from the middle, further at each stage."""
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
