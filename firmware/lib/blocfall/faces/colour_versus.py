"""The colour versus screen: the player's well, a column of cards, and the rival's well."""

from micropython import const

from .colour_game import CallOut, ColourView, Column
from .font import SMALL
from .opposition import Opposition
from .palette import GROUND, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..saves.settings import Settings
    from ..session.match import MatchRound
    from .font import Font
    from .page import Canvas

_RED = const(12)
_GAUGE = const(3)
_BESIDE = const(30)  # The gauge, the cards, four walls and their gaps are this wide.


class ColourVersus(ColourView):
    def __init__(
        self, canvas: "Canvas", font: "Font", played: "MatchRound", settings: "Settings"
    ) -> None:
        super().__init__(canvas, font, played.game, settings, "YOU")
        self._round = played

    def arrange(self) -> "Steps":
        canvas, font, game, rules = self._canvas, self._font, self.game, self.game.rules
        width, height, columns = canvas.width, canvas.height, rules.width
        yield from self.draw_backdrop()

        # On a narrow screen the rival's well is a small one, under the cards.
        narrow, headroom = width < 100, game.state.headroom
        rows, both = rules.height + headroom, (width - _BESIDE) // columns
        pitch = (width - _GAUGE - 4) // columns - 2 if narrow else (both + 1) // 2
        pitch = min(pitch, (height - (10 if height > 100 else 2)) // rows)
        its_pitch = 2 if narrow else min(pitch, both - pitch)
        spare = 0 if narrow else width - _BESIDE - (pitch + its_pitch) * columns
        margin = max(spare - 12, 0) // 2 + (not narrow)
        x, its_x = margin + _GAUGE + 1, width - margin - 1 - its_pitch * columns
        floor = min((height + rows * pitch + 8) // 2, height - 1)
        y, its_y = floor - rows * pitch, (height - 1 if narrow else floor) - rows * its_pitch
        self.well = self.add_well(game, x, y, pitch, headroom)
        yield False
        well = self.add_well(self._round.rival, its_x, its_y, its_pitch, headroom)
        well.flashing = self._settings.flashing
        canvas.fill(margin, y + headroom * pitch, _GAUGE, rules.height * pitch, 0)
        gauge = margin, floor, _GAUGE, pitch, rules.height, _RED
        self.opposition = Opposition(canvas, self._round, well, gauge)
        yield from self.opposition.draw()

        name, score = self._round.opponent.upper().encode(), self._round.score().encode()
        if y > 7:
            self.note = CallOut(canvas, x, y - 7, pitch * columns)
        if its_y > 7 and not narrow:
            left = its_x + (its_pitch * columns - SMALL.measure(name)) // 2
            SMALL.write(canvas, name, left, its_y - 7, WHITE, GROUND)
        edge = x + pitch * columns + 2
        cards = Column(canvas, font, edge, 2, (width - 1 if narrow else its_x - 2) - edge, 1)
        small = 4 if height > 100 and not narrow else 3
        if rules.hold == "swap":
            (self.hold,) = cards.pieces(b"HOLD", game, [small], 2)
        cards.bottom = its_y - 2 if narrow else height - 1
        x, y, _ = cards.card(b"WINS", score)
        font.write(canvas, score, x, y, YELLOW)
        yield False
        self.previews = cards.previews(game, small, 3)
        if cards.bottom - cards.top > 20:
            self.level = cards.figure(b"LEVEL" if cards.width > 21 else b"LV", 2)
        yield False
