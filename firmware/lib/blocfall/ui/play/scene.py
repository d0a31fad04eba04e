"""Play: keys go to the game, and its events to the screen and the piezo."""

from ...core.events import ENDED
from ...keys import NEW
from ..scene import Scene
from ..sound import HEARD
from .intent import Intent
from .view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core import Game
    from ..shell import Shell


class Play(Scene):
    in_game = True

    def __init__(self, shell: "Shell", game: "Game") -> None:
        super().__init__(shell)
        self.game = game
        self.view = View(shell.canvas, game, shell.settings)
        self._intent = Intent(game.rules, shell.settings)
        self._stick = shell.stick

    def enter(self) -> None:
        self._stick_state = self._stick.state
        self._keys, self._meant = self.shell.keys, 0
        self._intent.ignore(self._keys)
        self.view.draw_all()
        self.shell.sound.start_music(self.game.ticks)

    def update(self, keys: int, pressed: int) -> None:
        if pressed & NEW or (self._stick.state != self._stick_state and self._stick_failed()):
            self.shell.sound.hush()
            self.shell.open("pause", "Pause", self)
            return
        if keys != self._keys:
            self._keys, self._meant = keys, self._intent.keys(keys, pressed)
        events = self.game.tick(self._meant)
        if events or self.view.busy:
            self.view.update(events)
        if events & ENDED:
            self.shell.sound.hush()
            self.shell.open("game_over", "GameOver", self.game, self.view)
        elif events & HEARD:
            self.shell.sound.follow(events)

    def _stick_failed(self) -> bool:
        """Whether the stick has only now been found faulty. The pause screen says how."""
        was, self._stick_state = self._stick_state, self._stick.state
        return was in ("ok", "settling") and self._stick_state not in ("ok", "settling")
