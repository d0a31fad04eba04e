"""The whole play screen."""

from .hud import Hud, is_timed
from .layout import Layout
from .well import WellView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core import Game
    from ...saves.settings import Settings
    from ..canvas import Canvas


class View:
    def __init__(
        self, canvas: "Canvas", game: "Game", settings: "Settings", label: str = ""
    ) -> None:
        self._canvas = canvas
        self._game = game
        self._label = label
        self._layout = Layout(game.rules, canvas.upright, is_timed(game))
        self._well = WellView(canvas, game, self._layout, settings)
        self._well_behind = False

    def draw_all(self) -> None:
        self._canvas.clear()
        self._well.draw_all()
        self._hud = Hud(self._canvas, self._game, self._layout, self._label)

    def update(self, events: int) -> None:
        """Draw one frame's share of what these events, and earlier ones, have changed."""
        if events:
            self._well.follow()
        if events or self._well_behind:
            self._well_behind = self._well.draw()
        self._hud.update(events)

    def fill_row(self, y: int) -> None:
        self._well.fill_row(y)
        self._well_behind = True
