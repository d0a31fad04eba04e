"""A race against the player's best sprint. A board loads this only to play one."""

from ..core.events import CLEARED
from ..saves import scores
from ..saves.store import is_within
from .round import AHEAD, BEHIND, CHEERED, Round

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Game
    from ..saves.store import Store
    from .round import Player

_VERSION = 1
_MOST_TENTHS = 999


class Sprint(Round):
    """At every ten lines but the last, it writes in `gap` the seconds ahead (-) or behind (+)."""

    gap: bytearray

    def __init__(self, game: "Game", player: "Player", store: "Store") -> None:
        super().__init__(game, player)
        self.gap = bytearray(b"  0.0")
        self._best = _best_splits(store, game)

    def tick(self) -> int:
        game, events = self.game, Round.tick(self)  # super() would allocate.
        ten = game.lines // 10 - 1
        if not (events & CLEARED and 0 <= ten < len(self._best) and game.splits[ten] == game.ticks):
            return events
        late = game.ticks - self._best[ten]
        tenths, gap = min((abs(late) + 3) // 6, _MOST_TENTHS), self.gap
        sign = 43 if late > 0 else 45  # These are + and -.
        gap[0] = sign if tenths > 99 else 32
        gap[1] = 48 + tenths // 100 if tenths > 99 else sign
        gap[2], gap[4] = 48 + tenths // 10 % 10, 48 + tenths % 10
        self.cheers = (self.cheers if events & CHEERED else 0) | (BEHIND if late > 0 else AHEAD)
        return events | CHEERED


def save_splits(store: "Store", game: "Game") -> None:
    store.save(_file_of(game), _VERSION, {"splits": game.splits})


def _best_splits(store: "Store", game: "Game") -> list[int]:
    """When the best game passed each ten lines. If that was not kept, its pace is taken as even."""
    table, count = scores.load_table(store, game.rules, game.mode), len(game.splits)
    if not table:
        return []
    time = table[0][4]
    kept = store.load(_file_of(game), _VERSION).get("splits")
    is_valid = type(kept) is list and [is_within(tick, 1, time) for tick in kept] == [True] * count
    if is_valid and kept and kept[-1] == time:
        return list(kept[:-1])
    return [time * ten // count for ten in range(1, count)]


def _file_of(game: "Game") -> str:
    return "splits-" + scores.key(game.rules)
