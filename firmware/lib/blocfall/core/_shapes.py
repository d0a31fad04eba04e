"""The pieces: each family's pictures, and the cells that are read from them."""

from ._rules import LETTERS
from ._well import STRIDE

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
FAMILIES = {family: _cells_of(pictures) for family, pictures in _PICTURES.items()}
