"""Turns the pictures of the pieces into bitmasks."""

from ._rules import LETTERS
from ._well import STRIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Four row masks, from the shape's top row down; then, at TOP and BOTTOM, the box rows that it
    # spans; and at CELLS its cells, each as box row * STRIDE + box column.
    Shape = tuple[int, int, int, int, int, int, bytearray]


def load(family: str) -> "list[Shape]":
    """The family's shapes, indexed by kind * 4 + clockwise turns from the spawn state."""
    pictures = __import__("blocfall.core._pieces." + family, None, None, ("PICTURES",)).PICTURES
    states = {}
    for block in pictures.strip().split("\n\n"):
        rows = [line.split() for line in block[1:].split("\n")]
        states[block[0]] = [_shape([row[n] for row in rows]) for n in range(len(rows[0]))]
    # A piece drawn in fewer than four states goes round them again.
    return [states[letter][n % len(states[letter])] for letter in LETTERS for n in range(4)]


def _shape(rows: list[str]) -> "Shape":
    cells = bytearray(
        y * STRIDE + x for y, row in enumerate(rows) if "#" in row for x in _columns(row)
    )
    top = cells[0] // STRIDE
    masks = [0, 0, 0, 0]
    for cell in cells:
        masks[cell // STRIDE - top] |= 1 << cell % STRIDE
    return masks[0], masks[1], masks[2], masks[3], top, cells[-1] // STRIDE, cells


def _columns(row: str) -> list[int]:
    return [x for x, mark in enumerate(row) if mark == "#"]
