"""Draws the well: the stack, the falling piece, its ghost and the line flash."""

from micropython import const

from ...core._well import HIDDEN, STRIDE
from . import tiles
from ._compose import lay_piece, lay_rows, lay_stack
from .tiles import BLANK, FALLING, GHOST, HATCHED, LOCKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core import Game
    from ...saves.settings import Settings
    from ..canvas import Canvas
    from .layout import Layout

_CELLS_A_FRAME = const(24)  # besides the falling piece's; the wire could carry no more
_NO_TILE = const(255)


class WellView:
    def __init__(
        self, canvas: "Canvas", game: "Game", layout: "Layout", settings: "Settings"
    ) -> None:
        rules = game.rules
        self._canvas = canvas
        self._game = game
        self._layout = layout
        self._ghost = settings.shows_ghost(rules)
        self._flashing = settings.flashing
        self._tiles = tiles.make(layout.pitch, rules.grid)
        self._count = rules.height * STRIDE
        self._wanted = bytearray(self._count)
        self._shown = bytearray(self._count)
        x, y = layout.well
        self._grid = bytearray(
            (x, y, layout.pitch, rules.width, rules.height, STRIDE, _CELLS_A_FRAME)
        )

    def draw_all(self) -> None:
        canvas, rules, pitch = self._canvas, self._game.rules, self._layout.pitch
        x, y = self._layout.well
        width, height = rules.width * pitch + 3, rules.height * pitch + 2
        canvas.fill(x - 2, y - 1, 1, height)
        canvas.fill(x - 3 + width, y - 1, 1, height)
        canvas.fill(x - 2, y - 2 + height, width, 1)
        if self._layout.upright:
            canvas.fill(x - 2, y - 2, width, 1)
        self._shown = bytearray([_NO_TILE] * self._count)
        self.follow()
        while self.draw():
            pass

    def follow(self) -> None:
        """Work out what the well should look like now."""
        game, wanted = self._game, self._wanted
        piece, well = game._piece, game._well
        lay_stack(wanted, well.cells, HIDDEN * STRIDE, self._count, LOCKED)
        if piece.live:
            offsets = piece.shape[6]
            if self._ghost:
                lay_piece(wanted, offsets, piece.landing * STRIDE + piece.x, GHOST, LOCKED)
            lay_piece(wanted, offsets, piece.y * STRIDE + piece.x, FALLING, LOCKED)
        elif game._flash and not self._flashing:
            lay_rows(wanted, well.full_rows >> HIDDEN, STRIDE, HATCHED)
        elif game._flash and not (game.rules.flash_stages - game._flash) & 1:
            lay_rows(wanted, well.full_rows >> HIDDEN, STRIDE, BLANK)

    def fill_row(self, y: int) -> None:
        lay_rows(self._wanted, 1 << y, STRIDE, LOCKED)

    def draw(self) -> bool:
        """Draw a frame's share of the cells that have changed. True if some are left over."""
        return self._canvas.tiles(self._tiles, self._wanted, self._shown, self._grid)
