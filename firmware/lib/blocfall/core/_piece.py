"""The falling piece: where it is, and the moves that the well allows it."""

from ._kicks import KICKS
from ._rules import LETTERS
from ._well import BOTTOM, CELLS, STRIDE, TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._rules import Rules
    from ._shapes import Shape
    from ._well import Well

_LETTER_CODES = LETTERS.encode()


class Piece:
    """One object serves for every piece of a game. (x, y) is the top left of its box."""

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

    def shift(self, way: int) -> bool:
        if not self.well.fits(self.shape, self.x + way, self.y):
            return False
        self.x += way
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
        letter = _LETTER_CODES[self.kind]
        for cell in self.shape[CELLS]:
            self.well.put(self.x + cell % STRIDE, self.y + cell // STRIDE, letter)
        self.live = False

    def cells(self, y: int) -> list[tuple[int, int]]:
        """Its cells, were its box at this y."""
        return [(self.x + cell % STRIDE, y + cell // STRIDE) for cell in self.shape[CELLS]]

    def describe(self, dealt: int) -> tuple[str, list[tuple[int, int]]]:
        """The letter of any dealt piece, and its cells within its box."""
        cells = self.shapes[dealt][CELLS]
        return LETTERS[dealt >> 2], [(cell % STRIDE, cell // STRIDE) for cell in cells]
