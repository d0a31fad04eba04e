"""All that has ever been played on this board."""

from . import whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Game
    from ..drivers.storage import Store

FILE = "totals"
VERSION = 1
FIELDS = ("games", "pieces", "lines", "quads", "seconds")
_MOST = 999_999_999


def load(store: "Store") -> list[int]:
    """In the order of FIELDS."""
    return _counts(store.load(FILE, VERSION))


def add(store: "Store", game: "Game") -> None:
    """Count a game that has ended or been given up, unless it had hardly begun."""
    gains = (1, game.placed, game.lines, game.quads, (game.ticks + 30) // 60)

    def change(fields: "dict[str, Any]") -> bool | str:
        counts = _counts(fields)
        sound = not fields or counts == [fields.get(name) for name in FIELDS]
        for name, count, gain in zip(FIELDS, counts, gains):
            fields[name] = min(count + gain, _MOST)
        return sound or "has a bad count"

    if game.placed:
        store.update(FILE, VERSION, change)


def _counts(fields: "dict[str, Any]") -> list[int]:
    return [fields[name] if whole(fields.get(name), 0, _MOST) else 0 for name in FIELDS]
