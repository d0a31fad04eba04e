"""A game that someone else plays: the bot, or a replay. It is silent, and earns no score."""

from ..core import Game
from ..core.bot import Bot
from ..screens.play import RoundScreen
from ..session.round import Ending, Round

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..screens.device import Device
    from ..screens.screen import Answer, Request, Screen


def first_screen(device: "Device", request: "Request") -> "Answer":
    game = Game(device.settings.rule_set(), seed=device.moment())
    return Demo(device, Round(game, Bot(game)), "BOT", request.back)


class Demo(RoundScreen):
    kind = "demo"

    def __init__(self, device: "Device", played: Round, label: str, back: "Screen | None") -> None:
        super().__init__(device, back)
        self.round, self.game, self.label = played, played.game, label
        self._ending: Ending | None = None

    def update(self, keys: int, pressed: int) -> "Answer":
        if pressed:
            return self.next_game() if pressed & self.device.play_key else self.back
        if not self.game.over:
            self.tick()
        else:
            self._ending = self._ending or Ending(self.game)
            self._ending.frames += 1
            self.view.well.fill(self._ending.rows_filled())
            self.view.update(0)
        if self.round.opponent:
            self.view.opposition.update()
        return self.back if self._ending and self._ending.frames > self._ending.length else None
