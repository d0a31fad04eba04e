"""A game against another that is played on this machine: the bot's, or a replay of the bot's."""

from ..core import Game
from ..core.bot import Bot
from . import Seat
from .match import OPPONENTS, Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..interfaces import Player
    from . import Setup


def rival_game(setup: "Setup") -> Game:
    """The same rules, level and pieces. The player's handling is for the player alone."""
    given = setup.arguments
    return Game(setup.rules, given.get("seed", 1), given.get("level"), mode=given["mode"])


class Duel(Seat):
    """A seat whose `tick` also plays the rival's game, and carries the attacks across."""

    def __init__(self, game: Game, player: "Player", rival: Game, its_player: "Player") -> None:
        super().__init__(game, player)
        self.rival, self.its_player = rival, its_player
        self.received = rival.sent
        self.unseen = 0  # the rival's events, which whoever draws it clears
        self.verdict: int | None = None  # 1 for a win, -1 for a loss and 0 for a draw

    def tick(self) -> int:
        game, rival = self.game, self.rival
        sent = game.sent
        events = game.tick(self.player.keys())
        self.unseen |= rival.tick(self.its_player.keys())
        if game.sent != sent:
            rival.receive(game.sent - sent)
        if rival.sent != self.received:
            game.receive(rival.sent - self.received)
            self.received = rival.sent
        if (game.over or rival.over) and self.verdict is None:
            self.verdict = rival.over - game.over
            self.unseen |= rival.win()
            events |= game.win()
        return events


class Rival:
    """The bot and its game, for a new game of a match; it becomes the setup's `rival`.

    With no match, it takes all from a suspended setup, and raises ValueError if that is damaged.
    """

    def __init__(self, setup: "Any", match: Match | None = None) -> None:
        if match:
            self.game = rival_game(setup)
            self.bot = Bot(self.game, OPPONENTS.index(match.opponent) + 1)
        else:
            self.game = game = Game.restore(setup.extra.get("rival"))
            self.bot, wins = Bot.restore(game, setup.extra.get("bot")), setup.extra.get("wins")
            ours = setup.game()
            if (
                wins not in ([0, 0], [0, 1], [1, 0], [1, 1])
                or not self.bot.strength
                or (game.over, game.mode, game.rules.name) != (False, ours.mode, ours.rules.name)
            ):
                raise ValueError("the match is damaged")
            match = Match(OPPONENTS[self.bot.strength - 1])
            match.wins = [int(count) for count in wins]
        self.match = match
        setup.rival = self

    def extra(self) -> "dict[str, Any]":
        """What a suspended game needs besides the player's own."""
        return {"wins": self.match.wins, "rival": self.game.snapshot(), "bot": self.bot.snapshot()}
