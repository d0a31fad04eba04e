"""What a versus screen adds to a game's view: the rival's well, and the gauge of incoming rows."""

from ..core.events import LOCKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Steps
    from ..session.match import MatchRound
    from .page import Canvas
    from .well_view import WellView


class Opposition:
    """The gauge is (x, floor, width, pitch, blocks, ink), and shows a block for each row."""

    def __init__(
        self,
        canvas: "Canvas",
        played: "MatchRound",
        well: "WellView",
        gauge: tuple[int, int, int, int, int, int],
    ) -> None:
        self.well = well
        self._canvas, self._round, self._gauge = canvas, played, gauge
        self._shown = 0

    def draw(self) -> "Steps":
        self.well.draw(LOCKED)
        while self.update():
            yield False

    def update(self) -> bool:
        """Draw one frame's share of what the rival has done. Returns False if there was none."""
        events, self._round.rival_events = self._round.rival_events, 0
        x, floor, width, pitch, blocks, ink = self._gauge
        wanted, shown = min(self._round.game.incoming, blocks), self._shown
        if wanted > shown:
            self._shown += 1
            self._canvas.fill(x, floor - self._shown * pitch, width, pitch - 1, ink)
        elif wanted < shown:
            self._shown = wanted
            self._canvas.fill(x, floor - shown * pitch, width, (shown - wanted) * pitch, 0)
        if events or self.well.behind:
            self.well.draw(events)
            return True
        return wanted != shown
