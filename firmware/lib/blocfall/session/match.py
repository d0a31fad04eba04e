"""A round of versus, and the match that it is part of. The first to win two games wins that."""

from ..saves.totals import add_game, add_wins
from .round import Round, clock
from .setup import chosen, retire, suspend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Game
    from ..saves.settings import Settings
    from ..saves.store import Store
    from .round import Player
    from .setup import Setup

# For a draw, a win and a loss, so that a verdict is its index: the word for serial, the heading,
# and the note for the game that ends the match.
_WORDS = (
    ("draw", "draw", ""),
    ("win", "you win", "You win the match"),
    ("loss", "you lose", "You lose the match"),
)


class MatchRound(Round):
    """A subclass plays or follows the `rival`, which is as much of a `Game` as a well needs."""

    def __init__(self, game: "Game", player: "Player", setup: "Setup", rival: "Any") -> None:
        super().__init__(game, player)
        self.opponent, self.wins = setup.opponent, list(setup.wins)
        self.rival = rival
        self.rival_events = 0  # They gather here until whoever draws the rival clears them.
        self.received = 0  # This many rows have come from the rival.

    def score(self) -> str:
        return f"{self.wins[0]}:{self.wins[1]}"

    def ends_the_match(self) -> bool:
        return max(self.wins) == 2

    def settle(self, store: "Store", next_game: "Setup | None") -> str:
        """Count the verdict, in the match and in the saves. Returns why not, if a save fails.

        If the match goes on, it is suspended at `next_game`, unless there is none.
        """
        games = [int(self.verdict == 1), int(self.verdict == -1)]
        self.wins = [self.wins[0] + games[0], self.wins[1] + games[1]]
        matches = games if self.ends_the_match() else [0, 0]
        self.record = "{}:{}".format(*add_wins(store, self.opponent, matches + games)[:2])
        problem = store.problem
        if not next_game or self.ends_the_match():
            retire(store, self.game)
            return problem
        add_game(store, self.game)
        next_game.wins = self.wins
        return problem if suspend(store, next_game, self.game) else store.problem

    def words(self) -> tuple[str, str]:
        """What is said of the game, and of the match, once the game is settled."""
        _, heading, note = _WORDS[self.verdict or 0]
        return heading, note if self.ends_the_match() else "First to two wins"

    def figures(self) -> list[tuple[str, str]]:
        return [
            ("rows sent", str(self.game.sent)),
            ("received", str(self.received)),
            ("time", clock(self.game.ticks)),
            ("against", self.opponent),
            ("matches", self.record),
        ]

    def serial_line(self) -> str:
        return (
            f"{super().serial_line()} result={_WORDS[self.verdict or 0][0]} "
            f"sent={self.game.sent} received={self.received} match={self.score()}"
        )

    def next_setup(self, settings: "Settings", seed: int) -> "Setup":
        """The next game of the match, or the first of a rematch."""
        setup = chosen(settings, seed, self.game.rules, self.game.mode)
        setup.opponent = self.opponent
        if not self.ends_the_match():
            setup.wins = self.wins
        return setup


def forfeit(store: "Store", setup: "Setup", game: "Game") -> None:
    """A match that is given up after any of its games has been decided counts as lost."""
    retire(store, game)
    if any(setup.wins):
        add_wins(store, setup.opponent, (0, 1, 0, 0))
