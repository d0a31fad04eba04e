"""A game against another that is played on this machine: the bot's, or a replay of the bot's."""

from ..core import Game
from ..core.bot import Bot
from ..saves.totals import OPPONENTS
from .match import MatchRound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..saves.store import Fields
    from .round import Player
    from .setup import Setup


class Rival:
    """The bot and its game, for a new or a suspended setup. Raises ValueError for a damaged one.

    A suspended setup learns its opponent and its wins here.
    """

    def __init__(self, setup: "Setup") -> None:
        if setup.restored:
            self.game = game = Game.restore(setup.saved.pop("rival", None))
            self._bot = Bot.restore(game, setup.saved.pop("bot", None))
            wins, ours = setup.saved.get("wins"), setup.restored
            if (
                wins not in ([0, 0], [0, 1], [1, 0], [1, 1])
                or not self._bot.strength
                or (game.over, game.mode, game.rules.name) != (False, ours.mode, ours.rules.name)
            ):
                raise ValueError("the match is damaged")
            setup.opponent, setup.wins = OPPONENTS[self._bot.strength - 1], list(map(int, wins))
        else:
            # It has the same rules, level and pieces. The player's handling is the player's alone.
            level = setup.arguments.get("level")
            self.game = Game(setup.rules, setup.seed, level, mode=setup.mode.name)
            self._bot = Bot(self.game, OPPONENTS.index(setup.opponent) + 1)
        self.player: Player = self._bot  # A replay or a recorder may take its place.
        self._wins = list(setup.wins)

    def snapshot(self) -> "Fields":
        """What a suspended match needs besides the player's own game."""
        return {"wins": self._wins, "rival": self.game.snapshot(), "bot": self._bot.snapshot()}


class Duel(MatchRound):
    """Each tick also plays the game of the setup's `rival`, and carries the attacks across."""

    def __init__(self, game: Game, player: "Player", setup: "Setup") -> None:
        super().__init__(game, player, setup, setup.rival.game)
        self._its_player = setup.rival.player
        self.received = self.rival.sent

    def advance(self, keys: int) -> int:
        game, rival = self.game, self.rival
        sent = game.sent
        events = game.tick(keys)
        self.rival_events |= rival.tick(self._its_player.keys())
        if game.sent != sent:
            rival.receive(game.sent - sent)
        if rival.sent != self.received:
            game.receive(rival.sent - self.received)
            self.received = rival.sent
        if (game.over or rival.over) and self.verdict is None:
            self.verdict = rival.over - game.over
            self.rival_events |= rival.win()
            events |= game.win()
        return events
