"""The whole play screen."""

from .hud import Hud, is_timed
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
        self._settings = settings

    def draw_all(self) -> None:
        from .layout import Layout  # here, so that it can be unloaded for play

        canvas, game = self._canvas, self._game
        layout = Layout(game.rules, canvas.upright, is_timed(game))
        canvas.clear()
        layout.draw_frames(canvas)
        self._well = WellView(canvas, game, layout, self._settings)
        self.busy = True  # it has work for the next frame, even if nothing happens in it
        self._hud = Hud(canvas, game, layout, self._label)

    def update(self, events: int) -> None:
        """Draw one frame's share of what these events, and earlier ones, have changed."""
        well, hud = self._well, self._hud
        behind = well.draw(events) if events or well.behind else False
        if hud.busy or events & hud.cares_for:
            hud.update(events)
        self.busy = behind or hud.busy

    def fill_row(self, y: int) -> None:
        self._well.fill_row(y)
        self.busy = True
