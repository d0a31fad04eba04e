"""The pieces: each family's pictures, and the bitmasks that are made from them."""

from ._rules import LETTERS
from ._well import STRIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._well import Shape

# Each piece is drawn in its box, and then in each clockwise turn.
_PICTURES = {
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


def _cells_of(pictures: str) -> bytes:
    """Each piece's cells, four for each of its turns. A byte of 255 stands between the pieces."""
    pieces = []
    for letter in LETTERS:
        start = pictures.index(letter)
        picture = pictures[start : (pictures + "\n").index("\n\n", start) + 1]
        line = picture.index("\n") + 1
        pitch = (picture[2 : line - 1] + " ").index(" ") + 2  # Two characters stand before a box.
        boxes = [bytearray() for _ in range(line // pitch)]
        at = picture.find("#")
        while at > 0:
            column = at % line - 2
            boxes[column // pitch].append(at // line * STRIDE + column % pitch)
            at = picture.find("#", at + 1)
        pieces.append(b"".join([bytes(box) for box in boxes]))
    return b"\xff".join(pieces)


# The compiled build has this table written out, and no pictures.
_CELLS = {family: _cells_of(pictures) for family, pictures in _PICTURES.items()}
_made: "dict[str, list[Shape]]" = {}  # Only the latest family is kept.


def load(family: str) -> "list[Shape]":
    """The family's shapes, indexed by kind * 4 + clockwise turns from the spawn state."""
    shapes = _made.get(family)
    if not shapes:
        shapes = []
        for cells in _CELLS[family].split(b"\xff"):
            turns = [shape_of(bytearray(cells[at : at + 4])) for at in range(0, len(cells), 4)]
            shapes += turns * (4 // len(turns))  # with fewer than four, it goes round them again
        _made.clear()
        _made[family] = shapes
    return shapes


def shape_of(cells: bytearray) -> "Shape":
    top, masks = cells[0] // STRIDE, [0, 0, 0, 0]
    for cell in cells:
        masks[cell // STRIDE - top] |= 1 << cell % STRIDE
    return masks[0], masks[1], masks[2], masks[3], top, cells[3] // STRIDE, cells
