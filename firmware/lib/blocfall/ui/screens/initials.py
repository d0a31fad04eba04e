"""Signs a high score, which is already saved under the last initials."""

from ...keys import CCW, CW, DOWN, LEFT, NEW, RIGHT, UP
from ...saves.settings import INITIALS
from .page import Page
from .pane import Pane

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core import Game
    from ...saves.scores import Scores
    from ..shell import Shell


class Initials(Page):
    def __init__(self, shell: "Shell", game: "Game", scores: "Scores", place: int) -> None:
        super().__init__(shell)
        self._game, self._scores, self._place = game, scores, place
        self._letters = list(shell.settings.initials)
        self._at = 0

    def draw(self, main: Pane, side: Pane) -> None:
        main.heading("high score")
        main.line(f"number {self._place + 1}")
        top = main.y + 6
        for index, letter in enumerate(self._letters):
            x = main.x + 2 + index * 20
            Pane(main.canvas, x, top, 20, 20, 0).banner(letter, 3)
            main.canvas.fill(x + 2, top + 18, 16, 4 if index == self._at else 1)
        side.paragraph("Up and down change the letter")
        side.footer("CW: next" if self._at < 2 else "CW: done", "NEW: again")

    def update(self, keys: int, pressed: int) -> None:
        shell = self.shell
        pressed = self.with_repeats(keys, pressed)
        if pressed & NEW:
            self._sign()
            shell.new_game()
        elif pressed & CW and self._at == 2:
            self._sign()
            shell.open("scores", "HighScores", None, self._place)
        elif pressed & (UP | DOWN):
            index = INITIALS.index(self._letters[self._at]) + (1 if pressed & UP else -1)
            self._letters[self._at] = INITIALS[index % len(INITIALS)]
            self.enter()
        elif pressed & (CW | RIGHT | CCW | LEFT):
            self._at = min(max(self._at + (1 if pressed & (CW | RIGHT) else -1), 0), 2)
            self.enter()

    def _sign(self) -> None:
        settings = self.shell.settings
        settings.initials = "".join(self._letters)
        self._scores.rename(self._game, self._place, settings.initials)
        settings.save()
