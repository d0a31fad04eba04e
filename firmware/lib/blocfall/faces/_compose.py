"""Works out which tile each cell of the well should show."""

import micropython

ptr8 = bytearray  # viper has its own; this one is for CPython and mypy


@micropython.viper
def lay_stack(wanted: ptr8, cells: ptr8, looks: ptr8, first: int, count: int):
    """From `cells[first:]`: the tile that `looks` has at the low five bits of each."""
    for at in range(count):
        wanted[at] = looks[cells[first + at] & 31]


@micropython.viper
def lay_piece(wanted: ptr8, offsets: ptr8, origin: int, tile: int):
    """Lay a piece's four cells, but for those above the well or over a locked cell."""
    for index in range(4):
        at = origin + offsets[index]
        if at >= 0 and wanted[at] >> 3 != 1:
            wanted[at] = tile & 0xFF


@micropython.viper
def lay_rows(wanted: ptr8, rows: int, stride: int, tile: int):
    """Cover each row whose bit is set."""
    start = 0
    while rows:
        if rows & 1:
            for at in range(stride):
                wanted[start + at] = tile & 0xFF
        rows >>= 1
        start += stride
