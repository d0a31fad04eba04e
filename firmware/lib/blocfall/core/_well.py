"""The playfield: which cells are locked, and whether a shape fits among them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    # Four row masks, from the shape's top row down; then, at TOP and BOTTOM, the box rows that it
    # spans; and at CELLS its cells, each as box row * STRIDE + box column.
    Shape = tuple[int, int, int, int, int, int, bytearray]

HIDDEN = 8  # rows above the visible well, with a solid ceiling over them
STRIDE = 16  # cells from one row to the next
WALL = 4  # bits of wall to the left of column 0 in a row mask
FULL = -1  # a row mask with every bit set

# Places in a `Shape`.
TOP: "Final" = 4
BOTTOM: "Final" = 5
CELLS: "Final" = 6


class _Slicer:
    def __getitem__(self, key: slice) -> slice:
        return key


# Writing [:] allocates on a board, and MicroPython cannot call slice().
WHOLE = _Slicer()[:]


class Well:
    """Locked cells, kept twice: as letters for drawing, and as row masks for collisions.

    `cells[(y + HIDDEN) * STRIDE + x]` is 0 or a character code. `masks[y + HIDDEN]` has bit
    `x + WALL` set for a locked cell, and every bit outside the well set for the walls.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        rows = HIDDEN + height
        self.empty_row = ~(((1 << width) - 1) << WALL)
        self.cells = bytearray(rows * STRIDE)
        self.masks = [self.empty_row] * rows + [FULL] * 4  # and a floor as deep as any shape
        self.top = height  # y of the highest locked cell
        self.full_rows = 0  # bit y + HIDDEN is set for a row that waits to be cleared
        cells = memoryview(self.cells)
        self._rows = [cells[row * STRIDE : (row + 1) * STRIDE] for row in range(rows)]
        self._no_cells = bytes(STRIDE)

    def fits(self, shape: "Shape", x: int, y: int) -> bool:
        """Whether the shape, with its box at (x, y), is clear of walls, floor and cells."""
        first, second, third, fourth, top, _, _ = shape
        row = y + top + HIDDEN
        x += WALL
        if row < 0 or x < 0 or y + top >= self.height:
            return False
        masks = self.masks
        return not (
            masks[row] & first << x
            or masks[row + 1] & second << x
            or masks[row + 2] & third << x
            or masks[row + 3] & fourth << x
        )

    def landing(self, shape: "Shape", x: int, y: int) -> int:
        """The y at which the shape comes to rest if it falls straight from (x, y)."""
        first, second, third, fourth, top, bottom, _ = shape
        x += WALL
        masks = self.masks
        row = max(y + 1, self.top - bottom) + top + HIDDEN  # nothing is in the way above the stack
        while not (
            masks[row] & first << x
            or masks[row + 1] & second << x
            or masks[row + 2] & third << x
            or masks[row + 3] & fourth << x
        ):
            row += 1
        return row - 1 - top - HIDDEN

    def blocked(self, x: int, y: int) -> bool:
        return y < -HIDDEN or bool(self.masks[y + HIDDEN] >> (x + WALL) & 1)

    def put(self, x: int, y: int, letter: int) -> None:
        row = y + HIDDEN
        self.cells[row * STRIDE + x] = letter
        self.masks[row] |= 1 << (x + WALL)
        if self.masks[row] == FULL:
            self.full_rows |= 1 << row
        if y < self.top:
            self.top = y

    def clear(self) -> int:
        """Remove the full rows, bring down those above, and return how many went."""
        masks, rows = self.masks, self._rows
        top = self.top + HIDDEN
        gone = 0
        for row in range(len(rows) - 1, top - 1, -1):
            if masks[row] == FULL:
                gone += 1
            elif gone:
                masks[row + gone] = masks[row]
                rows[row + gone][WHOLE] = rows[row]
        for row in range(top, top + gone):
            masks[row] = self.empty_row
            rows[row][WHOLE] = self._no_cells
        self.top += gone
        while self.top < self.height and masks[self.top + HIDDEN] == self.empty_row:
            self.top += 1  # only a starting field leaves cells hanging over empty rows
        self.full_rows = 0
        return gone

    def empty(self) -> None:
        for row in range(len(self._rows)):
            self.masks[row] = self.empty_row
            self._rows[row][WHOLE] = self._no_cells
        self.top, self.full_rows = self.height, 0

    def fill(self, picture: list[str]) -> None:
        """Lock the cells of a picture that stands on the floor."""
        for y, row in enumerate(picture, self.height - len(picture)):
            for x, mark in enumerate(row):
                if mark != ".":
                    self.put(x, y, ord(mark))

    def picture(self, top: int = 0) -> list[str]:
        """The rows from this y down to the floor."""
        return [
            str(row[: self.width], "ascii").replace("\0", ".") for row in self._rows[top + HIDDEN :]
        ]
