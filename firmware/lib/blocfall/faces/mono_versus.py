"""The one-bit versus screen: the usual one, with a strip on its right for the rival."""

from .font import SMALL
from .mono_game import MonoView
from .opposition import Opposition
from .well_view import STACKED, WellView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..saves.settings import Settings
    from ..session.match import MatchRound
    from .page import Canvas


class MonoVersus(MonoView):
    def __init__(self, canvas: "Canvas", played: "MatchRound", settings: "Settings") -> None:
        super().__init__(canvas, played.game, settings, played.opponent.upper())
        self._round = played

    def arrange(self) -> "Steps":
        canvas, rules = self._canvas, self.game.rules
        upright = canvas.height > canvas.width
        # Two pixels a cell must leave the player's own cells four.
        size, score = 1 if upright and rules.width > 10 else 2, self._round.score().encode()
        across, down = rules.width * size, rules.height * size
        self.strip = max(across + 1, 11) if upright else across + 4
        yield from super().arrange()

        if self.note and not self.note.fits(self.label):
            self.label = b"VS"
        (left, top), pitch = self.place
        beside = left + rules.width * pitch + 1
        floor = top + (rules.height + self.game.state.headroom) * pitch
        if upright:  # The rival's well hangs on the wall, over the score and the gauge.
            x, y, room = beside, floor - rules.height * pitch, rules.height * pitch - down - 11
            canvas.fill(x, y - 1, across + 1, 1)
            wins = 63 - SMALL.measure(score) - (across > 15) * 4, y + down + 3
        else:
            x, y, room = 127 - across, floor - down, rules.height * pitch
            wins = x + across // 2 - 4, y - 8
        canvas.fill(x - 1, y, 1, down)
        canvas.fill(x + across, y, 1, down)
        canvas.fill(x - 1, y + down, across + 2, 1)
        SMALL.write(canvas, score, wins[0], wins[1])
        blank = bytearray([size, size] + [0] * size)
        solid = bytearray([size, size] + [0xFF00 >> size & 0xFF] * size)
        well = WellView(canvas, self._round.rival, [blank] * STACKED + [solid] * 24, x, y, size)
        well.flashing = False
        gauge = beside + 1, floor, 4 if upright else 2, pitch, room // pitch, 1
        self.opposition = Opposition(canvas, self._round, well, gauge)
        yield from self.opposition.draw()
