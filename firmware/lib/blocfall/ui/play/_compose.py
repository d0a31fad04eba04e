"""Works out which tile each cell of the well should show."""

import micropython

ptr8 = bytearray  # viper has its own; this one is for CPython and mypy


@micropython.viper
def lay_stack(wanted: ptr8, cells: ptr8, first: int, count: int, locked: int):
    """From `cells[first:]`: the tile `locked` for a cell that is set, and tile 0 for the rest."""
    for at in range(count):
        if cells[first + at]:
            wanted[at] = locked & 0xFF
        else:
            wanted[at] = 0


@micropython.viper
def lay_piece(wanted: ptr8, offsets: ptr8, origin: int, tile: int, keep: int):
    """Lay a piece's four cells, but for those above the well or showing the tile `keep`."""
    for index in range(4):
        at = origin + offsets[index]
        if at >= 0 and wanted[at] != keep:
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
