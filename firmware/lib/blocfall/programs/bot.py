"""A match against the bot."""

from ..screens.screen import HOME, play
from ..screens.versus import Outcome, Versus
from ..session.duel import Duel, Rival
from ..session.match import forfeit
from ..session.setup import SUSPENDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..screens.device import Device
    from ..screens.screen import Answer, Request
    from ..session.round import Player
    from ..session.setup import Setup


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

    def describe(self) -> str:
        return "Against {}, at {}:{}".format(self.setup.opponent, *self.setup.wins)

    def give_up(self) -> None:
        forfeit(self.device.store, self.setup, self.game)


class BotOutcome(Outcome):
    def kept_game(self) -> "Setup":
        return self.round.next_setup(self.device.settings, self.device.moment())

    def again(self) -> "Answer":
        return play(self.kept_game())

    def leave(self) -> "Answer":
        """A match that is not over waits at the pause of its next game, which may be quit."""
        setup = self.kept_game()
        setup.is_suspended = True
        return HOME if self.round.ends_the_match() else play(setup)
