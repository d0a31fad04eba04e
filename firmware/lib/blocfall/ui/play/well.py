"""Draws the well: the stack, the falling piece, its ghost and the line flash."""

from micropython import const

from ...core._well import HIDDEN, STRIDE, WHOLE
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

# Places in the layout's list of tiles. 0 is an empty cell, and URGENT_TILE the falling piece.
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
        self.follow(LOCKED)
        while self.draw():
            pass

    def follow(self, events: int) -> None:
        """Work out what the well should look like after these events."""
        game, wanted = self._game, self._wanted
        piece, well = game._piece, game._well
        if events & _RESTACKED:
            lay_stack(self._stack, well.cells, HIDDEN * STRIDE, len(wanted), _LOCKED)
        wanted[WHOLE] = self._stack
        if piece.live:
            offsets = piece.shape[6]
            if self._ghost:
                lay_piece(wanted, offsets, piece.landing * STRIDE + piece.x, _GHOST, _LOCKED)
            lay_piece(wanted, offsets, piece.y * STRIDE + piece.x, URGENT_TILE, _LOCKED)
        elif game._flash and not self._flashing:
            lay_rows(wanted, well.full_rows >> HIDDEN, STRIDE, _HATCHED)
        elif game._flash and not (game.rules.flash_stages - game._flash) & 1:
            lay_rows(wanted, well.full_rows >> HIDDEN, STRIDE, _BLANK)

    def fill_row(self, y: int) -> None:
        lay_rows(self._wanted, 1 << y, STRIDE, _LOCKED)

    def draw(self) -> bool:
        """Draw a frame's share of the cells that have changed. True if some are left over."""
        return self._canvas.tiles(self._tiles, self._wanted, self._shown, self._grid)
