"""The bot's picture of the stack: where a shape would land on it, and what that would cost."""

from .._rules import LETTERS
from .._well import BOTTOM, CELLS, FULL, HIDDEN, STRIDE, TOP, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._well import Shape, Well

_I = LETTERS.index("I")
_T = LETTERS.index("T")
NUB_DOWN = 2  # the turn in which a T fills a slot
_WALL_Y = -2 * HIDDEN  # The walls count as columns, so tall that nothing gets over them.
_FATAL = 100_000  # for sticking out of the well
HOPELESS = 2 * _FATAL  # for a place that was not worth weighing

# These are the four styles of play.
_BUILD = 0  # Keep a column open for quads.
_DIG = 1  # Uncover the highest hole.
_LAST = 2  # Take lines as they come, to bring the stack down.
_RUSH = 3  # Slope down from the middle, since a piece lands at once and must slide to the walls.

# Each cost has a value for each style, tuned by playing many games. One below 0 is a gain.
_HALF_ROW = (8, 8, 6, 8)  # of the piece's height over the floor
_LOOSE_SIDE = (16, 26, 26, 31)  # a row of the piece that touches nothing on one side
_OVER_TOP_HOLE = (8, 31, 20, 21)  # a row of the piece that lies over the highest hole
_OVER_OLD_HOLE = (10, 14, 18, 0)  # a column of the piece that lies over any hole
_GAP = (101, 122, 26, 78)  # a column of the piece that leaves a gap under it
_GAP_CELL = (52, 41, 54, 52)  # each cell of that gap
_SPOILED_ROW = (22, 61, 25, 30)  # a gap in a row that had no hole
_LINES = (  # clearing 0 to 4 lines
    (0, 115, 134, 79, -148),
    (0, -4, 2, -19, -207),
    (0, -12, -22, -43, -46),
    (0, 2, -14, -26, -76),
)

# A step between two columns is of 0 to 4 rows or more, on the way from the middle to a wall.
_STEP = (0, 1, 12, 16, 24)
_STEP_DOWN = (_STEP, _STEP, _STEP, (0, 2, 16, 17, 27))
_STEP_UP = (_STEP, _STEP, _STEP, (0, 21, 28, 51, 32))

# A shaft is a column that is lower than both of its neighbours.
_SHAFT_OF_ONE = (12, 12, 8, 14)
_SHAFT_OF_TWO = (21, 21, 21, 22)
_DEEP_SHAFT_ROW = (30, 30, 39, 45)  # each row but the first, of a deeper one
_PLUG_ROW = (24, -5, 0, 0)  # each row of the deepest shaft, for a piece that fills or covers it

# A notch is a shaft between two level columns. A ledge beside it can bear an eave, to make a slot.
_NOTCH = (-32, 0, 0, 0)
_NOTCH_AND_LEDGE = (-52, 0, 0, 0)
_SLOT = (-155, -270, 0, 0)
_SPIN_SINGLE = (-67, -110, 0, 0)
_SPIN_DOUBLE = (-251, -142, 0, 0)

_HELD_I = (-49, -73, 0, 0)
_HELD_T = (-42, -7, 0, 0)
_HELD_T_FOR_SLOT = (-85, -8, 0, 0)

_ROOM_OVER_HOLES = 17  # With fewer free rows than this, any hole is dug for.

# The first 18 powers of two leave different remainders by 19, which tells a lone bit's number.
_BIT_HASH = 19
_BIT_NUMBER = b"\0\0\1\x0d\2\x10\x0e\6\3\x08\x11\x0c\x0f\5\7\x0b\4\x0a\x09"


class Skyline:
    """The y of each column's surface. Column x is at index `x + WALL`, as in a row mask.

    Only the rows and columns that a piece touches are weighed, so a tall stack costs no more
    time than a low one.

    To build is to keep the deepest column open for quads. A T-slot is its mouth, when the columns
    on both sides are level and one of them has an eave. An upright T turns in under the eave:

        ##..#      ##T.#      ##..#
        #...#      #.TT#      #TTT#
        ##.##      ##T##      ##T##
    """

    def __init__(self, well: "Well", shapes: "list[Shape]", caution: int, spins: bool) -> None:
        """It stops building with fewer free rows than `caution`, and makes slots if `spins`."""
        self.spins = False  # The place that was last weighed ends with a T-spin.
        self._well, self._shapes = well, shapes
        self._caution, self._can_spin = caution, spins
        self._surface = [_WALL_Y] * (WALL + well.width + WALL)
        self._trial = list(self._surface)  # the same, but with the piece that is being weighed
        self._rough_before = list(self._surface)  # the roughness of all columns to the left
        self._middle = WALL + well.width // 2
        self._style = _LAST
        self._holed_columns = self._holed_rows = self._dig_columns = 0  # bit masks
        self._deepest = self._plug_cost = self._mouth_cost = self._spin_lines = 0
        self._open = 0  # the deepest column if it is kept open, and so does not count as rough
        self._eave = 0  # the side of the slot that has it, -1 or 1; 0 if there is no slot
        self._slots = False  # The style in use looks for T-slots.
        self._notch = False  # An eave would make a slot.

        # The outline of the shape in hand: its first box column, and for each column from there
        # the box row of its top cell and the box row under its bottom cell.
        self._shape = shapes[0]
        self._left = self._width = self._gap = 0
        self._tops = bytearray(4)
        self._unders = bytearray(4)

    def survey(self) -> None:
        """Read the well afresh. Call `choose_style` next: the two are apart to spread the work."""
        well, surface = self._well, self._surface
        seen = well.empty_row
        self._holed_columns = self._holed_rows = 0
        for y in range(well.top, well.height + 1):
            mask = well.masks[y + HIDDEN]
            if seen & ~mask:
                self._holed_columns |= seen & ~mask
                self._holed_rows |= 1 << y + HIDDEN
            new = mask & ~seen
            seen |= mask
            while new:
                column = _BIT_NUMBER[(new & -new) % _BIT_HASH]
                surface[column] = self._trial[column] = y
                new &= new - 1
        deepest = WALL + (well.width * 2 // 3 if self._can_spin else well.width - 1)
        for column in range(WALL, WALL + well.width):
            if surface[column] > surface[deepest]:
                deepest = column
        self._deepest = deepest

    def choose_style(self, room: int) -> None:
        """Build while the stack is sound and has `room`, and otherwise dig for the highest hole.

        With less than no room it is a rush: a piece lands before it can reach a wall.
        """
        surface, deepest = self._surface, self._deepest
        left, right = surface[deepest - 1], surface[deepest + 1]
        sill = max(left, right)  # This is the y of the shaft's mouth.
        self._slots = self._can_spin and room >= self._caution and sill < surface[deepest]
        self._eave = self._spin_lines = 0
        if self._slots:
            self._find_slot(sill + HIDDEN, 1 if left > right else -1)
        is_hole_in_the_way = self._find_top_hole(sill) < surface[deepest]

        if room < 0:
            style = _RUSH
        elif room < self._caution:
            style = _LAST
        elif self._dig_columns and (is_hole_in_the_way or room < _ROOM_OVER_HOLES):
            style = _DIG
        else:
            style = _BUILD
        self._style = style
        self._open = deepest if style == _BUILD else 0
        self._plug_cost = _PLUG_ROW[style] * (min(surface[deepest] - sill, 4) + 1)
        self._mouth_cost = self._mouth(self._eave, surface) if self._slots else 0
        is_level = self._slots and style == _BUILD and left == right
        self._notch = is_level and not self._holed_rows >> sill + HIDDEN - 1 & 3
        if self._open:
            self._trial[deepest] = min(left, right)
        before = self._rough_before
        for column in range(WALL, WALL + self._well.width):
            before[column + 1] = before[column] + self._roughness(column, column + 1)

    def _find_slot(self, row: int, side: int) -> None:
        """Look for an eave on this side of the shaft, whose mouth is in this row of the masks."""
        masks, deepest = self._well.masks, self._deepest
        if masks[row] & masks[row - 2] & ~masks[row - 1] & 1 << deepest + side:
            self._eave = side
            nub_clears = masks[row] | 1 << deepest == FULL
            arms_clear = masks[row - 1] | 7 << deepest - 1 == FULL
            self._spin_lines = nub_clears + arms_clear

    def _find_top_hole(self, sill: int) -> int:
        """Note the columns of the highest holes, and return their y. A slot is not a hole."""
        masks, y = self._well.masks, self._well.top - 1
        covered = holes = 0
        while not holes and self._holed_rows >> y + 1 + HIDDEN:
            y += 1
            covered |= masks[y + HIDDEN]
            holes = covered & ~masks[y + HIDDEN]
            if self._eave and y == sill - 1:
                holes &= ~(1 << self._deepest + self._eave)
        self._dig_columns = holes
        return y

    def holding(self, kind: int) -> int:
        """The cost of having this kind of piece in the hold."""
        if kind == _T and self._can_spin:
            return (_HELD_T_FOR_SLOT if self._eave else _HELD_T)[self._style]
        return _HELD_I[self._style] if kind == _I else 0

    def take(self, shape: "Shape") -> None:
        """Make this the shape that `landing` and `cost` are about."""
        columns = shape[0] | shape[1] | shape[2] | shape[3]
        left = _BIT_NUMBER[(columns & -columns) % _BIT_HASH]
        seen = 0
        for cell in shape[CELLS]:  # top row first
            column, row = cell % STRIDE - left, cell // STRIDE
            if not seen >> column & 1:
                seen |= 1 << column
                self._tops[column] = row
            self._unders[column] = row + 1
        self._shape, self._left = shape, left + WALL
        self._width = _BIT_NUMBER[(seen + 1) % _BIT_HASH]

    def landing(self, x: int) -> int:
        """The y at which the shape's box would rest; far above the well if x is in a wall."""
        surface, unders = self._surface, self._unders
        first = x + self._left
        landing = total = surface[first] - unders[0]
        for part in range(1, self._width):
            y = surface[first + part] - unders[part]
            total += y
            if y < landing:
                landing = y
        self._gap = total - landing * self._width
        return landing

    def cost(self, x: int, y: int, to_beat: int) -> int:
        """How much worse the stack would be with the shape at the place that `landing` found.

        It may give up and return HOPELESS, for a place that is unlikely to cost under `to_beat`.
        """
        shape, style = self._shape, self._style
        half_row, loose_side = _HALF_ROW[style], _LOOSE_SIDE[style]
        top = y + shape[TOP]
        cost = -half_row * (top + y + shape[BOTTOM])
        self.spins = (
            self._spin_lines > 0
            and x + WALL + 1 == self._deepest
            and shape is self._shapes[_T * 4 + NUB_DOWN + self._eave]
        )
        if self.spins:
            return cost - half_row + (_SPIN_DOUBLE if self._spin_lines > 1 else _SPIN_SINGLE)[style]

        # A gap that brings no line and no slot is a last resort, so it is seldom worth weighing.
        hopeless = self._gap > self._notch and cost + _GAP[style] > to_beat
        masks, row = self._well.masks, top + HIDDEN
        lines = full = 0  # `full` has a bit for each box row that would clear.
        for part in range(shape[BOTTOM] - shape[TOP] + 1):
            cells: int = shape[part] << x + WALL  # type: ignore[operator]
            mask = masks[row + part]
            if mask | cells == FULL:
                lines += 1
                full |= 1 << shape[TOP] + part
            elif cells & self._dig_columns:
                cost += _OVER_TOP_HOLE[style]
            cost += loose_side * ((not mask & cells << 1) - (mask & cells >> 1 != 0))
        if hopeless and not lines:
            return HOPELESS
        if top + lines < 0:
            cost += _FATAL
        first = x + self._left
        cost += _LINES[style][lines] + self._lay(first, y, full, lines)
        return cost + self._lift(first, first + self._width)

    def _lay(self, first: int, y: int, full: int, lines: int) -> int:
        """Lay the shape on the trial surface, and return the cost of what it covers."""
        surface, trial = self._surface, self._trial
        tops, unders = self._tops, self._unders
        style, deepest, width = self._style, self._deepest, self._width
        cost, eave, beside = 0, self._eave, not first <= deepest < first + width
        for part in range(width):
            column, under = first + part, y + unders[part]
            gap = surface[column] - under
            if full and not ((1 << unders[part]) - (1 << tops[part])) & ~full:
                # This part goes with the full rows, so it covers nothing.
                trial[column] = surface[column] - (lines if gap else unders[part] - tops[part])
                continue
            trial[column] = y + tops[part]
            if self._holed_columns >> column & 1:
                cost += _OVER_OLD_HOLE[style]
            if column == deepest and not full >> tops[part] & 1:
                cost += self._plug_cost
            if gap == 1 and self._notch and beside and abs(column - deepest) == 1:
                eave = column - deepest  # The gap is no hole, but the slot.
            elif gap:
                cost += _GAP[style] + _GAP_CELL[style] * gap
                if not self._holed_rows >> under + HIDDEN & 1:
                    cost += _SPOILED_ROW[style]
        if self._slots and first - 2 <= deepest <= first + width + 1:
            cost -= self._mouth_cost
            if beside:
                if trial[deepest - eave] != surface[deepest - eave]:
                    eave = 0
                cost += self._mouth(eave, trial)
        return cost

    def _lift(self, first: int, end: int) -> int:
        """Take the shape off the trial surface, and return the roughness that it had added."""
        trial, kept = self._trial, self._open
        start, stop = first - 1, end + 1
        near = start <= kept < stop
        if near:  # The open column counts as level with its higher neighbour, which may be new.
            trial[kept] = min(trial[kept - 1], trial[kept + 1])
            start -= kept == start
            stop += kept == end
        start, stop = max(start, WALL), min(stop, WALL + self._well.width)
        cost = self._roughness(start, stop) - self._rough_before[stop] + self._rough_before[start]
        for column in range(first, end):
            trial[column] = self._surface[column]
        if near:
            trial[kept] = min(trial[kept - 1], trial[kept + 1])
        return cost

    def _roughness(self, column: int, stop: int) -> int:
        """The cost of these columns of the trial surface: each one's shaft and step on its left."""
        trial, style = self._trial, self._style
        cost = 0
        below_left = trial[column] - trial[column - 1]
        while column < stop:
            below_right = trial[column] - trial[column + 1]
            if below_left > 0:
                steps = _STEP_UP if column < self._middle else _STEP_DOWN
                cost += steps[style][below_left if below_left < 4 else 4]
                if below_right > 0:
                    depth = min(below_left, below_right)
                    if depth > 2:
                        cost += _DEEP_SHAFT_ROW[style] * (depth - 1)
                    else:
                        cost += (_SHAFT_OF_ONE if depth == 1 else _SHAFT_OF_TWO)[style]
            elif below_left:
                steps = _STEP_DOWN if column < self._middle else _STEP_UP
                cost += steps[style][-below_left if below_left > -4 else 4]
            below_left = -below_right
            column += 1
        return cost

    def _mouth(self, eave: int, surface: list[int]) -> int:
        """The cost of the deepest column's mouth, which falls as that comes nearer to a slot."""
        if eave:
            return _SLOT[self._style]
        deepest = self._deepest
        sill = surface[deepest - 1]
        if sill != surface[deepest + 1]:
            return 0
        has_ledge = 0 < sill - surface[deepest - 2] < 3 or 0 < sill - surface[deepest + 2] < 3
        return (_NOTCH_AND_LEDGE if has_ledge else _NOTCH)[self._style]
