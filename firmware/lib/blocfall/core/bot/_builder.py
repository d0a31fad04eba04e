"""How the strong bots see the stack: one column is kept open for quads, with a T-slot over it."""

from .._well import FULL, HIDDEN, WALL
from ._skyline import Skyline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._game import Game
    from .._shapes import Shape

_I = 2  # kinds of piece
_T = 6

# A style is four groups of costs, on the scale of the skyline's own:
# - the skyline's: height, a line, cover, hole, spoil and bury;
# - more for clearing 0 to 4 lines;
# - lying over the highest hole, and plugging the open column, for each of up to four rows;
# - a notch, a notch with a ledge beside it, a T-slot, a spin of one line and of two, and then
#   having an I in the hold, a T, and a T while there is a slot.
# Each pair is the style for building and the style for digging, and then the free rows that it
# needs to build.
# fmt: off
_QUADS = (
    ((6, 0, 70, 40, 30, 2), (0, 50, 40, 20, -200), (5, 25), (0, 0, 0, 0, 0, -20, 0, 0)),
    ((6, -10, 40, 34, 30, 5), (0, 0, -5, -20, -100), (20, 0), (0, 0, 0, 0, 0, -10, 0, 0)),
    7,
)
_SPINS = (
    ((6, 0, 70, 40, 30, 2), (0, 50, 40, 20, -200), (5, 25), (-8, -20, -100, 0, -300, -9, -15, -60)),
    ((6, -10, 40, 34, 30, 5), (0, 0, -5, -20, -100), (20, 0), (0, 0, 0, -30, -200, -10, 0, -20)),
    8,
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

    effort = 6
    chooses = True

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

    def choose(self, threat: int) -> None:
        """Find the open column, the slot and the highest hole, and so the style to play in."""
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

        building, digging, room = self._styles
        digs = (holes and y <= surface[deepest]) or well.top - threat < room
        self._style = digging if digs else building
        self._costs = self._style[0]
        self._open = 0 if digs else deepest
        self._mouth_cost = self._mouth(self._eave, surface)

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
        return Skyline.cost(self, shape, x, y)

    def _lay(self, column: int, y: int, full: int, lines: int) -> int:
        _, clears, (dig, plug), _ = self._style
        cost = Skyline._lay(self, column, y, full, lines) + clears[lines]
        deepest, width = self._deepest, self.shape_width
        if not lines and self._dig_columns >> column & (1 << width) - 1:
            cost += dig
        part = deepest - column
        if -2 <= part <= width + 1:
            if 0 <= part < width:
                cost -= self._mouth_cost
                if not full >> self._tops[part] & 1:
                    cost += plug * (self._depth + 1)
            elif self._can_spin:
                surface, trial = self._surface, self._trial
                side = -1 if part > 0 else 1
                sill = trial[deepest - side]
                eave = self._eave
                if eave and trial[deepest - eave] != surface[deepest - eave]:
                    eave = 0
                elif (
                    (part == width or part == -1)
                    and not lines
                    and surface[deepest] > sill == surface[deepest + side]
                    and y + self._unders[part + side] == sill - 1
                    and not self._holed_rows >> sill + HIDDEN - 1 & 3
                    and self._open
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
        return self._style[3][
            0 < sill - surface[deepest - 2] < 3 or 0 < sill - surface[deepest + 2] < 3
        ]
