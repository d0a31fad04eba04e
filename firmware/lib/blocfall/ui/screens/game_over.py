"""Game over: a last look at the well, and then the game's figures."""

from micropython import const

from ...keys import CCW, CW, NEW
from ...saves.scores import Scores
from ..play.readouts import Number
from .ending import Ending
from .page import NOT_SAVED, Page, clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core import Game
    from ..play.view import View
    from ..shell import Shell
    from .pane import Pane

_DEAF_FRAMES = const(30)  # after the figures appear, so that a frantic press leaves them be
_SCROLL_FRAMES = const(15)
_SCROLL_LETTERS = const(11)


class GameOver(Page):
    """Making one saves the score, under the last initials, so that nothing can lose it."""

    def __init__(self, shell: "Shell", game: "Game", view: "View") -> None:
        super().__init__(shell)
        self._game = game
        self._ending = Ending(game, view)
        self._frames = 0
        self._verdict = "time up" if game.won and game.time_limit else "you win"
        if not game.won:
            self._verdict = "game over"
        print(
            f"GAME OVER score={game.score} lines={game.lines} level={game.level} "
            f"pieces={game.placed} time={clock(game.ticks)} won={'yes' if game.won else 'no'}"
        )
        self._scores = Scores(shell.parts.store)
        self._place = self._scores.place(game)
        self._saved = self._scores.add(game, shell.settings.initials)
        shell.sound.play("WIN" if game.won else "LOSE")

    def enter(self) -> None:
        if not self._ending.frames_left:
            super().enter()

    def draw(self, main: "Pane", side: "Pane") -> None:
        game = self._game
        main.heading(self._heading())
        Number(main.canvas, main.x + (main.width - 35) // 2, main.y, 6, large=True).show(game.score)
        main.y += main.pitch + 5
        main.pair("lines", f"{game.lines}/{game.goal}" if game.goal else str(game.lines))
        main.pair("level", str(game.level))
        main.pair("time", clock(game.ticks))
        main.pair("pieces", str(game.placed))
        if game.goal or game.time_limit:
            main.pair(game.mode, "won" if game.won else "lost")
        if not self._saved:
            side.paragraph(NOT_SAVED)
        elif self._place is not None:
            side.paragraph(f"High score: number {self._place + 1}")
        side.footer("NEW: again", "CW: initials" if self._signs() else "CW: title")

    def update(self, keys: int, pressed: int) -> None:
        if pressed & NEW:
            self.shell.new_game()
        elif self._ending.frames_left:
            self._ending.update()
            self.enter()
        elif pressed & (CW | CCW) and self._frames >= _DEAF_FRAMES:
            if self._signs():
                self.shell.open("initials", "Initials", self._game, self._scores, self._place)
            else:
                self.shell.title()
        else:
            self._frames += 1
            if self._game.rules.ending == "scroll" and not self._frames % _SCROLL_FRAMES:
                self.enter()

    def _signs(self) -> bool:
        return self._saved and self._place is not None

    def _heading(self) -> str:
        if self._game.rules.ending != "scroll":
            return self._verdict
        loop = self._verdict + " - "
        start = self._frames // _SCROLL_FRAMES % len(loop)
        return (loop * 3)[start : start + _SCROLL_LETTERS]
