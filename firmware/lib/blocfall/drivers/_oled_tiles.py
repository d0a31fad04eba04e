"""The OLED driver's inner loops, compiled to machine code.

A tile is 16 columns of one 8-row page. There are 64, numbered as text is read, so
`tile & 56` is its top row and `tile & 7` its word in each row.
"""

import micropython

ptr8 = bytearray  # for CPython and mypy; viper knows the name itself


@micropython.viper
def next_touched(touched: ptr8, lane: int, start: int) -> int:
    """A lane's first touched tile from `start` on, going round; or -1."""
    for step in range(9):  # the first page comes twice: from `start`, and at last all of it
        page = ((start >> 3) + step) & 7
        words = 0
        for row in range(8):
            words |= touched[lane + (page << 3) + row]
        word = start & 7 if step == 0 else 0
        while words >> word:
            if (words >> word) & 1:
                return (page << 3) + word
            word += 1
    return -1


@micropython.viper
def take_changes(pixels: ptr8, shadow: ptr8, touched: ptr8, tile: int) -> int:
    """Bring a tile's shadow up to date, and clear its marks in both lanes.

    Returns the columns that differed: bit 15 is the leftmost.
    """
    word = tile & 7
    others = 0xFF ^ (1 << word)
    columns = 0
    for row in range(8):
        y = (tile & 56) + row
        at = (y << 4) + (word << 1)
        columns |= (pixels[at] ^ shadow[at]) << 8 | (pixels[at + 1] ^ shadow[at + 1])
        shadow[at] = pixels[at]
        shadow[at + 1] = pixels[at + 1]
        touched[y] = touched[y] & others
        touched[y + 64] = touched[y + 64] & others
    return columns


@micropython.viper
def turn(pixels: ptr8, tile: int, columns: int, out: ptr8) -> int:
    """Write the span that covers `columns` to `out`: a byte a column, top row in the low bit.

    Returns the span's first x, times 256, plus its width.
    """
    first = 0
    while not columns & (0x8000 >> first):
        first += 1
    last = 15
    while not columns & (0x8000 >> last):
        last -= 1
    left = ((tile & 7) << 4) + first
    width = last - first + 1
    for i in range(width):
        at = ((tile & 56) << 4) + ((left + i) >> 3)
        shift = 7 - ((left + i) & 7)
        column = 0
        for row in range(8):
            column |= ((pixels[at + (row << 4)] >> shift) & 1) << row
        out[i] = column & 0xFF
    return left << 8 | width
