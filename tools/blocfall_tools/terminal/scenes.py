"""What the keys do, and what happens each frame, in a game and in a replay."""

import random
from collections.abc import Callable

from blocfall.core import Game
from blocfall.core.events import ENDED, LOCKED
from blocfall.saves.settings import Settings
from blocfall.session import Seat, Setup, chosen
from blocfall_tools.replay import Replay
from blocfall_tools.terminal.bindings import LEVEL_STEPS, Hint, bindings
from blocfall_tools.terminal.presses import Holds, Taps
from blocfall_tools.terminal.scoreboard import Scoreboard
from blocfall_tools.terminal.screen import Picture
from blocfall_tools.terminal.view import View

_SEED_BITS = 30  # so that a board could play the same game
_PAUSE_KEYS = ("p", "enter", "escape")
_QUIT = ("Q", "quit")


class Scene:
    """A game on the screen, which can be paused and quit."""

    def __init__(self) -> None:
        self.finished = False
        self._paused = False

    def pause(self) -> None:
        self._paused = True

    def press(self, name: str) -> None:
        if name == "q":
            self.finished = True
        elif name in _PAUSE_KEYS and self._paused:
            self._paused = False
        elif name in _PAUSE_KEYS:
            self.pause()

    def release(self, name: str) -> None:
        """Most terminals never tell."""

    def frame(self) -> None:
        raise NotImplementedError

    def picture(self) -> Picture:
        raise NotImplementedError

    def _pause_hint(self) -> Hint:
        return "P", "resume" if self._paused else "pause"


class Play(Scene):
    def __init__(
        self, settings: Settings, make_game: Callable[[Setup], Game], presses: Holds | Taps
    ) -> None:
        super().__init__()
        self._settings, self._make_game, self._presses = settings, make_game, presses
        self._new_game()

    def _new_game(self) -> None:
        settings = self._settings
        seed = random.getrandbits(_SEED_BITS)
        self.game = game = self._make_game(chosen(settings, seed))
        self._seat = Seat(game, self._presses)
        self._view = View(game, settings.shows_ghost(game.rules), settings.flashing)
        self._bindings = bindings(game, settings.swap_turns)
        self._scoreboard: Scoreboard | None = None
        self._paused = False
        self._presses.clear()

    def pause(self) -> None:
        self._paused = not self.game.over
        self._presses.clear()

    def press(self, name: str) -> None:
        board = self._scoreboard
        if board and board.signing:
            board.type(name)
        elif board and name == "i":
            board.signing = board.can_sign
        elif (board and name in ("n", "enter")) or (self._paused and name == "n"):
            self._new_game()
        elif name == "n":
            self.pause()  # N lies just over the space bar: one slip must not end a good game
        elif name in LEVEL_STEPS:
            self.game.change_level(LEVEL_STEPS[name])
        elif name not in self._bindings.keys:
            super().press(name)
        elif not self._paused:
            self._presses.press(name, self._bindings.keys[name])

    def release(self, name: str) -> None:
        self._presses.release(name)

    def frame(self) -> None:
        if self._paused:
            return
        events = self._seat.tick()
        self._view.update(events)
        if events & LOCKED:
            self._presses.piece_locked()
        if events & ENDED:
            self._scoreboard = Scoreboard(self.game, self._settings)

    def picture(self) -> Picture:
        notes = self._scoreboard.lines() if self._scoreboard else []
        return self._view.draw(self._hints(), notes, "PAUSED" if self._paused else "", self._paused)

    def _hints(self) -> list[Hint]:
        board = self._scoreboard
        if not board:
            new_game = ("N" if self._paused else "N twice", "new game")
            return [*self._bindings.hints, self._pause_hint(), new_game, _QUIT]
        if board.signing:
            return [("A-Z 0-9", "initials"), ("Enter", "done"), ("Esc", "cancel")]
        return [("I", "initials")] * board.can_sign + [("N", "new game"), _QUIT]


class Watch(Scene):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._game, self._player = replay.start()
        self._seat = Seat(self._game, self._player)
        self._view = View(self._game, self._game.rules.ghost, flashing=True)

    def frame(self) -> None:
        if self._ended():
            self._view.update(0)
        elif not self._paused:
            self._view.update(self._seat.tick())

    def picture(self) -> Picture:
        if self._ended():
            return self._view.draw([_QUIT], [], "END OF REPLAY", hidden=False)
        notes = [("PAUSED", "bold")] if self._paused else []
        return self._view.draw([self._pause_hint(), _QUIT], notes, "", hidden=False)

    def _ended(self) -> bool:
        return self._game.over or self._player.finished
