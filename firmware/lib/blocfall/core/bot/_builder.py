"""How the strong bots see the stack: one column is kept open for quads, with a T-slot over it."""

from .._well import FULL, HIDDEN, TOP, WALL
from ._skyline import FATAL, HOPELESS, Skyline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._game import Game
    from .._well import Shape

_I = 2  # kinds of piece
_T = 6

# Each table has a style for building, one for digging, and the free rows that building needs
# over a stack without holes and with them. A style is four groups of costs, tuned for the most
# attack in 200 pieces under a stream of garbage:
# - the skyline's own: height, a line, cover, hole, spoil and bury;
# - more for clearing 0 to 4 lines;
# - for each row of the piece, a side that touches nothing, and lying over the highest hole; and
#   plugging the open column, for each row of its depth;
# - a notch, a notch with a ledge beside it, a T-slot, a spin of one line and of two; and having an
#   I in the hold, a T, and a T while there is a slot.
# fmt: off
_QUADS = (
    ((8, 0, 101, 53, 52, 6), (0, 88, 121, 76, -119), (15, 6, 17), (0,) * 8),
    ((9, 0, 94, 38, 65, 4), (0, 8, -37, -47, -218), (31, 31, 14), (0,) * 8),
    (8, 15),
)
_SPINS = (
    ((8, 0, 101, 52, 22, 10), (0, 115, 134, 79, -148), (16, 8, 24),
     (-32, -52, -155, -67, -251, -49, -42, -85)),
    ((8, 0, 122, 41, 61, 14), (0, -4, 2, -19, -207), (26, 31, -5),
     (0, 0, -270, -110, -142, -73, -7, -8)),
    (9, 18),
)
# fmt: on


class Builder(Skyline):
    """It builds while the stack is low and sound, and otherwise digs for the highest hole.

    The open column is the deepest one. A T-slot is its mouth, when the columns on both sides are
    level and one of them has an eave. A T that comes down upright turns in under the eave:

        ##..#      ##T.#      ##..#
        #...#      #.TT#      #TTT#
        ##.##      ##T##      ##T##
    """

    effort = 12
    two_sided = 0b0110100  # I, Z and S

    def __init__(self, game: "Game", spins: bool) -> None:
        super().__init__(game._well)
        rules = game.rules
        self._shapes = game._piece.shapes
        self._can_spin = spins and rules.bonuses and rules.lock_delay > 9 and not rules.one_way
        self._styles = _SPINS if self._can_spin else _QUADS
        self._style = self._styles[0]
        self._deepest = self._depth = self._dig_columns = 0
        self._eave = 0  # the side of the slot that has it, -1 or 1; 0 if there is no slot
        self._mouth_cost = self._spin_lines = 0
        self._notch = False  # an eave would make a slot
        self._least = 0  # the lowest cost since the survey

    def survey(self, threat: int) -> None:
        """Find the open column, the slot and the highest hole, and so the style."""
        Skyline.survey(self, threat)
        self._least = FATAL
        well, surface, masks = self._well, self._surface, self._well.masks
        deepest = WALL + (well.width * 2 // 3 if self._can_spin else well.width - 1)
        for column in range(WALL, WALL + well.width):
            if surface[column] > surface[deepest]:
                deepest = column
        self._deepest = deepest
        left, right = surface[deepest - 1], surface[deepest + 1]
        sill = left if left > right else right
        self._depth = min(surface[deepest] - sill, 4)

        row, side = sill + HIDDEN, 1 if left > right else -1
        eave = 1 << deepest + side
        self._eave = 0
        if self._can_spin and self._depth and masks[row] & masks[row - 2] & ~masks[row - 1] & eave:
            self._eave = side
            self._spin_lines = (masks[row] | 1 << deepest == FULL) + (
                masks[row - 1] | 7 << deepest - 1 == FULL
            )

        y, seen, holes = well.top, 0, 0
        while y < well.height and not holes:
            seen |= masks[y + HIDDEN]
            holes = seen & ~masks[y + HIDDEN]
            y += 1
            if y == sill and self._eave:
                holes &= ~eave
        self._dig_columns = holes

        building, digging, rooms = self._styles
        digs = (holes and y <= surface[deepest]) or well.top - threat < rooms[holes != 0]
        self._style = digging if digs else building
        self._costs = self._style[0]
        self._open = 0 if digs else deepest
        self._mouth_cost = self._mouth(self._eave, surface)
        level = self._can_spin and not digs and left == right < surface[deepest]
        self._notch = level and not self._holed_rows >> row - 1 & 3

    def keeping(self, kind: int) -> int:
        _, _, _, _, _, an_i, a_t, a_t_for_the_slot = self._style[3]
        if kind == _T:
            return a_t_for_the_slot if self._eave else a_t
        return an_i if kind == _I else 0

    def cost(self, shape: "Shape", x: int, y: int) -> int:
        self.spins = False
        if (
            self._eave
            and self._spin_lines
            and x + WALL + 1 == self._deepest
            and shape is self._shapes[_T * 4 + 2 + self._eave]
        ):
            self.spins, self.covers = True, False
            return self._style[3][2 + self._spin_lines] - self._costs[0] * (2 * y + 3)
        # A gap that brings no line and no slot is a last resort, so it is seldom worth weighing.
        first, width, surface = x + self._left, self.shape_width, self._surface
        gap = 0
        if self._costs[2] - self._costs[0] * (2 * y + 4) > self._least:
            for part in range(width):
                gap += surface[first + part] - y - self._unders[part]
        part = self._deepest - first
        if self._notch and gap == 1 and (part == -1 or part == width):
            gap = 0
        if gap and not 0 <= part < width:
            return HOPELESS

        masks, row, shift = self._well.masks, y + shape[TOP] + HIDDEN, x + WALL
        loose = dug = 0
        for part in range(4):
            cells: int = shape[part] << shift  # type: ignore[operator]
            if not cells:
                break
            mask = masks[row + part]
            loose += (not mask & cells << 1) - (mask & cells >> 1 != 0)
            if mask | cells == FULL:
                gap = 0
            elif cells & self._dig_columns:
                dug += 1
        if gap:
            return HOPELESS
        side, dig, _ = self._style[2]
        cost = Skyline.cost(self, shape, x, y) + side * loose + dig * dug
        if cost < self._least:
            self._least = cost
        return cost

    def _lay(self, column: int, y: int, full: int, lines: int) -> int:
        _, clears, (_, _, plug), _ = self._style
        cost = Skyline._lay(self, column, y, full, lines) + clears[lines]
        deepest, width = self._deepest, self.shape_width
        part = deepest - column
        if -2 <= part <= width + 1:
            if 0 <= part < width:
                cost -= self._mouth_cost
                if not full >> self._tops[part] & 1:
                    cost += plug * (self._depth + 1)
            elif self._can_spin:
                surface, trial = self._surface, self._trial
                side = -1 if part > 0 else 1
                eave = self._eave
                if eave and trial[deepest - eave] != surface[deepest - eave]:
                    eave = 0
                elif (
                    self._notch
                    and (part == width or part == -1)
                    and y + self._unders[part + side] == surface[deepest + side] - 1
                ):
                    eave = side  # the gap under the piece is no hole, but the slot
                    _, _, cover, hole, spoil, _ = self._costs
                    cost -= cover + hole + spoil
                cost += self._mouth(eave, trial) - self._mouth_cost
        return cost

    def _mouth(self, eave: int, surface: list[int]) -> int:
        """The cost, which is a gain, of how near the open column's mouth is to being a slot."""
        if eave:
            return self._style[3][2]
        deepest = self._deepest
        sill = surface[deepest - 1]
        if sill != surface[deepest + 1] or sill >= self._surface[deepest]:
            return 0
        ledge = 0 < sill - surface[deepest - 2] < 3 or 0 < sill - surface[deepest + 2] < 3
        return self._style[3][ledge]
