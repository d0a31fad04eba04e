"""What the keys do, and what happens each frame, in a game and in a replay."""

import random
from collections.abc import Callable

from blocfall.core import Game
from blocfall.core.events import ENDED, LOCKED
from blocfall.saves.settings import Settings
from blocfall.session import Seat, Setup, chosen
from blocfall_tools.keymap import Keymap
from blocfall_tools.playback import Playback
from blocfall_tools.replay import Replay
from blocfall_tools.terminal.bindings import LEVEL_STEPS, Hint, bindings, first
from blocfall_tools.terminal.layouts import place_of
from blocfall_tools.terminal.presses import Holds, Taps
from blocfall_tools.terminal.scoreboard import Scoreboard
from blocfall_tools.terminal.screen import Picture
from blocfall_tools.terminal.view import View

_SEED_BITS = 30  # so that a board could play the same game


class Scene:
    """A game on the screen, which can be paused and quit."""

    finished = False

    def pause(self) -> None:
        raise NotImplementedError

    def press(self, name: str, text: str = "") -> None:
        raise NotImplementedError

    def release(self, name: str) -> None:
        """Most terminals never tell."""

    def frame(self) -> None:
        raise NotImplementedError

    def picture(self) -> Picture:
        raise NotImplementedError


class Play(Scene):
    def __init__(
        self,
        settings: Settings,
        keymap: Keymap,
        make_game: Callable[[Setup], Game],
        presses: Holds | Taps,
    ) -> None:
        self._settings, self._keymap = settings, keymap
        self._make_game, self._presses = make_game, presses
        self._new_game()

    def _new_game(self) -> None:
        settings = self._settings
        seed = random.getrandbits(_SEED_BITS)
        self.game = game = self._make_game(chosen(settings, seed))
        self._seat = Seat(game, self._presses)
        self._view = View(game, settings.shows_ghost(game.rules), settings.flashing)
        self._bindings = bindings(game, self._keymap, settings.swap_turns)
        self._scoreboard: Scoreboard | None = None
        self._paused = False
        self._presses.clear()

    def pause(self) -> None:
        self._paused = not self.game.over
        self._presses.clear()

    def press(self, name: str, text: str = "") -> None:
        key = place_of(name, self._keymap.actions)
        action, board = self._keymap.actions.get(key), self._scoreboard
        if board and board.signing:
            board.type(key, text or name)
        elif board and key == "i":
            board.signing = board.can_sign
        elif action == "quit":
            self.finished = True
        elif (board and key == "enter") or (action == "new_game" and (board or self._paused)):
            self._new_game()
        elif self._paused:
            self._paused = action != "pause" and key not in ("enter", "escape")
        elif action in ("pause", "new_game"):
            self.pause()  # N lies just over the space bar: one slip must not end a good game
        elif key in self._bindings.keys:
            self._presses.press(key, self._bindings.keys[key])
        elif action == "undo":
            self.game.undo()
        elif key in LEVEL_STEPS:
            self.game.change_level(LEVEL_STEPS[key])

    def release(self, name: str) -> None:
        self._presses.release(place_of(name, self._keymap.actions))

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
        pause, new, leave = (first(self._keymap, a) for a in ("pause", "new_game", "quit"))
        if board and board.signing:
            return [("A-Z 0-9", "initials"), ("Enter", "done"), ("Esc", "cancel")]
        if board:
            hints = [("I", "initials")] * board.can_sign + [(new, "new game")]
        elif self._paused:
            hints = [*self._bindings.hints, (pause, "resume"), (new, "new game")]
        else:
            hints = [*self._bindings.hints, (pause, "pause"), (f"{new} twice", "new game")]
        return [*hints, (leave, "quit")]


class Watch(Scene):
    def __init__(self, replay: Replay) -> None:
        self._game, self._player = replay.start()
        self._seat = Seat(self._game, self._player)
        self._view = View(self._game, self._game.rules.ghost, flashing=True)
        self._playback = Playback()

    def pause(self) -> None:
        self._playback.paused = True

    def press(self, name: str, text: str = "") -> None:
        key = place_of(name, ())
        self.finished |= key in ("q", "escape")
        self._playback.press(key)

    def frame(self) -> None:
        for _ in range(1 if self._ended() else self._playback.ticks()):
            self._view.update(0 if self._ended() else self._seat.tick())

    def picture(self) -> Picture:
        playback, hints = self._playback, [("Q", "quit")]
        if self._ended():
            return self._view.draw(hints, [], "END OF REPLAY", hidden=False)
        hints[:0] = [
            ("Space", "play" if playback.paused else "pause"),
            ("Right", "step"),
            ("Up Down", playback.speed),
        ]
        notes = [("PAUSED", "bold")] if playback.paused else []
        return self._view.draw(hints, notes, "", hidden=False)

    def _ended(self) -> bool:
        return self._game.over or self._player.finished
