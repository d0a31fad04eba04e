"""What the keys do, and what happens each frame, in a game and in a replay."""

import random
from collections.abc import Callable

from blocfall.core import Game
from blocfall.core.events import ENDED, LOCKED
from blocfall.saves.settings import Settings
from blocfall.saves.totals import OPPONENTS, load_totals
from blocfall.session.duel import Duel, Rival
from blocfall.session.match import forfeit
from blocfall.session.result import Best, Result
from blocfall.session.round import Round
from blocfall.session.setup import SUSPENDED, Setup, chosen, load_suspended, suspend
from blocfall.session.sprint import Sprint
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.play.terminal.bindings import LEVEL_STEPS, Hint, bindings, first
from blocfall_tools.play.terminal.layouts import place_of
from blocfall_tools.play.terminal.presses import Holds, Taps
from blocfall_tools.play.terminal.scoreboard import Scoreboard
from blocfall_tools.play.terminal.screen import Picture, page
from blocfall_tools.play.terminal.versus import DuelView, MatchBoard
from blocfall_tools.play.terminal.view import View, wrapped
from blocfall_tools.replay.pace import Playback
from blocfall_tools.replay.recording import Replay

_SEED_BITS = 30  # A board could play a game with so small a seed.
_NOTICE_WIDTH = 50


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
        at_rest: Callable[[], None] = lambda: None,
    ) -> None:
        """`at_rest` is called once a game has been suspended, or its result saved."""
        self._settings, self._store, self._keymap = settings, settings.store, keymap
        self._make_game, self._presses, self._at_rest = make_game, presses, at_rest
        self.problem = ""  # This says why the game could not be suspended.
        if waiting := self._suspended():
            self._begin(waiting)
            self._paused = True
        else:
            self._begin(self._chosen())
        self._notices, self._store.notices[:] = self._store.notices[:], []

    def _suspended(self) -> Setup | None:
        waiting = load_suspended(self._store)
        if waiting and waiting.mode.opponent:
            try:
                waiting.rival = Rival(waiting)
            except ValueError:
                self._store.set_aside(SUSPENDED, "is damaged")
                return None
        return waiting

    def _chosen(self) -> Setup:
        setup = chosen(self._settings, random.getrandbits(_SEED_BITS))
        setup.opponent = OPPONENTS[self._settings.strength - 1]  # There is no cable here.
        return setup

    def _new_game(self) -> None:
        if isinstance(self._round, Duel) and self.game.over:
            self._begin(self._round.next_setup(self._settings, random.getrandbits(_SEED_BITS)))
        else:
            self._begin(self._chosen())

    def _begin(self, setup: Setup) -> None:
        settings, self._setup = self._settings, setup
        if setup.mode.opponent and not setup.rival:
            setup.rival = Rival(setup)
        self.game = game = self._make_game(setup)
        self._round = Round(game, self._presses)
        if setup.rival:
            self._round = Duel(game, self._presses, setup)
        elif game.splits:
            self._round = Sprint(game, self._presses, self._store)
        self._view = _view_of(self._round, settings.shows_ghost(game.rules), settings.flashing)
        best = Best(self._store, game.rules, game.mode)
        self._view.best = best.text
        self._round.score_to_beat = best.score if game.score <= best.score else 0
        self._bindings = bindings(game, self._keymap, settings.swap_turns)
        self._buffered = bool(game.snapshot()["buffered"])
        self._scoreboard: Scoreboard | MatchBoard | None = None
        self._paused, self.problem = False, ""
        self._round.start(setup.mode.opponent or setup.mode.clock)
        self._presses.clear()

    def pause(self) -> None:
        self._presses.clear()
        if not self._paused:
            self.suspend()

    def suspend(self) -> None:
        """Suspend the game, unless it is over."""
        if not self.game.over:
            self._paused = True
            saved = suspend(self._store, self._setup, self.game)
            self.problem = "" if saved else self._store.problem
            self._at_rest()

    def _resume(self) -> None:
        self._paused, self.problem = False, ""
        self._round.start(self._setup.mode.gravity)

    def press(self, name: str, text: str = "") -> None:
        key = place_of(name, self._keymap.actions)
        action, board = self._keymap.actions.get(key), self._scoreboard
        if self._notices and action != "quit":
            if key in ("enter", "escape"):
                self._notices.pop(0)
        elif board and board.signing:
            board.type(key, text or name)
        elif board and key == "i":
            board.signing = board.can_sign
        elif action == "quit":
            self.finished = True
        elif (board and key == "enter") or (action == "new_game" and (board or self._paused)):
            if not board and self._setup.rival:
                forfeit(self._store, self._setup, self.game)
            elif not board:
                Result(self.game).record(self._settings)
            self._new_game()
        elif self._paused:
            if action == "pause" or key in ("enter", "escape"):
                self._resume()
        elif action in ("pause", "new_game"):
            self.pause()  # N is next to the space bar, and a slip must not end a game.
        elif key in self._bindings.keys:
            self._presses.press(key, self._bindings.keys[key])
        elif action == "undo":
            self.game.undo()
        elif key in LEVEL_STEPS:
            self.game.change_level(LEVEL_STEPS[key])

    def release(self, name: str) -> None:
        self._presses.release(place_of(name, self._keymap.actions))

    def frame(self) -> None:
        if self._paused or self._notices:
            return
        if self._round.count:
            self._presses.keys()  # A key that is still down after the count acts at once.
        elif self._buffered and not self.game.piece():
            self._presses.keep_early_turn()
        events = self._view.tick(self._round)
        if events & LOCKED:
            self._presses.piece_locked()
        if events & ENDED and isinstance(self._round, Duel):
            next_game = self._round.next_setup(self._settings, random.getrandbits(_SEED_BITS))
            self._scoreboard = MatchBoard(self._round, self._store, next_game)
            self._at_rest()
        elif events & ENDED:
            self._scoreboard = Scoreboard(self.game, self._settings)
            self._view.totals, self._view.medal = load_totals(self._store), self._scoreboard.medal
            self._at_rest()

    def picture(self) -> Picture:
        if self._notices:
            return page(f"{self._notices[0]}.\n\nPress Enter to go on.", _NOTICE_WIDTH)
        again = f"{first(self._keymap, 'new_game')} ends this game, and starts a new one"
        notes = wrapped(self.problem or again * self._paused)
        notes = self._scoreboard.lines() if self._scoreboard else notes
        self._view.count = 0 if self._paused else self._round.count
        return self._view.draw(self._hints(), notes, "PAUSED" if self._paused else "", self._paused)

    def _hints(self) -> list[Hint]:
        board = self._scoreboard
        pause, new, leave = (first(self._keymap, a) for a in ("pause", "new_game", "quit"))
        if board and board.signing:
            return [("A-Z 0-9", "initials"), ("Enter", "done")]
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
        self._round = self._player.round()
        self._view = _view_of(self._round, self._game.rules.ghost, flashing=True)
        self._playback = Playback()

    def pause(self) -> None:
        self._playback.paused = True

    def press(self, name: str, text: str = "") -> None:
        key = place_of(name, ())
        self.finished |= key in ("q", "escape")
        self._playback.press(key)

    def frame(self) -> None:
        for _ in range(1 if self._ended() else self._playback.ticks()):
            if self._ended():
                self._view.update(0, 0)
            else:
                self._view.tick(self._round)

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


def _view_of(played: Round, ghost: bool, flashing: bool) -> View:
    if isinstance(played, Duel):
        return DuelView(played, ghost, flashing)
    return View(played.game, ghost, flashing)
