"""The best five games for each rule set and mode."""

import json

from ..core import MODES, RULE_SETS, mode_named
from . import whole
from .settings import are_initials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Game, Rules
    from ..drivers.storage import Store

    Entry = list[Any]  # initials, score, lines, level, ticks

FILE = "scores"
VERSION = 1
PLACES = 5
_HIGHEST = (0, 999_999, 9_999, 99, (1 << 30) - 1)


def _ranked_by(mode: str) -> str:
    return mode_named(mode).ranked_by if mode in MODES else "score"


def tidy(fields: "dict[str, Any]") -> str:
    """Correct an edited file's fields in place. Says what had to be dropped, if anything."""
    from ._edited import tidy_scores

    return tidy_scores(fields, _bad_column, _rank, PLACES)


def key(rules: "Rules") -> str:
    """What its scores are kept under: its name and, for an added one, a mark of how it plays."""
    if rules.name in RULE_SETS:
        return rules.name
    from ._added import mark

    return rules.name + "." + mark(rules)


def best(store: "Store", rules: str, mode: str) -> "Entry | None":
    """The first entry of a table, found without loading the others."""
    text = store.peek(FILE, f"{rules}/{mode}".lower()).split(b"]")[0]
    try:
        entry: Entry = json.loads(text[text.rindex(b"[") :] + b"]")
    except ValueError:
        return None
    return entry if _bad_column(entry) is None else None


class Scores:
    def __init__(self, store: "Store") -> None:
        self.latest: int | None = None  # where `add` or `rename` last saw its game
        self._store = store
        self._initials = ""
        self._fields: dict[str, Any] | None = store.load(FILE, VERSION)

    def table(self, rules: str, mode: str) -> "list[Entry]":
        """Best first. A damaged entry is left out, and the rest are kept."""
        if self._fields is None:
            self._fields = self._store.load(FILE, VERSION)
        name = f"{rules}/{mode}".lower()
        if not _is_tidy(self._fields, name, mode) and tidy(self._fields):
            self._store.update(FILE, VERSION, tidy)
        return list(self._fields.get("tables", {}).get(name, ()))

    def place(self, game: "Game") -> int | None:
        """Where a finished game belongs, from 0; None if nowhere. A tie goes to the older game."""
        return _place(self.table(key(game.rules), game.mode), game)

    def add(self, game: "Game", initials: str) -> bool:
        """Put the game in its place, if it has one. False if that could not be saved."""
        self.latest = None
        return self.place(game) is None or self._write(game, None, initials)

    def rename(self, game: "Game", place: int, initials: str) -> bool:
        """Sign the game that was added at `place`, wherever other games have pushed it since."""
        return self._write(game, place, initials)

    def _write(self, game: "Game", place: int | None, initials: str) -> bool:
        name = f"{key(game.rules)}/{game.mode}".lower()
        entry = [initials, game.score, game.lines, game.level, game.ticks]

        def change(fields: "dict[str, Any]") -> bool | str:
            why = "" if _is_tidy(fields, name, game.mode) else tidy(fields)
            old = fields.setdefault("tables", {}).get(name, [])
            table = old[:]
            if place is None:
                self.latest = _place(table, game)
                if self.latest is not None:
                    table.insert(self.latest, entry)
            else:
                self.latest = None
                for index in range(place, len(table)):
                    if table[index][1:] == entry[1:] and self._initials in ("", table[index][0]):
                        table[index], self.latest = entry, index
                        break
            fields["tables"][name] = table[:PLACES]
            self._fields = fields
            return why or table != old

        self._fields = None  # a board may have no room for two readings
        saved = self._store.update(FILE, VERSION, change)
        if saved:
            self._initials = initials
        return saved


def _rank(mode: str, entry: "Entry") -> int:
    """The lower, the better."""
    by = _ranked_by(mode)
    return int(entry[4] if by == "time" else -entry[4] if by == "endurance" else -entry[1])


def _place(table: "list[Entry]", game: "Game") -> int | None:
    rank = _rank(game.mode, ["", game.score, 0, 0, game.ticks])
    ahead = sum(_rank(game.mode, entry) <= rank for entry in table)
    by = _ranked_by(game.mode)
    counts = game.won if by == "time" else by == "endurance" or (by == "score" and game.score > 0)
    return ahead if counts and ahead < PLACES else None


def _bad_column(entry: object) -> int | None:
    """None for a good entry, and -1 for one of the wrong shape."""
    if not isinstance(entry, list) or len(entry) != 5:
        return -1
    for column in range(1, 5):
        if not whole(entry[column], 0, _HIGHEST[column]):
            return column
    return None if are_initials(entry[0]) else 0


def _is_tidy(fields: "dict[str, Any]", name: str, mode: str) -> bool:
    """Looks into the one table only, since checking them all would take a board too long."""
    tables = fields.get("tables", None if fields else {})
    if not isinstance(tables, dict):
        return False
    for each in tables:
        if each != each.lower() or " " in each or "/" not in each:
            return False
    table = tables.get(name, [])
    if not isinstance(table, list) or len(table) > PLACES:
        return False
    for index, entry in enumerate(table):
        if _bad_column(entry) is not None or (
            index and _rank(mode, entry) < _rank(mode, table[index - 1])
        ):
            return False
    return True
