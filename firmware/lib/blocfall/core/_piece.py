"""The falling piece: its shapes, where it is, and the moves that the well allows it."""

from ._rules import LETTERS
from ._shapes import FAMILIES
from ._well import BOTTOM, CELLS, HIDDEN, STRIDE, TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._rules import Rules
    from ._well import Shape, Well

_LETTER_CODES = LETTERS.encode()

# SRS: for a clockwise turn out of each state, four offsets, each of x right and y up.
# The reverse turn negates them.
# fmt: off
_OFFSETS = (
    -1, 0,  -1, 1,   0, -2,  -1, -2,
    1, 0,   1, -1,   0, 2,   1, 2,
    1, 0,   1, 1,    0, -2,  1, -2,
    -1, 0,  -1, -1,  0, 2,   -1, 2,
)
_I_OFFSETS = (
    -2, 0,  1, 0,    -2, -1,  1, 2,
    -1, 0,  2, 0,    -1, 2,   2, -1,
    2, 0,   -1, 0,   2, 1,    -1, -2,
    1, 0,   -2, 0,   1, -2,   -2, 1,
)
# fmt: on
_I = LETTERS.index("I")
_made: "dict[str, list[Shape]]" = {}  # Only the latest family is kept.


def shapes_of(family: str) -> "list[Shape]":
    """The family's shapes, indexed by kind * 4 + clockwise turns from the spawn state."""
    shapes = _made.get(family)
    if not shapes:
        shapes = []
        for cells in FAMILIES[family].split(b"\xff"):
            turns = [shape_of(bytearray(cells[at : at + 4])) for at in range(0, len(cells), 4)]
            shapes += turns * (4 // len(turns))  # With fewer than four, it goes round them again.
        _made.clear()
        _made[family] = shapes
    return shapes


def shape_of(cells: bytearray) -> "Shape":
    top, masks = cells[0] // STRIDE, [0, 0, 0, 0]
    for cell in cells:
        masks[cell // STRIDE - top] |= 1 << cell % STRIDE
    return masks[0], masks[1], masks[2], masks[3], top, cells[3] // STRIDE, cells


class Piece:
    """One object serves for every piece of a game. (x, y) is the top left of its box."""

    highest_kept = -HIDDEN  # A cell that locks above this row is lost.

    def __init__(self, rules: "Rules", well: "Well", shapes: "list[Shape]") -> None:
        self.well = well
        self.shapes = shapes
        self.shape = self.shapes[0]
        self.live = False
        self.kind = self.turn = self.x = self.y = 0
        self.landing = 0  # the y at which it would come to rest
        self.entry_x = (rules.width - 4) // 2
        self.entry_y = 0  # its y once it had entered
        self.kick = -1  # the offset that its last move took if that was a turn, 0 being none
        self._rules = rules
        self._kick = KICKS[rules.kicks]

    def enter(self, dealt: int) -> bool:
        """Start the piece `kind * 4 + turn` at the top. False if locked cells are in its way."""
        rules = self._rules
        self.kind, self.turn = dealt >> 2, dealt & 3
        self.shape = shape = self.shapes[dealt]
        self.x = x = self.entry_x
        y = rules.entry_y
        self.landing = self.well.landing(shape, x, y)
        if rules.entry_fall == "peek":
            goal = -shape[BOTTOM]
        elif rules.entry_fall == "whole":
            goal = -shape[TOP]
        else:
            goal = y + (rules.entry_fall == "one")
        self.y = self.entry_y = max(y, min(goal, self.landing))
        self.kick = -1
        self.live = True
        return self.well.fits(shape, x, y)

    def shift(self, way: int, steps: int) -> bool:
        """Move right (1) or left (-1) by up to `steps` columns. False if it could not move."""
        x = self.x
        while steps and self.well.fits(self.shape, x + way, self.y):
            x += way
            steps -= 1
        if x == self.x:
            return False
        self.x = x
        self.kick = -1
        self.landing = self.well.landing(self.shape, self.x, self.y)
        return True

    def rotate(self, way: int) -> bool:
        """Turn a quarter: 1 is clockwise, -1 the other way."""
        turn = (self.turn + way) & 3
        shape = self.shapes[self.kind * 4 + turn]
        kick = 0
        if not self.well.fits(shape, self.x, self.y):
            kick = self._kick(self, shape, way)
            if not kick:
                return False
        self.turn, self.shape, self.kick = turn, shape, kick
        self.landing = self.well.landing(shape, self.x, self.y)
        return True

    def sink(self, rows: int) -> int:
        """Move down by up to `rows`, and return how far it went."""
        if rows > self.landing - self.y:
            rows = self.landing - self.y
        if rows:
            self.y += rows
            self.kick = -1
        return rows

    def lock(self) -> None:
        self.lay(self.well, self.kind * 4 + self.turn, self.x, self.y)
        self.live = False

    def lay(self, well: "Well", dealt: int, x: int, y: int) -> None:
        """Lock any dealt piece into any well, with its box at (x, y)."""
        for cell in self.shapes[dealt][CELLS]:
            if y + cell // STRIDE >= self.highest_kept:
                well.put(x + cell % STRIDE, y + cell // STRIDE, _LETTER_CODES[dealt >> 2])

    def tops_out(self, stalls: int) -> bool:
        """Whether the game is lost, once this piece has locked and its rows are gone.

        `stalls` counts the pieces, this one too, that locked just where they entered.
        """
        rule = self._rules.top_out
        if rule == "hidden_cell":
            return self.well.top < 0
        if rule == "hidden_piece":
            return self.y + self.shape[BOTTOM] < 0
        return self.y <= self.entry_y if rule == "no_fall" else stalls >= 2

    def cells(self, y: int) -> list[tuple[int, int]]:
        """Its cells, were its box at this y."""
        return [(self.x + cell % STRIDE, y + cell // STRIDE) for cell in self.shape[CELLS]]

    def describe(self, dealt: int) -> tuple[str, list[tuple[int, int]]]:
        """The letter of any dealt piece, and its cells within its box."""
        cells = self.shapes[dealt][CELLS]
        return LETTERS[dealt >> 2], [(cell % STRIDE, cell // STRIDE) for cell in cells]


# Kicks: where else a turning piece may go when it does not fit in place. Each strategy moves the
# piece's box and returns which offset it took, from 1, or returns 0.


def _none(piece: Piece, shape: "Shape", way: int) -> int:
    return 0


def _table(piece: Piece, shape: "Shape", way: int) -> int:
    earlier_state = piece.turn if way > 0 else (piece.turn - 1) & 3
    offsets = _I_OFFSETS if piece.kind == _I else _OFFSETS
    for index in range(4):
        at = 8 * earlier_state + 2 * index
        x, y = piece.x + way * offsets[at], piece.y - way * offsets[at + 1]
        if piece.well.fits(shape, x, y):
            piece.x, piece.y = x, y
            return index + 1
    return 0


def _walls(piece: Piece, shape: "Shape", way: int) -> int:
    x = piece.x
    for cell in shape[CELLS]:
        column = cell % STRIDE
        x = min(max(x, -column), piece.well.width - 1 - column)
    if not piece.well.fits(shape, x, piece.y):
        return 0
    piece.x = x
    return 1


KICKS = {"none": _none, "table": _table, "walls": _walls}
