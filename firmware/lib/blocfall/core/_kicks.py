"""Where else a turning piece may go when it does not fit in place.

Each strategy moves the piece's box and returns which offset it took, from 1, or returns 0.
"""

from ._rules import LETTERS
from ._well import CELLS, STRIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._piece import Piece
    from ._shapes import Shape

# Four (x right, y up) offsets for a clockwise turn out of each state. The reverse negates them.
_OFFSETS = (
    ((-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((1, 0), (1, -1), (0, 2), (1, 2)),
    ((1, 0), (1, 1), (0, -2), (1, -2)),
    ((-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
_I_OFFSETS = (
    ((-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((1, 0), (-2, 0), (1, -2), (-2, 1)),
)
_I = LETTERS.index("I")


def _none(piece: "Piece", shape: "Shape", way: int) -> int:
    return 0


def _table(piece: "Piece", shape: "Shape", way: int) -> int:
    earlier_state = piece.turn if way > 0 else (piece.turn - 1) & 3
    offsets = (_I_OFFSETS if piece.kind == _I else _OFFSETS)[earlier_state]
    for index in range(4):
        right, up = offsets[index]
        x, y = piece.x + way * right, piece.y - way * up
        if piece.well.fits(shape, x, y):
            piece.x, piece.y = x, y
            return index + 1
    return 0


def _walls(piece: "Piece", shape: "Shape", way: int) -> int:
    x = piece.x
    for cell in shape[CELLS]:
        column = cell % STRIDE
        x = min(max(x, -column), piece.well.width - 1 - column)
    if not piece.well.fits(shape, x, piece.y):
        return 0
    piece.x = x
    return 1


KICKS = {"none": _none, "table": _table, "walls": _walls}
