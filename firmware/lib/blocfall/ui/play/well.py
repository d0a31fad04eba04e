"""Draws the well: the stack, the falling piece, its ghost and the line flash."""

from micropython import const

from ...core._well import CELLS, HIDDEN, STRIDE, WHOLE
from ...core.events import CLEARED, LOCKED
from .._ink import URGENT_TILE
from ._compose import lay_piece, lay_rows, lay_stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core import Game
    from ...saves.settings import Settings
    from ..canvas import Canvas
    from .layout import Layout

_RESTACKED = LOCKED | CLEARED
_CELLS_A_FRAME = const(24)  # besides the falling piece's; the wire could carry no more

# Places in the list that `tiles.make` gives. 0 is an empty cell, and URGENT_TILE the falling piece.
_LOCKED = const(2)
_GHOST = const(3)
_BLANK = const(4)
_HATCHED = const(5)
_NO_TILE = const(255)


class WellView:
    """Making one draws it."""

    def __init__(
        self, canvas: "Canvas", game: "Game", layout: "Layout", settings: "Settings"
    ) -> None:
        rules = game.rules
        self._canvas = canvas
        self._game = game
        self._piece = game._piece
        self._ghost = settings.shows_ghost(rules)
        self._flashing = settings.flashing
        self._tiles = layout.tiles
        count = rules.height * STRIDE
        self._stack = bytearray(count)  # tiles, as are the next two
        self._wanted = bytearray(count)
        self._shown = bytearray(bytes((_NO_TILE,)) * count)
        x, y = layout.well
        self._grid = bytearray(
            (x, y, layout.pitch, rules.width, rules.height, STRIDE, _CELLS_A_FRAME)
        )
        self.behind = False
        self.draw(LOCKED)
        while self.behind:
            self.draw(0)

    def draw(self, events: int) -> bool:
        """Draw a frame's share of the cells that have changed. True if some are left over."""
        wanted = self._wanted
        if events:
            piece = self._piece
            if events & _RESTACKED:
                lay_stack(self._stack, piece.well.cells, HIDDEN * STRIDE, len(wanted), _LOCKED)
            wanted[WHOLE] = self._stack
            if piece.live:
                offsets, x = piece.shape[CELLS], piece.x
                if self._ghost:
                    lay_piece(wanted, offsets, piece.landing * STRIDE + x, _GHOST, _LOCKED)
                lay_piece(wanted, offsets, piece.y * STRIDE + x, URGENT_TILE, _LOCKED)
            elif self._game.state.flash:
                self._lay_flash()
        self.behind = behind = self._canvas.tiles(self._tiles, wanted, self._shown, self._grid)
        return behind

    def fill_row(self, y: int) -> None:
        lay_rows(self._wanted, 1 << y, STRIDE, _LOCKED)
        self.behind = True

    def _lay_flash(self) -> None:
        game = self._game
        rows = game._well.full_rows >> HIDDEN
        if not self._flashing:
            lay_rows(self._wanted, rows, STRIDE, _HATCHED)
        elif not (game.rules.flash_stages - game.state.flash) & 1:
            lay_rows(self._wanted, rows, STRIDE, _BLANK)
