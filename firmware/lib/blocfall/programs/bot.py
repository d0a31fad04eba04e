"""A match against the bot."""

from ..screens.screen import HOME, play
from ..screens.versus import Outcome, Versus
from ..session.duel import Duel, Rival
from ..session.setup import SUSPENDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..screens.device import Device
    from ..screens.screen import Answer, Request
    from ..session.round import Player


def first_screen(device: "Device", request: "Request") -> "Answer":
    setup = request.setup
    assert setup
    try:
        setup.rival = Rival(setup)
    except ValueError:
        device.store.set_aside(SUSPENDED, "is damaged")
        return HOME
    return BotPlay(device, setup).first_screen()


class BotPlay(Versus):
    def make_round(self, player: "Player") -> Duel:
        return Duel(self.game, player, self.setup)

    def finish(self) -> "Answer":
        return BotOutcome(self)


class BotOutcome(Outcome):
    def again(self) -> "Answer":
        return play(self.round.next_setup(self.device.settings, self.device.moment()))
