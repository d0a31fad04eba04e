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
        shapes = []
        pictures = PICTURES[family] + "\n"
        for letter in LETTERS:
            start = pictures.index(letter)
            states = _states(pictures[start : pictures.index("\n\n", start) + 1])
            shapes += states * (4 // len(states))  # with fewer than four, it goes round them again
        _made.clear()
        _made[family] = shapes
    return shapes


def _states(picture: str) -> "list[Shape]":
    """The shapes of one piece. In its picture, two characters stand before each box."""
    line = picture.index("\n") + 1
    pitch = (picture[2 : line - 1] + " ").index(" ") + 2
    boxes = [bytearray() for _ in range(line // pitch)]
    at = picture.find("#")
    while at > 0:
        column = at % line - 2
        boxes[column // pitch].append(at // line * STRIDE + column % pitch)
        at = picture.find("#", at + 1)
    states = []
    for cells in boxes:
        top, masks = cells[0] // STRIDE, [0, 0, 0, 0]
        for cell in cells:
            masks[cell // STRIDE - top] |= 1 << cell % STRIDE
        states.append((masks[0], masks[1], masks[2], masks[3], top, cells[3] // STRIDE, cells))
    return states
