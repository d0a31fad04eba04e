"""The best five games for each rule set and mode.

Each rule set has a file of its own, so that neither memory nor the time to save grows with use.
A table is named "rules/mode", and has the best game first.
"""

from ..core import MODES, mode_named
from .catalogue import NAME_LETTERS
from .settings import are_initials
from .store import Faults, is_within, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..core import Game, Rules
    from .store import Fields, Store

    Entry = list[Any]  # An entry has a value for each of _COLUMNS. The time is in ticks.
    Tables = dict[str, list[Entry]]

VERSION = 2
PLACES = 5
_COLUMNS = ("initials", "score", "lines", "level", "time")
_HIGHEST = (0, 999_999, 9_999, 99, (1 << 30) - 1)


def key(rules: "Rules") -> str:
    """What a rule set's scores are kept under. An added one's name gets a mark of how it plays."""
    if rules.built_in:
        return rules.name
    from .added_rules import mark

    return rules.name + "." + mark(rules)


def file_of(table: str) -> str:
    """The name of the file that holds a table."""
    rules = table.split("/")[0].strip().lower()[:40]
    if rules.strip(NAME_LETTERS + "."):
        rules = "other"
    return "scores-" + rules


def load_table(store: "Store", rules: "Rules", mode: str) -> "list[Entry]":
    """A damaged entry is left out, and the file is then repaired."""
    name = _table_name(rules, mode)
    faults = Faults()
    table = tidy(store.load(file_of(name), VERSION), faults, name).get(name, [])
    if faults.count:
        store.update(file_of(name), VERSION, lambda old, faults: {"tables": tidy(old, faults)})
    return table


def add(store: "Store", game: "Game", initials: str) -> int | None:
    """Save a finished game, and return its place from 0. A tie goes to the older game.

    It returns None if the game earns no place, or if `store.problem` says that the save failed.
    """
    by = _ranked_by(game.mode)
    earned = game.score if by == "score" else game.won if by == "time" else game.placed
    counts = earned and by != "none"

    def insert(table: "list[Entry]") -> int | None:
        place = _insert(table, _entry(game, initials), by) if counts else PLACES
        del table[PLACES:]
        return place if place < PLACES else None

    return _edit(store, game, insert)


def rename(store: "Store", game: "Game", place: int, old: str, new: str) -> int | None:
    """Change the initials of the game that was added at `place`, and return its place now.

    Another program may have pushed it down the table since, or off it.
    """

    def replace(table: "list[Entry]") -> int | None:
        for index in range(place, len(table)):
            if table[index] == _entry(game, old):
                table[index] = _entry(game, new)
                return index
        return None

    return _edit(store, game, replace)


def tidy(fields: "Fields", faults: Faults, only: str = "") -> "Tables":
    """The good tables of a file, or `only` one of them. A person may have edited the file."""
    given = fields.get("tables", None if fields else {})
    tables: Tables = {}
    if not isinstance(given, dict):
        faults.add("has no score tables")
        return tables
    for name, entries in given.items():
        join(tables, name, entries, faults, only)
    return tables


def join(
    tables: "Tables", given_name: object, entries: object, faults: Faults, only: str = ""
) -> None:
    """Add entries to a table, in order, but for those that it has already."""
    name = given_name.lower() if isinstance(given_name, str) else ""
    name = "/".join([part.strip() for part in name.split("/")])
    if only and name != only:
        return
    if "/" not in name or not isinstance(entries, list):
        faults.add(f'has a bad table, "{printable(name, 18)}"')
        return
    table = tables.setdefault(name, [])
    earlier, by = table[:], _ranked_by(name.split("/")[-1])
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, list) and entry and isinstance(entry[0], str):
            entry = [entry[0].strip().upper()] + entry[1:]
        fault = _fault_in(entry)
        if fault:
            faults.add(f"{printable(name, 18)} entry {number}: {fault}")
        elif entry not in earlier:
            _insert(table, entry, by)
    if len(table) > PLACES:
        faults.add(f"{printable(name, 18)} has over {PLACES} entries")
        del table[PLACES:]


def _edit(store: "Store", game: "Game", edit: "Callable[[list[Entry]], int | None]") -> int | None:
    """Let `edit` change the game's table, and return the place that it gives."""
    name = _table_name(game.rules, game.mode)
    place = None

    def change(old: "Fields", faults: Faults) -> "Fields":
        nonlocal place
        tables = tidy(old, faults)
        place = edit(tables.setdefault(name, []))
        return old if place is None and not faults.count else {"tables": tables}

    return place if store.update(file_of(name), VERSION, change) else None


def _table_name(rules: "Rules", mode: str) -> str:
    return f"{key(rules)}/{mode}".lower()


def _entry(game: "Game", initials: str) -> "Entry":
    return [initials, game.score, game.lines, game.level, game.ticks]


def _ranked_by(mode: str) -> str:
    return mode_named(mode).ranked_by if mode in MODES else "score"


def _insert(table: "list[Entry]", entry: "Entry", by: str) -> int:
    """Put an entry after all that are as good, and return its place."""
    column, sign = (4, -1) if by == "time" else (4, 1) if by == "endurance" else (1, 1)
    place = len(table)
    while place and sign * entry[column] > sign * table[place - 1][column]:
        place -= 1
    table.insert(place, entry)
    return place


def _fault_in(entry: object) -> str:
    if not isinstance(entry, list) or len(entry) != 5:
        return "not 5 values"
    for column in range(1, 5):
        if not is_within(entry[column], 0, _HIGHEST[column]):
            return "bad " + _COLUMNS[column]
    return "" if are_initials(entry[0]) else "bad initials"
