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


def put_down(match: Match, rival: Game, bot: Bot) -> "dict[str, Any]":
    """What a suspended game needs besides the player's own."""
    return {"wins": match.wins, "rival": rival.snapshot(), "bot": bot.snapshot()}


def pick_up(game: Game, extra: "dict[str, Any]") -> tuple[Match, Game, Bot]:
    """The reverse. Raises ValueError if it is damaged."""
    rival = Game.restore(extra.get("rival"))
    bot, wins = Bot.restore(rival, extra.get("bot")), extra.get("wins")
    size = game.mode, game.rules.width, game.rules.height
    if (
        wins not in ([0, 0], [0, 1], [1, 0], [1, 1])
        or not bot.strength
        or rival.over
        or (rival.mode, rival.rules.width, rival.rules.height) != size
    ):
        raise ValueError("the match is damaged")
    match = Match(OPPONENTS[bot.strength - 1])
    match.wins = [int(count) for count in wins]
    return match, rival, bot
