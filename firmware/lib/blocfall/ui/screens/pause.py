"""Pause. It hides the well, so that it gives no time to think."""

from .choices import Choices, Item
from .page import STICK_TROUBLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..play.scene import Play
    from ..shell import Shell


class Pause(Choices):
    in_game = True
    heading = "paused"
    hints = ("NEW: resume", "CW: pick")

    def __init__(self, shell: "Shell", play: "Play") -> None:
        super().__init__(shell)
        self._play = play
        self._stick_state = shell.stick.state
        shell.parts.display.heal()

    def items(self) -> list[Item]:
        shell, game = self.shell, self._play.game
        about = STICK_TROUBLES.get(shell.stick.state) or f"{game.rules.name} {game.mode}"
        items = [Item("resume", about, lambda _: self.back())]
        if game.state.level_keys:
            items.append(Item("level", "Slower or faster", game.change_level, str(game.level)))
        return items + [
            Item("restart", "Give up, and start a new game", lambda _: shell.new_game()),
            Item("quit", "Give up, and go to the title", lambda _: shell.title()),
        ]

    def update(self, keys: int, pressed: int) -> None:
        if self.shell.stick.state != self._stick_state:
            self._stick_state = self.shell.stick.state
            self.enter()
        super().update(keys, pressed)

    def back(self) -> None:
        self.shell.play(self._play)

    def new_pressed(self) -> None:
        self.back()

    def clicked(self) -> None:
        """A paused game is silent."""
