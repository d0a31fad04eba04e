"""The best five games for each rule set and mode."""

from ._record import whole
from .settings import are_initials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Game
    from ..drivers.storage import Store

    Entry = list[Any]  # initials, score, lines, level, ticks

FILE = "scores"
VERSION = 1
PLACES = 5
_HIGHEST = (999_999, 9_999, 99, (1 << 30) - 1)


def by_time(mode: str) -> bool:
    return mode == "sprint"


def is_entry(entry: object) -> bool:
    return (
        isinstance(entry, list)
        and len(entry) == 5
        and are_initials(entry[0])
        and all(whole(value, 0, most) for value, most in zip(entry[1:], _HIGHEST))
    )


class Scores:
    def __init__(self, store: "Store") -> None:
        self._store = store
        self._tables = store.load(FILE, VERSION).get("tables", {})
        if not isinstance(self._tables, dict):
            store.distrust(FILE)
            self._tables = {}

    def table(self, rules: str, mode: str) -> "list[Entry]":
        """Best first. A damaged entry is left out, and the rest are kept."""
        entries = self._tables.get(f"{rules}/{mode}")
        if not isinstance(entries, list):
            return []
        return [entry for entry in entries if is_entry(entry)][:PLACES]

    def place(self, game: "Game") -> int | None:
        """Where a finished game belongs, from 0; None if nowhere. A tie goes to the older game."""
        table = self.table(game.rules.name, game.mode)
        if by_time(game.mode):
            counts, ahead = game.won, sum(entry[4] <= game.ticks for entry in table)
        else:
            counts, ahead = game.score > 0, sum(entry[1] >= game.score for entry in table)
        return ahead if counts and ahead < PLACES else None

    def add(self, game: "Game", initials: str) -> bool:
        """Put the game in its place, if it has one. False if that could not be saved."""
        place = self.place(game)
        if place is None:
            return True
        table = self.table(game.rules.name, game.mode)
        table.insert(place, [initials, game.score, game.lines, game.level, game.ticks])
        return self._save(game, table[:PLACES])

    def rename(self, game: "Game", place: int, initials: str) -> bool:
        table = self.table(game.rules.name, game.mode)
        if table[place][0] == initials:
            return True
        table[place][0] = initials
        return self._save(game, table)

    def _save(self, game: "Game", table: "list[Entry]") -> bool:
        self._tables[f"{game.rules.name}/{game.mode}"] = table
        return self._store.save(FILE, VERSION, {"tables": self._tables}, changed=True)
