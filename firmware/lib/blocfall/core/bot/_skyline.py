"""The bot's picture of the stack: where a shape would land on it, and what that would cost."""

from .._well import BOTTOM, CELLS, FULL, HIDDEN, STRIDE, TOP, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._well import Shape, Well

_WALL_Y = -2 * HIDDEN  # the walls count as columns, so tall that nothing gets over them
_DEEPEST = 40  # rows from there to the lowest floor, and a few more

# The costs were tuned by playing many games in a well only 8 rows high.
_COSTS = (
    6,  # height: for each half row up
    -10,  # for each line
    29,  # cover: for each column in which the piece leaves a gap under itself
    34,  # hole: for each cell of such a gap
    20,  # spoil: more, if the gap begins in a row that had no hole
    10,  # bury: for each column in which it lies over an older hole
)
_STEP = bytes((0, 1, 12, 16, 24)[min(rows, 4)] for rows in range(_DEEPEST))  # between neighbours
_SHAFT = (0, 12, 21) + tuple(58 + 31 * rows for rows in range(_DEEPEST))  # below both neighbours
FATAL = 100_000  # for sticking out of the well
HOPELESS = 2 * FATAL  # for a place that was not worth weighing

# The first 18 powers of two leave different remainders by 19, which tells a lone bit's number.
_BIT_HASH = 19
_BIT_NUMBER = {(1 << bit) % _BIT_HASH: bit for bit in range(_BIT_HASH - 1)}


class Skyline:
    """The y of each column's surface. Column x is at index `x + WALL`, as in a row mask.

    Only the rows and columns that a piece touches are weighed, so a tall stack costs no more
    time than a low one.
    """

    effort = 3  # of weighing a place, and one more for each column of the shape
    two_sided = 0  # a bit for each kind of piece that is weighed only unturned and turned once

    def __init__(self, well: "Well") -> None:
        self.covers = False  # whether the place last weighed would leave a hole
        self.spins = False  # and whether it ends with a T-spin
        self._costs = _COSTS
        self._open = 0  # a column that is kept empty, and so does not count as rough; 0 for none
        self._well = well
        self._surface = [_WALL_Y] * (WALL + well.width + WALL)
        self._trial = list(self._surface)  # the same, but with the piece that is being weighed
        self._rough_before = [0] * len(self._surface)  # roughness of all columns to the left
        self._holed_columns = self._holed_rows = 0  # bit masks

        # The outline of the shape in hand: its first box column, and for each column from there
        # the box row of its top cell and the box row under its bottom cell.
        self._left = self.shape_width = 0
        self._tops = bytearray(4)
        self._unders = bytearray(4)

    def survey(self, threat: int) -> None:
        """Read the well afresh. Call `measure` next: the two are apart to spread the work.

        `threat` is the rows of room to allow for, which only a bot that builds high needs to do.
        """
        well, surface, masks = self._well, self._surface, self._well.masks
        seen = well.empty_row
        holed_columns = holed_rows = 0
        for y in range(well.top, well.height + 1):
            mask = masks[y + HIDDEN]
            holes = seen & ~mask
            if holes:
                holed_columns |= holes
                holed_rows |= 1 << y + HIDDEN
            if mask & ~seen:
                self._set_surface(mask & ~seen, y)
                seen |= mask
        self._holed_columns, self._holed_rows = holed_columns, holed_rows
        for column in range(WALL, WALL + well.width):
            self._trial[column] = surface[column]

    def _set_surface(self, columns: int, y: int) -> None:
        surface = self._surface
        while columns:
            lowest = columns & -columns
            surface[_BIT_NUMBER[lowest % _BIT_HASH]] = y
            columns ^= lowest

    def measure(self) -> None:
        before, trial, kept = self._rough_before, self._trial, self._open
        if kept:
            trial[kept] = min(trial[kept - 1], trial[kept + 1])
        for column in range(WALL, WALL + self._well.width):
            before[column + 1] = before[column] + self._roughness(column, column + 1)

    def take(self, shape: "Shape") -> None:
        """Make this the shape that `landing` and `cost` are about."""
        tops, unders = self._tops, self._unders
        columns = shape[0] | shape[1] | shape[2] | shape[3]
        left = _BIT_NUMBER[(columns & -columns) % _BIT_HASH]
        seen = 0
        for cell in shape[CELLS]:  # top row first
            column, row = cell % STRIDE - left, cell // STRIDE
            if not seen >> column & 1:
                seen |= 1 << column
                tops[column] = row
            unders[column] = row + 1
        self._left, self.shape_width = left + WALL, _BIT_NUMBER[(seen + 1) % _BIT_HASH]

    def landing(self, x: int) -> int:
        """The y at which the shape's box would rest; far above the well if x is in a wall."""
        surface, unders = self._surface, self._unders
        first = x + self._left
        landing = _DEEPEST
        for part in range(self.shape_width):
            y = surface[first + part] - unders[part]
            if y < landing:
                landing = y
        return landing

    def cost(self, shape: "Shape", x: int, y: int) -> int:
        """How much worse the stack would be with the shape resting at (x, y)."""
        masks, shift = self._well.masks, x + WALL
        top, bottom = shape[TOP], shape[BOTTOM]
        row = y + top + HIDDEN
        lines = full = 0  # `full` has a bit for each box row that would clear
        for part in range(bottom - top + 1):
            if masks[row + part] | shape[part] << shift == FULL:  # type: ignore[operator]
                lines += 1
                full |= 1 << top + part
        cost = self._costs[1] * lines - self._costs[0] * (2 * y + top + bottom)
        if y + top + lines < 0:
            cost += FATAL

        first = x + self._left
        end = first + self.shape_width
        start, stop = first - 1, end + 1
        surface, trial, kept = self._surface, self._trial, self._open
        level = trial[kept]
        cost += self._lay(first, y, full, lines)
        if start <= kept < stop:  # it counts as level with its higher neighbour, which may be new
            left, right = trial[kept - 1], trial[kept + 1]
            trial[kept] = left if left < right else right
            start -= kept == start
            stop += kept == end
        if start < WALL:
            start = WALL
        if stop > WALL + self._well.width:
            stop = WALL + self._well.width
        cost += self._roughness(start, stop) - self._rough_before[stop] + self._rough_before[start]
        for column in range(first, end):
            trial[column] = surface[column]
        trial[kept] = level
        return cost

    def _lay(self, column: int, y: int, full: int, lines: int) -> int:
        """Lay the shape on the trial surface, and return the cost of what it covers."""
        surface, trial = self._surface, self._trial
        tops, unders = self._tops, self._unders
        _, _, cover, hole, spoil, bury = self._costs
        cost = 0
        self.covers = False
        for part in range(self.shape_width):
            under = y + unders[part]
            gap = surface[column] - under
            if not full or ((1 << unders[part]) - (1 << tops[part])) & ~full:
                trial[column] = y + tops[part]
                if self._holed_columns >> column & 1:
                    cost += bury
                if gap:
                    self.covers = True
                    cost += cover + hole * gap
                    if not self._holed_rows >> under + HIDDEN & 1:
                        cost += spoil
            else:  # this part goes with the full rows, so it covers nothing
                trial[column] = surface[column] - (lines if gap else unders[part] - tops[part])
            column += 1
        return cost

    def _roughness(self, column: int, stop: int) -> int:
        trial = self._trial
        cost = 0
        here = trial[column]
        below_left = here - trial[column - 1]
        while column < stop:
            column += 1
            right = trial[column]
            if below_left <= 0:
                cost += _STEP[-below_left]
            else:
                cost += _STEP[below_left]
                if here > right:
                    cost += _SHAFT[below_left if below_left < here - right else here - right]
            below_left, here = right - here, right
        return cost
