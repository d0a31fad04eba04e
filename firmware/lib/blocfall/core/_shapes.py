"""The pieces: each family's pictures, and the bitmasks that are made from them."""

from ._rules import LETTERS
from ._well import STRIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Four row masks, from the shape's top row down; then, at TOP and BOTTOM, the box rows that it
    # spans; and at CELLS its cells, each as box row * STRIDE + box column.
    Shape = tuple[int, int, int, int, int, int, bytearray]

# Each piece is drawn in its box, and then in each clockwise turn.
PICTURES = {
    # Upright I, S and Z stand to the right of centre.
    "right_handed": """
L ....  ....  ....  ....
  ....  ##..  ..#.  .#..
  ###.  .#..  ###.  .#..
  #...  .#..  ....  .##.

J ....  ....  ....  ....
  ....  .#..  #...  .##.
  ###.  .#..  ###.  .#..
  ..#.  ##..  ....  .#..

T ....  ....  ....  ....
  ....  .#..  .#..  .#..
  ###.  ##..  ###.  .##.
  .#..  .#..  ....  .#..

I ....  ..#.
  ....  ..#.
  ####  ..#.
  ....  ..#.

S ....  ....
  ....  .#..
  .##.  .##.
  ##..  ..#.

Z ....  ....
  ....  ..#.
  ##..  .##.
  .##.  .#..

O ....
  .##.
  .##.
  ....
""",
    # Upright I, S and Z stand to the left of centre, and O is as low as the rest.
    "left_handed": """
L ....  ....  ....  ....
  ....  ##..  ..#.  .#..
  ###.  .#..  ###.  .#..
  #...  .#..  ....  .##.

J ....  ....  ....  ....
  ....  .#..  #...  .##.
  ###.  .#..  ###.  .#..
  ..#.  ##..  ....  .#..

T ....  ....  ....  ....
  ....  .#..  .#..  .#..
  ###.  ##..  ###.  .##.
  .#..  .#..  ....  .#..

I ....  .#..
  ....  .#..
  ####  .#..
  ....  .#..

S ....  ....
  ....  #...
  .##.  ##..
  ##..  .#..

Z ....  ....
  ....  .#..
  ##..  ##..
  .##.  #...

O ....
  ....
  .##.
  .##.
""",
    # Pieces turn about the centre of their box.
    "boxed": """
L ..#  .#.  ...  ##.
  ###  .#.  ###  .#.
  ...  .##  #..  .#.

J #..  .##  ...  .#.
  ###  .#.  ###  .#.
  ...  .#.  ..#  ##.

T .#.  .#.  ...  .#.
  ###  .##  ###  ##.
  ...  .#.  .#.  .#.

I ....  ..#.  ....  .#..
  ####  ..#.  ....  .#..
  ....  ..#.  ####  .#..
  ....  ..#.  ....  .#..

S .##  .#.  ...  #..
  ##.  .##  .##  ##.
  ...  ..#  ##.  .#.

Z ##.  ..#  ...  .#.
  .##  .##  ##.  ##.
  ...  .#.  .##  #..

O .##
  .##
""",
    # Pieces turn about one of their own cells, the one in the middle of the box.
    "pivoted": """
L .....  .....  .....  .....
  .....  .##..  ...#.  ..#..
  .###.  ..#..  .###.  ..#..
  .#...  ..#..  .....  ..##.
  .....  .....  .....  .....

J .....  .....  .....  .....
  .....  ..#..  .#...  ..##.
  .###.  ..#..  .###.  ..#..
  ...#.  .##..  .....  ..#..
  .....  .....  .....  .....

T .....  .....  .....  .....
  .....  ..#..  ..#..  ..#..
  .###.  .##..  .###.  ..##.
  ..#..  ..#..  .....  ..#..
  .....  .....  .....  .....

I .....  ..#..  .....  .....
  .....  ..#..  .....  ..#..
  ####.  ..#..  .####  ..#..
  .....  ..#..  .....  ..#..
  .....  .....  .....  ..#..

S .....  .....  .....  .....
  .....  .#...  ..##.  ..#..
  ..##.  .##..  .##..  ..##.
  .##..  ..#..  .....  ...#.
  .....  .....  .....  .....

Z .....  .....  .....  .....
  .....  ..#..  .##..  ...#.
  .##..  .##..  ..##.  ..##.
  ..##.  .#...  .....  ..#..
  .....  .....  .....  .....

O .....
  .....
  .##..
  .##..
  .....
""",
}

_made: "dict[str, list[Shape]]" = {}  # a family is slow to make, so the latest is kept


def load(family: str) -> "list[Shape]":
    """The family's shapes, indexed by kind * 4 + clockwise turns from the spawn state."""
    shapes = _made.get(family)
    if not shapes:
        states = {}
        for block in PICTURES[family].strip().split("\n\n"):
            rows = [line.split() for line in block[1:].split("\n")]
            states[block[0]] = [_shape([row[n] for row in rows]) for n in range(len(rows[0]))]
        # A piece drawn in fewer than four states goes round them again.
        shapes = [states[key][n % len(states[key])] for key in LETTERS for n in range(4)]
        _made.clear()
        _made[family] = shapes
    return shapes


def _shape(rows: list[str]) -> "Shape":
    cells = bytearray()
    masks = [0, 0, 0, 0]
    marks = "".join(rows)
    at = marks.find("#")
    top = at // len(rows[0])
    while at >= 0:
        y, x = divmod(at, len(rows[0]))
        cells.append(y * STRIDE + x)
        masks[y - top] |= 1 << x
        at = marks.find("#", at + 1)
    return masks[0], masks[1], masks[2], masks[3], top, y, cells
