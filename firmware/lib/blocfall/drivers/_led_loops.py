"""The LED matrix's inner loops. Viper checks no bounds, so `paint` clips.

The first bytes of `dots` describe it. A byte for each LED follows, in rows as the player sees them.
"""

import micropython
from micropython import const

ptr8 = bytearray  # viper has its own; this one is for CPython and mypy

WIDTH = const(0)
HEIGHT = const(1)
TURNS = const(2)
FIRST = const(3)

_STEADY = const(1)
_SHADED = const(3)


@micropython.viper
def paint(dots: ptr8, sprite: ptr8, left: int, top: int, ink: int):
    """A sprite is its width, its height, and then one byte a row, top bit leftmost.

    With an `ink` of 0 or more, it has no rows, and is all of that ink.
    """
    width = dots[WIDTH]
    for row in range(sprite[1]):
        y = top + row
        if y >= 0 and y < dots[HEIGHT]:
            for column in range(sprite[0]):
                x = left + column
                if x >= 0 and x < width:
                    shade = ink
                    if ink < 0:
                        shade = (sprite[2 + row] >> (7 - column)) & 1
                    dots[FIRST + y * width + x] = shade


@micropython.viper
def paint_tiles(dots: ptr8, inks: ptr8, wanted: ptr8, grid: ptr8):
    """`grid` is as in `Canvas.tiles`, with a pitch of 1."""
    width = dots[WIDTH]
    for row in range(grid[4]):
        y = grid[1] + row
        for column in range(grid[3]):
            x = grid[0] + column
            if x < width and y < dots[HEIGHT]:
                dots[FIRST + y * width + x] = inks[wanted[row * grid[5] + column]]


@micropython.viper
def encode(dots: ptr8, digits: ptr8, wiring: int, blinking: int):
    """Work out each chip's eight digit registers, the furthest chip's first.

    Of `wiring`, bit 2 makes the digits columns, bit 1 reverses them and bit 0 reverses the
    segments. `blinking` is the ink that is lit just now, besides the steady ones.
    """
    width = dots[WIDTH]
    turns = dots[TURNS]
    length = (width * dots[HEIGHT]) >> 3
    for at in range(length):
        digits[at] = 0
    at = FIRST
    for y in range(dots[HEIGHT]):
        for x in range(width):
            ink = dots[at]
            at += 1
            if ink == _SHADED:
                ink = (x ^ y) & 1
            elif ink == blinking:
                ink = _STEADY
            if ink == _STEADY:
                along = x  # from the far end of the chain
                digit = y
                if turns & 1:
                    along = y
                    digit = 7 - x
                if turns & 2:
                    along = length - 1 - along
                    digit = 7 - digit
                segment = 7 - (along & 7)
                if wiring & 4:
                    segment = digit
                    digit = 7 - (along & 7)
                if wiring & 2:
                    digit = 7 - digit
                if wiring & 1:
                    segment = 7 - segment
                digit += along & 0xF8
                digits[digit] = (digits[digit] | (1 << segment)) & 0xFF


@micropython.viper
def take_changes(digits: ptr8, sent: ptr8, length: int) -> int:
    """A bit for each digit that differs on any chip. `sent` is brought up to date."""
    changed = 0
    for at in range(length):
        if digits[at] != sent[at]:
            sent[at] = digits[at]
            changed |= 1 << (at & 7)
    return changed
