"""A game against the bot in the terminal: the two wells side by side, and the match's score."""

from blocfall.saves.store import Store
from blocfall.session.duel import Duel
from blocfall.session.setup import Setup
from blocfall_tools.play.terminal.bindings import Hint
from blocfall_tools.play.terminal.screen import Picture
from blocfall_tools.play.terminal.view import PANEL_WIDTH, WELL_X, Line, View, table, wrapped

_NEXT_WIDTH = 10


class DuelView(View):
    """The rival's well takes the place of the keys, which are listed while the wells are hidden."""

    def __init__(self, duel: Duel, ghost: bool, flashing: bool) -> None:
        super().__init__(duel.game, ghost, flashing)
        self._duel = duel
        self._rival = View(duel.rival, ghost=False, flashing=flashing)
        self._rival.plain = True

    def update(self, events: int, cheers: int) -> None:
        super().update(events, cheers)
        self._rival.update(self._duel.rival_events, 0)
        self._duel.rival_events = 0

    def figures(self) -> list[tuple[str, str]]:
        game = self._game
        return [
            ("Match", self._duel.score()),
            ("Level", str(game.level)),
            ("Lines", str(game.lines)),
            ("Rows sent", str(game.sent)),
            ("Received", str(self._duel.received)),
        ]

    def verdict(self) -> str:
        return self._duel.words()[0]

    def draw(self, hints: list[Hint], notes: list[Line], banner: str, hidden: bool) -> Picture:
        if hidden:
            return super().draw(hints, notes, banner, hidden)
        game, across = self._game, 2 * self._game.rules.width + 2
        keys = [(f"{key} {action}"[:PANEL_WIDTH], "") for key, action in hints[-3:]]
        picture = super().draw([], notes, banner, hidden)
        if all((y, 0) not in picture.cells for y in range(picture.height - 3, picture.height)):
            for y, line in enumerate(keys, picture.height - len(keys)):
                picture.write(0, y, *line)
        floor = self._top + game.rules.height
        for y in range(floor - min(game.incoming, game.rules.height), floor):
            picture.write(WELL_X - 1, y, "!", "red_on_red")

        shift = across + _NEXT_WIDTH
        for (y, x), cell in self._rival.draw([], [], "", hidden).cells.items():
            if WELL_X <= x < WELL_X + across:
                picture.cells[y, x + shift] = cell
        name = f" {self._duel.opponent.upper()} "
        picture.write(WELL_X + shift + (across - len(name)) // 2, floor, name, "bold")
        picture.width = WELL_X + shift + across
        return picture


class MatchBoard:
    """Stands in for the scoreboard. Making one counts the game, and saves the record."""

    signing = can_sign = False

    def __init__(self, duel: Duel, store: Store, next_game: Setup) -> None:
        problem = duel.settle(store, next_game)
        self._lines = wrapped(problem or duel.words()[1]) + table([("Matches", duel.record)])

    def lines(self) -> list[Line]:
        return self._lines

    def type(self, name: str, text: str) -> None:
        """There is nothing to sign."""
