"""A game that someone else plays: the demo, or a replay. It is silent, and earns no score."""

from ...core.events import LEVELED
from ...keys import NEW
from ..play.view import View
from ..scene import Scene
from .ending import Ending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...core import Game
    from ..shell import Shell


class Watch(Scene):
    def __init__(self, shell: "Shell", game: "Game", player: "Any", label: str) -> None:
        super().__init__(shell)
        self._game = game
        self._player = player
        self._view = View(shell.canvas, game, shell.settings, label)
        self._ending = Ending(game, self._view)

    def enter(self) -> None:
        self._view.draw_all()

    def update(self, keys: int, pressed: int) -> None:
        game = self._game
        if pressed & NEW:
            self.shell.new_game()
        elif pressed or not self._ending.frames_left:
            self.shell.title()
        elif game.over:
            self._ending.update()
        else:
            level = game.level  # a replay may change it between ticks
            events = game.tick(self._player.keys())
            self._view.update(events if game.level == level else events | LEVELED)
