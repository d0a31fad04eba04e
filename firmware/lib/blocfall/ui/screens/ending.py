"""The last look at the well, before the next screen takes its place."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core import Game
    from ..play.view import View

_LOOK_FRAMES = const(60)
_FRAMES_A_ROW = const(8)


class Ending:
    def __init__(self, game: "Game", view: "View") -> None:
        self._view = view
        self._rows_to_fill = game.rules.height if game.rules.ending == "fill" else 0
        self.frames_left = _LOOK_FRAMES + self._rows_to_fill * _FRAMES_A_ROW

    def update(self) -> None:
        self.frames_left -= 1
        if self._rows_to_fill and not self.frames_left % _FRAMES_A_ROW:
            self._rows_to_fill -= 1
            self._view.fill_row(self._rows_to_fill)
        self._view.update(0)
