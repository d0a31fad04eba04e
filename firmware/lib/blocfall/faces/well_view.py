"""Draws a well: the stack, the falling piece, its ghost and the line flash."""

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
STACKED = const(8)
GHOST = const(16)
FALLING = const(24)
RUBBLE = const(STACKED + 7)
_NO_TILE = const(255)

_RESTACKED = LOCKED | CLEARED | RISEN | WIPED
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
        coloured: bool = False,
    ) -> None:
        rules = game.rules
        self._canvas = canvas
        self._rules = rules
        self._state = game.state
        self._tiles = tiles
        self._headroom = headroom
        self._looks = bytearray(32)
        for kind, code in enumerate(b"LJIOZST#"):
            # Kinds that look alike get one number, so that a clear need not redraw them.
            self._looks[code & 31] = STACKED + kind if coloured else STACKED
        rows = rules.height + headroom
        self._stack = bytearray(rows * STRIDE)  # tiles, as are the next two
        self._wanted = bytearray(rows * STRIDE)
        self._shown = bytearray(bytes((_NO_TILE,)) * (rows * STRIDE))
        self._grid = bytearray((x, y, pitch, rules.width, rows, STRIDE, _CELLS_A_FRAME))
        self.behind = True  # it has cells left to draw

    def draw(self, events: int) -> bool:
        """Draw a frame's share of the cells that have changed. True if some are left over."""
        wanted = self._wanted
        if events:
            state = self._state
            piece = state.falling
            if events & _RESTACKED:
                first = (HIDDEN - self._headroom) * STRIDE
                lay_stack(self._stack, state.well.cells, self._looks, first, len(wanted))
            wanted[_WHOLE] = self._stack
            if piece.live:
                kind, x = piece.kind, piece.x + self._headroom * STRIDE
                offsets = state.shapes[kind * 4 + piece.turn]
                if self.ghost:
                    lay_piece(wanted, offsets, piece.landing * STRIDE + x, GHOST + kind)
                lay_piece(wanted, offsets, piece.y * STRIDE + x, FALLING + kind)
            elif state.flash:
                self._lay_flash()
        self.behind = behind = self._canvas.tiles(self._tiles, wanted, self._shown, self._grid)
        return behind

    def fill(self, rows: int) -> None:
        """Cover so many rows, from the floor up."""
        above = self._rules.height + self._headroom - rows
        lay_rows(self._wanted, (1 << rows) - 1 << above, STRIDE, self._looks[ord("#") & 31])
        self.behind = True

    def _lay_flash(self) -> None:
        state = self._state
        rows = state.well.full_rows >> HIDDEN - self._headroom
        if not self.flashing:
            lay_rows(self._wanted, rows, STRIDE, HATCHED)
        elif not (self._rules.flash_stages - state.flash) & 1:
            lay_rows(self._wanted, rows, STRIDE, BLANK)
