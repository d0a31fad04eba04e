"""What a versus screen adds to a game's view: the rival's well, and the gauge of incoming rows."""

from ..core.events import LOCKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Game
    from ..interfaces import Canvas, Steps
    from .well_view import WellView


class Opposition:
    """The gauge is a block for each row, standing on `floor`, with room for so many `blocks`."""

    def __init__(
        self,
        canvas: "Canvas",
        game: "Game",
        well: "WellView",
        gauge: tuple[int, int, int, int, int, int],  # x, floor, width, pitch, blocks and ink
    ) -> None:
        self.well = well
        self._canvas, self._game, self._gauge = canvas, game, gauge
        self._shown = 0

    def draw(self) -> "Steps":
        self.well.draw(LOCKED)
        while self.update(0):
            yield False

    def update(self, events: int) -> bool:
        """Draw one frame's share, with these events of the rival's. False if there was none."""
        x, floor, width, pitch, blocks, ink = self._gauge
        wanted, shown = min(self._game.incoming, blocks), self._shown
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
