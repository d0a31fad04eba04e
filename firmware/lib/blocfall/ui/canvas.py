"""Draws as the player sees the panel, and marks the words that it changes."""

from ._ink import INVERT, LEISURELY, SOLID, draw, draw_tiles, wipe


def sprite(rows: list[str]) -> bytearray:
    """A sprite from its picture, which is at most eight pixels wide: "#" is ink."""
    picture = bytearray(2 + len(rows))
    picture[0], picture[1] = len(rows[0]), len(rows)
    spare = 8 - picture[0]
    for at, row in enumerate(rows, 2):
        picture[at] = int(row.replace(".", "0").replace("#", "1"), 2) << spare
    return picture


class Canvas:
    """`pixels` and `touched` belong to the display. No method allocates."""

    def __init__(self, pixels: bytearray, touched: bytearray, rotation: int) -> None:
        self._pixels = pixels
        self._touched = touched
        self._box = bytearray(2)
        self.turn(rotation)

    def turn(self, rotation: int) -> None:
        """Draw for a panel that is held turned this many degrees clockwise."""
        self.rotation = rotation
        self.upright = rotation % 180 == 90
        self.width, self.height = (64, 128) if self.upright else (128, 64)
        self._turns = rotation // 90
        self._pen = self._turns | LEISURELY

    def clear(self) -> None:
        wipe(self._pixels, self._touched)

    def stamp(self, picture: bytearray, x: int, y: int, invert: bool = False) -> None:
        """Draw a sprite: its blanks as well as its ink."""
        draw(self._pixels, self._touched, self._pen | (INVERT if invert else 0), picture, x, y)

    def fill(self, x: int, y: int, width: int, height: int, ink: bool = True) -> None:
        box = self._box
        box[0], box[1] = width, height
        draw(self._pixels, self._touched, self._pen | (SOLID if ink else SOLID | INVERT), box, x, y)

    def outline(self, x: int, y: int, width: int, height: int) -> None:
        self.fill(x, y, width, 1)
        self.fill(x, y + height - 1, width, 1)
        self.fill(x, y, 1, height)
        self.fill(x + width - 1, y, 1, height)

    def tiles(
        self, tiles: list[bytearray], wanted: bytearray, shown: bytearray, grid: bytearray
    ) -> bool:
        """Stamp each cell whose wanted tile is not the one shown. True if some are left over.

        `grid` is left, top, pitch, columns, rows, the stride between rows, and a budget.
        Cells that gain or lose URGENT_TILE are always drawn, and go to the panel first. Of the
        others, only as many are drawn as the grid's budget allows.
        """
        return draw_tiles(wanted, shown, grid, tiles, self._pixels, self._touched, self._turns)
