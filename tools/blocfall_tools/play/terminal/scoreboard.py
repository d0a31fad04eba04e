"""A finished game's place among the high scores, and signing it."""

from blocfall.core import Game
from blocfall.saves.scores import load_table
from blocfall.saves.settings import Settings
from blocfall.session.result import Result, ranked_figure
from blocfall_tools.config.keymap import initial
from blocfall_tools.play.terminal.view import PANEL_WIDTH, Line, wrapped

_INITIALS = 3


class Scoreboard:
    """Making one saves the score under the last initials, so that no way out can lose it."""

    def __init__(self, game: Game, settings: Settings) -> None:
        self._game, self._settings = game, settings
        self._result = Result(game)
        self._result.record(settings)
        self._result.judge(settings.store)
        self.medal = self._result.medal
        self._refresh()
        self._typed = ""
        self.signing = False

    @property
    def can_sign(self) -> bool:
        return self._result.place is not None

    def type(self, name: str, text: str) -> None:
        """Take a keystroke while `signing`. Each letter is kept as it is typed."""
        if name == "backspace":
            self._typed = self._typed[:-1]
        elif name in ("enter", "escape"):
            self._typed, self.signing = "", False
        elif letter := initial(name, text):
            self._typed = (self._typed + letter)[:_INITIALS]
        if self._typed:
            self._result.sign(self._typed.ljust(_INITIALS, "-"))
            self._refresh()

    def lines(self) -> list[Line]:
        if self._message and not self.signing:  # The panel has no room for both.
            return wrapped(self._message)
        game = self._game
        table = self._table
        lines = (
            [("A NEW BEST" if self._result.place == 0 else "HIGH SCORES", "bold")] if table else []
        )
        for place, entry in enumerate(table):
            initials, ours = entry[0], place == self._result.place
            if ours and self.signing:
                initials = self._typed.ljust(_INITIALS, "_")
            label = f"{place + 1} {initials}"
            figure = ranked_figure(game.mode, entry)
            lines.append(
                (label + figure.rjust(PANEL_WIDTH - len(label)), "reverse" if ours else "")
            )
        return lines

    def _refresh(self) -> None:
        store = self._settings.store
        self._table = load_table(store, self._game.rules, self._game.mode)
        self._message = self._result.problem or (store.notices.pop(0) if store.notices else "")
