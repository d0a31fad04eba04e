"""A picture in 16 inks, drawn as the player sees it, at half a colour panel's resolution."""

from ._colour_loops import CHANGED, URGENT, draw, draw_tiles, paint


class ColourCanvas:
    """No method allocates, and each clips. `width` and `height` are multiples of four.

    `palette` is the inks' colours as the panel takes them: RGB565, high byte first.
    """

    def __init__(self, width: int, height: int) -> None:
        self.pixels = bytearray(width * height // 2)
        self.blocks = width * height // 16
        self.marks = bytearray(self.blocks + 1)
        self.marks[-1] = CHANGED | URGENT
        self.palette = bytearray(32)
        self.width, self.height, self.rotation = width, height, 0
        self.marked = False  # some block is

    def turn(self, rotation: int) -> None:
        """Draw for a panel that is held turned this many degrees clockwise."""
        if (rotation - self.rotation) % 180:
            self.width, self.height = self.height, self.width
        self.rotation = rotation

    def clear(self) -> None:
        self.fill(0, 0, self.width, self.height, 0)

    def fill(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None:
        self.marked = True
        paint(self.pixels, self.marks, self.width, self.height, x, y, width, height, ink, CHANGED)

    def stamp(self, sprite: bytearray, x: int, y: int, ink: int = 1, paper: int = 0) -> None:
        self.marked = True
        draw(self.pixels, self.marks, self.width, self.height, sprite, x, y, ink << 4 | paper)

    def tiles(self, tiles: bytearray, wanted: bytearray, shown: bytearray, grid: bytearray) -> bool:
        """Draw each cell whose wanted tile is not the one shown. True if some are left over.

        A tile is four inks: its right and bottom edge, its rim, its middle and its corner.
        `grid` is left, top, pitch, columns, rows, the stride between rows, and a budget.
        The falling piece and its ghost are always drawn, and go to the panel first, from the top.
        Of the other cells, only as many are drawn as the budget allows.
        """
        self.marked = True
        return draw_tiles(
            wanted, shown, grid, tiles, self.pixels, self.marks, self.width, self.height
        )
