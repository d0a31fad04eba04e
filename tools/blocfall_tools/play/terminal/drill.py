"""A drill in the terminal."""

from blocfall.core.events import LOCKED
from blocfall.saves.settings import Settings
from blocfall.session.drill import Attempt, Drill, note_solved
from blocfall_tools.config.keymap import Keymap
from blocfall_tools.play.terminal.bindings import bindings, first
from blocfall_tools.play.terminal.layouts import place_of
from blocfall_tools.play.terminal.presses import Holds, Taps
from blocfall_tools.play.terminal.scenes import Scene
from blocfall_tools.play.terminal.screen import Picture
from blocfall_tools.play.terminal.view import View, wrapped


class DrillPlay(Scene):
    def __init__(
        self, drill: Drill, settings: Settings, keymap: Keymap, presses: Holds | Taps
    ) -> None:
        self._drill, self._settings, self._keymap, self._presses = drill, settings, keymap, presses
        self._begin(watching=False)

    def _begin(self, watching: bool) -> None:
        settings, self._watching, self._problem = self._settings, watching, ""
        attempt = (
            Attempt(self._drill) if watching else Attempt(self._drill, self._presses, settings)
        )
        self._attempt = attempt
        self._view = View(attempt.game, settings.shows_ghost(self._drill.rules), settings.flashing)
        self._view.pieces = len(self._drill.pieces)
        self._bindings = bindings(attempt.game, self._keymap, settings.swap_turns)
        self._presses.clear()

    def pause(self) -> None:
        self._presses.clear()  # Nothing falls in a drill.

    def press(self, name: str, text: str = "") -> None:
        key = place_of(name, self._keymap.actions)
        action = self._keymap.actions.get(key)
        if action == "quit":
            self.finished = True
        elif action == "new_game" or key == "enter":
            self._begin(watching=False)
        elif key in self._bindings.keys:
            self._presses.press(key, self._bindings.keys[key])
        elif key == "tab" and self._drill.moves:
            self._begin(watching=True)

    def release(self, name: str) -> None:
        self._presses.release(place_of(name, self._keymap.actions))

    def frame(self) -> None:
        attempt, store = self._attempt, self._settings.store
        if self._attempt.verdict:
            return
        events = attempt.tick()
        self._view.update(events, 0)
        if events & LOCKED:
            self._presses.piece_locked()
        if attempt.verdict == 1 and not self._watching and not note_solved(store, self._drill.key):
            self._problem = store.problem

    def picture(self) -> Picture:
        drill, attempt = self._drill, self._attempt
        hints = [*self._bindings.hints, (first(self._keymap, "new_game"), "again")]
        hints += [("Tab", "watch")] * bool(drill.moves) + [(first(self._keymap, "quit"), "quit")]
        notes = [(line, "") for line, _ in wrapped(drill.hint)]
        notes += wrapped(self._problem or drill.aim())
        banner = "" if self._watching else "SOLVED" if attempt.verdict == 1 else "NOT YET"
        return self._view.draw(hints, notes, banner if attempt.verdict else "", hidden=False)
