"""Where everything goes on the play screen, worked out from the well's size and the rules."""

from micropython import const

from . import tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core import Rules
    from ..canvas import Canvas

    Point = tuple[int, int]
    Slot = tuple[int, int, int, int, int]  # room for a piece: x, y, pitch, cell size and rows

_LARGEST_PITCH = const(7)
_WALLS = const(3)  # across the well: two walls, and the gap before the first cell
_FLOOR = const(2)  # down the well: the gap above the first cell, and the floor
_SCORE_WIDTH = const(35)
_MARGIN = const(10)  # beside an upright well, for the second and third previews
_LEFT_PANEL = const(38)
_RIGHT_PANEL = const(19)


class Layout:
    """`well` is the top left of the first cell. Each other place is the top left of its part."""

    def __init__(self, rules: "Rules", upright: bool, timed: bool) -> None:
        self._rules = rules
        self._upright = upright
        self.pitch = 0
        self.well = self.score = self.level = self.lines = self.clock = self.note = (0, 0)
        self.note_width = 25
        self.hold = _slot(0, 0, 0)
        self.previews: list[Slot] = []
        if not upright:
            self._beside()
        elif (
            rules.hold == "swap"
            or rules.previews > 1
            or rules.bonuses
            or (timed and rules.previews)
        ):
            self._tall_header()
        else:
            self._short_header(timed)
        del self.previews[rules.previews :]
        self.tiles = tiles.make(self.pitch, rules.grid)

    def draw_frames(self, canvas: "Canvas") -> None:
        """The lines around the well and the hold."""
        x, y = self.well[0] - 2, self.well[1] - 1
        width, height = self._well_size()
        canvas.fill(x, y, 1, height)
        canvas.fill(x + width - 1, y, 1, height)
        canvas.fill(x, y + height - 1, width, 1)
        if self._upright:
            canvas.fill(x, y - 1, width, 1)
        if self._rules.hold == "swap":
            x, y, pitch, _, rows = self.hold
            canvas.outline(x - 2, y - 2, 4 * pitch + 3, rows * pitch + 3)

    def _well_size(self) -> tuple[int, int]:
        return self._rules.width * self.pitch + _WALLS, self._rules.height * self.pitch + _FLOOR

    def _fit(self, width: int, height: int) -> tuple[int, int]:
        """Take the largest pitch for this room, and return the size of the well with its walls."""
        columns, rows = self._rules.width, self._rules.height
        self.pitch = min(_LARGEST_PITCH, (width - _WALLS) // columns, (height - _FLOOR) // rows)
        return self._well_size()

    def _stand(self, header: int, room: int) -> int:
        """Put the well under a header and a rule, and return the y at which the header starts."""
        width, height = self._fit(room, 128 - header - 2)
        top = (128 - header - 2 - height) // 2
        self.well = ((room - width) // 2 + 2, top + header + 3)
        return top

    def _short_header(self, timed: bool) -> None:
        """The score over the level and lines, and beside them the next piece or the clock."""
        roomy = self._fit(64, 128 - 14 - 2)[1] <= 128 - 16 - 2
        top = self._stand(16 if roomy else 14, 64)
        row = top + (10 if roomy else 9)
        self.score, self.level, self.lines = (0, top), (0, row), (21, row)
        self.clock = (47, top + 1)
        self.note, self.note_width = (52, row) if timed else (36, top + 1), 12
        self.previews = [_slot(49, top, 4) if roomy else _slot(52, top + 1, 3)]

    def _tall_header(self) -> None:
        """The score over the hold and the next piece, and beside them four lines of text."""
        room = 64 - _MARGIN if self._rules.previews > 1 else 64
        top = self._stand(24, room)
        x = _SCORE_WIDTH + 4
        self.score = (0, top)
        self.level, self.lines, self.clock, self.note = ((x, top + n * 6) for n in range(4))
        self.hold = _slot(2, top + 14, 3, rows=2)
        self.previews = [_slot(19, top + 9, 4)]
        self.previews += [_slot(room + 2, self.well[1] + 2 + n * 11, 2) for n in range(2)]

    def _beside(self) -> None:
        """On a wide screen: text and the hold left of the well, and the previews to its right."""
        width, height = self._fit(128 - _LEFT_PANEL - _RIGHT_PANEL, 64)
        left = (128 - _LEFT_PANEL - width - _RIGHT_PANEL) // 2
        right = left + _LEFT_PANEL + width + 4
        self.well = (left + _LEFT_PANEL + 2, (64 - height) // 2 + 1)
        self.score = (left, 4)
        self.level, self.lines, self.clock, self.note = ((left, 15 + n * 8) for n in range(4))
        self.hold = _slot(left + 2, 50, 4, rows=2)
        self.previews = [_slot(right, 4, 4), _slot(right + 2, 26, 3), _slot(right + 2, 42, 3)]


def _slot(x: int, y: int, pitch: int, rows: int = 4) -> "Slot":
    return x, y, pitch, tiles.cell_size(pitch), rows
