"""The LED matrix's play screen: the well, and the next piece and the score where there is room."""

from ..core import mode_named
from .game_view import GameView
from .readouts import Number, PieceBox
from .well_view import HATCHED, WellView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..core import Game
    from ..saves.settings import Settings
    from .page import Canvas

# Each tile of `well_view` has an ink. A shaded row lights every other LED, and the ghost blinks.
_TILES = b"\0\0\3" + b"\1" * 13 + b"\2" * 8 + b"\1" * 8


class LedView(GameView):
    def __init__(self, canvas: "Canvas", game: "Game", settings: "Settings", label: str) -> None:
        super().__init__(game, settings, label)
        self._canvas = canvas
        self._tiles = bytearray(_TILES)

    def count(self, number: int) -> None:
        """The digit is solid here, since a shaded one could not be read."""
        self._tiles[HATCHED] = 1 if number else _TILES[HATCHED]
        GameView.count(self, number)

    def arrange(self) -> "Steps":
        canvas, game, rules = self._canvas, self.game, self.game.rules
        lying = canvas.width > 8
        left = 0 if lying else max(8 - rules.width, 0) // 2
        top = max(canvas.height - rules.height, 0)
        right = left + rules.width
        canvas.clear()
        for x in range(left, right, 2):  # A dotted edge cannot be taken for blocks.
            canvas.fill(x, top - 1, 1, 1)
        for y in range(top, canvas.height, 2):
            canvas.fill(left - 1, y, 1, 1)
            canvas.fill(right, y, 1, 1)
        self.well = WellView(canvas, game, self._tiles, left, top, 1)
        yield False
        room = canvas.width - right - 1 if lying else top - 1
        if rules.previews and room >= 4:
            gap = int(room > 4)
            x, y = (right + 1 + gap, 2) if lying else (2, room - 4 - gap)
            self.previews = [PieceBox(canvas, (x, y, 1, 1, 4), game.state.shapes)]
            room -= 5 + gap
        if lying and room >= 7:
            digits = min(max(room // 4, 2), 3)
            self.score = _LastDigits(canvas, canvas.width + 1 - 4 * digits, 1, digits)
        elif not lying and room >= 6:
            self.score = _LastDigits(canvas, 0, (room - 5) // 2, 2)
        mode = mode_named(game.mode)  # A race and survival are not played for points.
        if mode.race_rows:
            self.rows_left, self.score = self.score, None
        elif mode.ranked_by == "endurance":
            self.clock, self.score = self.score, None


class _LastDigits(Number):
    """It rolls over, as a score soon outgrows so few digits."""

    def show(self, value: int) -> bool:
        return Number.show(self, value % self._limit)  # super() would allocate.
