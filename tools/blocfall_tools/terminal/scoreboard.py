"""A finished game's place among the high scores, and signing it."""

import textwrap

from blocfall.core import Game
from blocfall.saves.scores import Scores, by_time
from blocfall.saves.settings import INITIALS, Settings
from blocfall_tools.terminal.view import PANEL_WIDTH, Line
from blocfall_tools.terminal.words import clock

_INITIALS = 3


class Scoreboard:
    """Making one saves the score under the last initials, so that no way out can lose it."""

    def __init__(self, game: Game, settings: Settings) -> None:
        self._game, self._settings = game, settings
        self._scores = Scores(settings.store)
        self._saved = self._scores.add(game, settings.initials)
        self._message = self._news(self._saved)
        self._typed = ""
        self.signing = False

    @property
    def can_sign(self) -> bool:
        return self._saved and self._scores.latest is not None

    def type(self, name: str) -> None:
        """Take a keystroke while `signing`."""
        if name == "backspace":
            self._typed = self._typed[:-1]
        elif name in ("enter", "escape"):
            if name == "enter" and self._typed:
                self._sign(self._typed.ljust(_INITIALS, "-"))
            self._typed, self.signing = "", False
        elif len(name) == 1 and name.upper() in INITIALS:
            self._typed = (self._typed + name.upper())[:_INITIALS]

    def lines(self) -> list[Line]:
        if self._message and not self.signing:  # the panel has no room for both
            return [(line, "bold") for line in textwrap.wrap(self._message, PANEL_WIDTH)]
        game = self._game
        table = self._scores.table(game.rules.name, game.mode)
        lines = [("HIGH SCORES", "bold")] if table else []
        for place, (initials, score, _, _, ticks) in enumerate(table):
            ours = place == self._scores.latest
            if ours and self.signing:
                initials = self._typed.ljust(_INITIALS, "_")
            label = f"{place + 1} {initials}"
            figure = clock(ticks) if by_time(game.mode) else f"{score:,}"
            lines.append(
                (label + figure.rjust(PANEL_WIDTH - len(label)), "reverse" if ours else "")
            )
        return lines

    def _sign(self, initials: str) -> None:
        assert self._scores.latest is not None
        self._saved = self._scores.rename(self._game, self._scores.latest, initials)
        self._settings.initials = initials
        self._message = self._news(self._saved and self._settings.save())

    def _news(self, saved: bool) -> str:
        store = self._settings.store
        if not saved:
            return store.problem
        return store.notices.pop(0) if store.notices else ""
