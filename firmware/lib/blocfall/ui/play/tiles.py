"""The looks of one cell of the well, at any pitch."""

from micropython import const

from ..canvas import sprite

_SMALLEST_WITH_GAP = const(3)  # a cell of one pixel could not be seen
_SMALLEST_WITH_DOT = const(4)


def cell_size(pitch: int) -> int:
    return pitch - 1 if pitch >= _SMALLEST_WITH_GAP else pitch


def make(pitch: int, grid: bool) -> list[bytearray]:
    """Sprites, numbered as in `well`: empty, falling, locked, ghost, blank and hatched."""
    size = cell_size(pitch)
    solid = ["#" * size] * size
    blank = ["." * size] * size
    hatched = [("#." * size)[y & 1 :][:size] for y in range(size)]
    hollow = [solid[0]] + ["#" + "." * (size - 2) + "#"] * (size - 2) + [solid[0]]
    empty = list(blank)
    if grid and pitch >= _SMALLEST_WITH_DOT:  # dotted lines along two sides
        empty = [blank[0] if y & 1 else "#" + blank[0][1:] for y in range(size)]
        empty[0] = hatched[0]
    elif pitch >= _SMALLEST_WITH_DOT:
        middle = (size - 1) // 2
        empty[middle] = "." * middle + "#" + "." * (size - 1 - middle)
    ghost = hollow if size > 2 else hatched
    return [sprite(rows) for rows in (empty, solid, solid, ghost, blank, hatched)]
