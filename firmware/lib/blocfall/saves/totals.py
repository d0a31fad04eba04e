"""All that has ever been played on this board, and the record against each opponent."""

from .store import is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..core import Game
    from .store import Faults, Fields, Store

VERSION = 1  # Both files have this version.
TOTALS = ("games", "pieces", "lines", "quads", "seconds")
OPPONENTS = ("bot 1", "bot 2", "bot 3", "bot 4", "bot 5", "cable")
_MOST_TOTAL = 999_999_999
_MOST_WINS = 999_999
_BAD_COUNT = "has a bad count"


def load_totals(store: "Store") -> list[int]:
    """The counts come in the order of TOTALS."""
    return _totals(store.load("totals", VERSION))


def add_game(store: "Store", game: "Game") -> None:
    """Count a game that has ended or been given up, unless it had hardly begun."""

    def change(old: "Fields", faults: "Faults") -> "Fields":
        counts = _totals(old)
        if old and old != dict(zip(TOTALS, counts)):
            faults.add(_BAD_COUNT)
        gains = (1, game.placed, game.lines, game.quads, (game.ticks + 30) // 60)
        return dict(zip(TOTALS, _sums(counts, gains, _MOST_TOTAL)))

    if game.placed:
        store.update("totals", VERSION, change)


def load_wins(store: "Store") -> list[list[int]]:
    """For each of OPPONENTS, it gives the matches won and lost, and the games won and lost."""
    fields = store.load("wins", VERSION)
    return [_wins(fields.get(name)) for name in OPPONENTS]


def add_wins(store: "Store", opponent: str, gains: "Sequence[int]") -> list[int]:
    """Add to one opponent's four counts, and return them. `store.problem` tells of a failure."""
    counts = [0] * 4

    def change(old: "Fields", faults: "Faults") -> "Fields":
        fields = {name: _wins(old[name]) for name in OPPONENTS if name in old}
        if fields != old:
            faults.add(_BAD_COUNT)
        counts[:] = _sums(_wins(old.get(opponent)), gains, _MOST_WINS)
        if any(gains):
            fields[opponent] = counts
        return fields

    store.update("wins", VERSION, change)
    return counts


def _totals(fields: "Fields") -> list[int]:
    return [fields[name] if is_within(fields.get(name), 0, _MOST_TOTAL) else 0 for name in TOTALS]


def _wins(saved: "Any") -> list[int]:
    is_valid = type(saved) is list and [is_within(n, 0, _MOST_WINS) for n in saved] == [True] * 4
    return saved if is_valid else [0] * 4


def _sums(counts: list[int], gains: "Sequence[int]", most: int) -> list[int]:
    return [min(count + gain, most) for count, gain in zip(counts, gains)]
