"""The inner loops of the colour canvas and its driver, compiled to machine code.

`pixels` has four bits a pixel, the left one of each pair in the high half of its byte. `marks` has
a byte for each block of 4x4 pixels, which says whether the panel has yet to get that block; and
then one with every mark, at which a search ends.
Viper checks no bounds, so whatever draws clips.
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


@micropython.viper
def paint(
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
def draw(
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
def draw_tiles(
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
                        paint(
                            pixels,
                            marks,
                            width,
                            height,
                            x,
                            y,
                            size,
                            size,
                            tiles[inks + layer],
                            mark,
                        )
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


@micropython.viper
def widen(wire: ptr8, pixels: ptr8, palette: ptr8, box: ptr8, width: int, scale: int):
    """Spell out a box of blocks for the panel: each pixel as 1x1 or 2x2, of two bytes each."""
    line = box[2] << 4 if scale == 2 else 0  # A pixel's lower half is this far on.
    to = 0
    start = (box[1] * width + box[0]) << 2
    for _ in range(box[3] << 2):
        x = start
        end = x + (box[2] << 2)
        while x < end:
            colour = (pixels[x >> 1] >> ((x & 1 ^ 1) << 2) & 15) << 1
            high = palette[colour]
            low = palette[colour + 1]
            below = to + line
            wire[to] = high
            wire[to + 1] = low
            to += 2
            if line:
                wire[to] = wire[below] = wire[below + 2] = high
                wire[to + 1] = wire[below + 1] = wire[below + 3] = low
                to += 2
            x += 1
        to += line
        start += width


@micropython.viper
def set_span(span: ptr8, first: int, length: int):
    last = first + length - 1
    span[0] = first >> 8
    span[1] = first & 0xFF
    span[2] = last >> 8
    span[3] = last & 0xFF
