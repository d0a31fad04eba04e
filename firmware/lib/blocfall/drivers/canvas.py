"""The 128x64 one-bit canvas. It draws as the player sees the panel, and marks what it changes.

Viper checks no bounds, so `draw` does. `pen` packs the quarter turns of the panel (bits 0 and 1)
with the flags below.
"""

import micropython
from micropython import const

ptr8 = bytearray  # viper has its own; this one is for CPython and mypy

_INVERT = const(4)
_SOLID = const(8)  # ignore the sprite's rows, and ink everything
_LATER = const(64)  # mark the second lane of `touched`, not the first
_FALLING = const(24)  # tiles from here on are the falling piece's

# The bytes of a grid.
_LEFT = const(0)
_TOP = const(1)
_PITCH = const(2)
_COLUMNS = const(3)
_ROWS = const(4)
_STRIDE = const(5)
_BUDGET = const(6)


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
        self._pen = self._turns | _LATER

    def clear(self) -> None:
        wipe(self._pixels, self._touched)

    def stamp(self, sprite: bytearray, x: int, y: int, ink: int = 1, paper: int = 0) -> None:
        """Draw a sprite: its blanks as well as its ink."""
        draw(self._pixels, self._touched, self._pen | (_INVERT if paper else 0), sprite, x, y)

    def fill(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None:
        box = self._box
        box[0], box[1] = width, height
        draw(
            self._pixels,
            self._touched,
            self._pen | (_SOLID if ink else _SOLID | _INVERT),
            box,
            x,
            y,
        )

    def tiles(
        self, tiles: list[bytearray], wanted: bytearray, shown: bytearray, grid: bytearray
    ) -> bool:
        """Stamp each cell whose wanted tile is not the one shown. True if some are left over.

        `grid` is left, top, pitch, columns, rows, the stride between rows, and a budget.
        Cells that gain or lose the falling piece are always drawn, and go to the panel first.
        Of the others, only as many are drawn as the budget allows.
        """
        return draw_tiles(wanted, shown, grid, tiles, self._pixels, self._touched, self._turns)


@micropython.viper
def draw(pixels: ptr8, touched: ptr8, pen: int, sprite: ptr8, left: int, top: int):
    """A sprite is its width, its height, and then one byte a row, top bit leftmost."""
    width = sprite[0]
    height = sprite[1]
    screen_width = 128 >> (pen & 1)
    screen_height = 64 << (pen & 1)
    if left < 0 or top < 0 or left + width > screen_width or top + height > screen_height:
        raise ValueError("drawn off the screen")
    # Pixels are numbered along the panel's own rows. A turn only changes the steps between them.
    start = 0
    rightward = 1
    downward = 128
    if pen & 1:
        start = 63 * 128
        rightward = -128
        downward = 1
    if pen & 2:
        start = 64 * 128 - 1 - start
        rightward = 0 - rightward
        downward = 0 - downward
    start += left * rightward + top * downward
    lane = pen & _LATER
    for y in range(height):
        bits = -1
        if pen & _SOLID == 0:
            bits = sprite[2 + y]
        if pen & _INVERT:
            bits ^= -1
        at = start
        start += downward
        for x in range(width):
            if ((bits >> (7 - (x & 7))) ^ (pixels[at >> 3] >> (7 - (at & 7)))) & 1:
                pixels[at >> 3] = (pixels[at >> 3] ^ (0x80 >> (at & 7))) & 0xFF
                row = lane + (at >> 7)
                touched[row] = (touched[row] | (1 << ((at >> 4) & 7))) & 0xFF
            at += rightward


@micropython.viper
def wipe(pixels: ptr8, touched: ptr8):
    for at in range(1024):
        pixels[at] = 0
        touched[_LATER + (at >> 4)] = 0xFF


@micropython.viper
def draw_tiles(
    wanted: ptr8, shown: ptr8, grid: ptr8, tiles: object, pixels: ptr8, touched: ptr8, pen: int
) -> bool:
    """See `Canvas.tiles`. Viper keeps its first arguments in registers: hence their order."""
    stride = grid[_STRIDE]
    budget = grid[_BUDGET]
    end = grid[_ROWS] * stride
    for column in range(grid[_COLUMNS]):
        at = column
        while at < end:
            if wanted[at] != shown[at]:
                tile = wanted[at]
                lane = 0
                if tile < _FALLING and shown[at] & 0xF8 != _FALLING:
                    lane = _LATER
                    budget -= 1
                if lane == 0 or budget >= 0:
                    shown[at] = tile
                    left = grid[_LEFT] + column * grid[_PITCH]
                    top = grid[_TOP] + at // stride * grid[_PITCH]
                    draw(pixels, touched, pen | lane, tiles[tile], left, top)  # type: ignore[index]
            at += stride
    return budget < 0
