"""The colour panels' picture. Viper checks no bounds, so whatever draws clips.

`pixels` has four bits a pixel, the left one of each pair in the high half of its byte. `marks` has
a byte for each block of 4x4 pixels, which says whether the panel has yet to get that block; and
then one with every mark, at which a search ends.
"""

import micropython
from micropython import const

ptr8 = bytearray  # viper has its own; this one is for CPython and mypy

# The bits of a mark.
CHANGED = const(1)
URGENT = const(2)

MOST_BLOCKS = const(16)  # in one write

_MOVING = const(1)  # sixteen times this is the first of the ghost's and the falling piece's tiles

# The bytes of a grid.
_LEFT = const(0)
_TOP = const(1)
_PITCH = const(2)
_COLUMNS = const(3)
_ROWS = const(4)
_STRIDE = const(5)
_BUDGET = const(6)


class ColourCanvas:
    """A picture in 16 inks, drawn as the player sees it.

    No method allocates. A row of `pixels` is whole blocks, so its `stride` may exceed the `width`.
    `palette` is the inks' colours as the panel takes them: RGB565, high byte first.
    """

    def __init__(self, width: int, height: int) -> None:
        self.blocks = (width + 3 >> 2) * (height + 3 >> 2)
        self.pixels = bytearray(8 * self.blocks)
        self.marks = bytearray(self.blocks + 1)
        self.marks[-1] = CHANGED | URGENT
        self.palette = bytearray(32)
        self.width, self.height, self.rotation = width, height, 0
        self.stride = width + 3 & ~3
        self.marked = False  # some block is

    def turn(self, rotation: int) -> None:
        """Draw for a panel that is held turned this many degrees clockwise."""
        if (rotation - self.rotation) % 180:
            self.width, self.height = self.height, self.width
            self.stride = self.width + 3 & ~3
        self.rotation = rotation

    def clear(self) -> None:
        self.fill(0, 0, self.width, self.height, 0)

    def fill(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None:
        self.marked = True
        _paint(self.pixels, self.marks, self.stride, self.height, x, y, width, height, ink, CHANGED)

    def stamp(self, sprite: bytearray, x: int, y: int, ink: int = 1, paper: int = 0) -> None:
        self.marked = True
        _draw(self.pixels, self.marks, self.stride, self.height, sprite, x, y, ink << 4 | paper)

    def tiles(self, tiles: bytearray, wanted: bytearray, shown: bytearray, grid: bytearray) -> bool:
        """Draw each cell whose wanted tile is not the one shown. True if some are left over.

        A tile is four inks: its right and bottom edge, its rim, its middle and its corner.
        `grid` is left, top, pitch, columns, rows, the stride between rows, and a budget.
        The falling piece and its ghost are always drawn, and go to the panel first, from the top.
        Of the other cells, only as many are drawn as the budget allows.
        """
        self.marked = True
        return _draw_tiles(
            wanted, shown, grid, tiles, self.pixels, self.marks, self.stride, self.height
        )


@micropython.viper
def _paint(
    pixels: ptr8,
    marks: ptr8,
    width: int,
    height: int,
    left: int,
    top: int,
    across: int,
    down: int,
    ink: int,
    mark: int,
):
    """Fill a rectangle, two pixels at a time."""
    right = left + across
    bottom = top + down
    if left < 0:
        left = 0
    if top < 0:
        top = 0
    if right > width:
        right = width
    if bottom > height:
        bottom = height
    pair = (ink & 15) * 0x11
    while top < bottom:
        row = top * width >> 1
        blocks = (top >> 2) * (width >> 2)
        x = left
        while x < right:
            at = row + (x >> 1)
            change = pixels[at] ^ pair
            if change:
                if x & 1:
                    change &= 0x0F
                elif x + 1 == right:
                    change &= 0xF0
                if change:
                    pixels[at] ^= change
                    marks[blocks + (x >> 2)] |= mark
            x = (x | 1) + 1
        top += 1


@micropython.viper
def _draw(
    pixels: ptr8, marks: ptr8, width: int, height: int, sprite: ptr8, left: int, y: int, inks: int
):
    """Draw a 1-bit sprite. `inks` is 16 times the ink of its set bits, plus that of the rest."""
    for row in range(sprite[1]):
        bits = sprite[2 + row]
        x = left
        while x < left + sprite[0]:
            if x >= 0 and x < width and y >= 0 and y < height:
                at = (y * width + x) >> 1
                shift = (x & 1 ^ 1) << 2
                change = (pixels[at] >> shift ^ inks >> (bits >> 5 & 4)) & 15
                if change:
                    pixels[at] ^= change << shift
                    marks[(y >> 2) * (width >> 2) + (x >> 2)] |= CHANGED
            bits <<= 1
            x += 1
        y += 1


@micropython.viper
def _draw_tiles(
    wanted: ptr8,
    shown: ptr8,
    grid: ptr8,
    tiles: ptr8,
    pixels: ptr8,
    marks: ptr8,
    width: int,
    height: int,
) -> bool:
    """See `ColourCanvas.tiles`. Viper keeps its first arguments in registers: hence their order."""
    pitch = grid[_PITCH]
    edge = (pitch + 6) >> 3
    budget = grid[_BUDGET]
    for row in range(grid[_ROWS]):
        at = first = row * grid[_STRIDE]
        end = first + grid[_COLUMNS]
        while at < end:
            if wanted[at] ^ shown[at]:  # quicker than a comparison
                mark = URGENT
                if wanted[at] >> 4 != _MOVING and shown[at] >> 4 != _MOVING:
                    mark = CHANGED
                    budget -= 1
                if mark == URGENT or budget >= 0:
                    shown[at] = wanted[at]
                    inks = wanted[at] << 2
                    for layer in range(4):  # each lies on the one before, and the corner on the rim
                        if layer and tiles[inks + layer] == tiles[inks + (layer >> 1)]:
                            continue
                        x = grid[_LEFT] + (at - first) * pitch
                        y = grid[_TOP] + row * pitch
                        size = pitch - edge
                        if layer == 0:
                            size = pitch
                        elif layer == 2:
                            x += 1
                            y += 1
                            size = size - 2 if size > 2 else 1
                        elif layer == 3:
                            size = edge
                        ink = tiles[inks + layer]
                        _paint(pixels, marks, width, height, x, y, size, size, ink, mark)
            at += 1
    return budget < 0


@micropython.viper
def next_mark(marks: ptr8, at: int, mark: int) -> int:
    """The first block from `at` on that has this mark."""
    while True:
        if marks[at] & mark:
            return at
        at += 1


@micropython.viper
def take_box(marks: ptr8, first: int, across: int, end: int, box: ptr8):
    """Grow a box from a marked block over the marked ones beside and below it, and unmark them.

    `box` gets its left, top, width and height, in blocks. Each box costs a board as much as five
    more blocks would, so a piece is best sent as one, with its empty corners.
    """
    top = first // across
    at = top * across
    left = first - at
    right = left + 1
    bands = 0
    while at < end and (right - left) * (bands + 1) <= MOST_BLOCKS:
        x = left
        while x < right and marks[at + x] == 0:
            x += 1
        if x == right:
            break
        bands += 1
        while (right - left + 1) * bands <= MOST_BLOCKS:
            if right < across and marks[at + right]:
                right += 1
            elif left and marks[at + left - 1]:
                left -= 1
            else:
                break
        x = left
        while x < right:
            marks[at + x] = 0
            x += 1
        at += across
    box[0] = left
    box[1] = top
    box[2] = right - left
    box[3] = bands
