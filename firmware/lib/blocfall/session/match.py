"""A match, which is won by the first to win two games; and the record against each opponent."""

from ..saves import whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..drivers.storage import Store

FILE = "wins"
VERSION = 1
OPPONENTS = ("bot 1", "bot 2", "bot 3", "bot 4", "bot 5", "cable")
_MOST = 999_999


def records(store: "Store") -> list[list[int]]:
    """For each of OPPONENTS: the matches won and lost, and the games won and lost."""
    fields = store.load(FILE, VERSION)
    return [_counts(fields.get(name)) for name in OPPONENTS]


def _counts(saved: "Any") -> list[int]:
    sound = type(saved) is list and len(saved) == 4 and all(whole(n, 0, _MOST) for n in saved)
    return list(saved) if sound else [0] * 4


class Match:
    """`wins` is this player's games, and then the opponent's. A draw counts for neither."""

    def __init__(self, opponent: str) -> None:
        self.opponent = opponent
        self.wins = [0, 0]
        self.record = [0] * 4  # as in `records`, once a game is settled

    def score(self) -> str:
        return f"{self.wins[0]}:{self.wins[1]}"

    def over(self) -> bool:
        return max(self.wins) == 2

    def go_on(self) -> None:
        """To the next game, which may be the first of a rematch."""
        if self.over():
            self.wins = [0, 0]

    def settle(self, verdict: int, store: "Store") -> bool:
        """Count a win (1), a loss (-1) or a draw (0). False if the record could not be saved."""
        side = int(verdict < 0)
        self.wins[side] += abs(verdict)

        def change(fields: "dict[str, Any]") -> bool | str:
            self.record = counts = _counts(fields.get(self.opponent))
            sound = counts == fields.get(self.opponent, counts)
            counts[side] = min(counts[side] + self.over(), _MOST)
            counts[2 + side] = min(counts[2 + side] + abs(verdict), _MOST)
            fields[self.opponent] = counts
            return verdict != 0 and (sound or "has a bad count")

        return store.update(FILE, VERSION, change)

    def words(self, verdict: int) -> tuple[str, str]:
        """What is said of the game that was just settled, and of the match."""
        word = ("draw", "you win", "you lose")[verdict]
        return word, f"Y{word[1:]} the match" if self.over() else "First to two wins"
