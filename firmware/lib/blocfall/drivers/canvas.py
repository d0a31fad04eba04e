"""The 128x64 one-bit canvas. It draws as the player sees the panel, and marks what it changes."""

from ._ink import INVERT, LATER, SOLID, draw, draw_tiles, wipe


class Canvas:
    """`pixels` and `touched` belong to the display. No method allocates.

    Ink 0 is the background and any other is dark. A sprite is its width, its height, and then one
    byte a row, top bit leftmost.
    """

    def __init__(self, pixels: bytearray, touched: bytearray) -> None:
        self._pixels = pixels
        self._touched = touched
        self._box = bytearray(2)
        self.turn(0)

    def turn(self, rotation: int) -> None:
        """Draw for a panel that is held turned this many degrees clockwise."""
        self.rotation = rotation
        self.width, self.height = (64, 128) if rotation % 180 else (128, 64)
        self._turns = rotation // 90
        self._pen = self._turns | LATER

    def clear(self) -> None:
        wipe(self._pixels, self._touched)

    def stamp(self, sprite: bytearray, x: int, y: int, ink: int = 1, paper: int = 0) -> None:
        """Draw a sprite: its blanks as well as its ink."""
        draw(self._pixels, self._touched, self._pen | (INVERT if paper else 0), sprite, x, y)

    def fill(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None:
        box = self._box
        box[0], box[1] = width, height
        draw(self._pixels, self._touched, self._pen | (SOLID if ink else SOLID | INVERT), box, x, y)

    def tiles(
        self, tiles: list[bytearray], wanted: bytearray, shown: bytearray, grid: bytearray
    ) -> bool:
        """Stamp each cell whose wanted tile is not the one shown. True if some are left over.

        `grid` is left, top, pitch, columns, rows, the stride between rows, and a budget.
        Cells that gain or lose the falling piece are always drawn, and go to the panel first.
        Of the others, only as many are drawn as the budget allows.
        """
        return draw_tiles(wanted, shown, grid, tiles, self._pixels, self._touched, self._turns)
