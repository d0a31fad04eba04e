"""A match against the bot."""

import gc

from ..session import chosen
from ..session.duel import Duel, Rival
from ..session.match import OPPONENTS, Match
from .versus import Versus, view_maker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..interfaces import Player, Steps
    from ..session import Seat, Setup
    from ..session.suspend import Suspended
    from . import Answer, Device


def _new_game(device: "Device") -> "Setup":
    device.settings.mode = "versus"  # a match may be resumed after another program has changed it
    return chosen(device.settings, device.moment())


class BotPlay(Versus):
    """A new match, or one that was suspended. Raises ValueError if that is damaged."""

    def __init__(self, device: "Device", suspended: "Suspended | None" = None) -> None:
        setup = suspended or _new_game(device)
        rival = Rival(setup, None if suspended else Match(OPPONENTS[device.settings.strength - 1]))
        super().__init__(device, setup, rival.match)
        # All that a match needs is loaded now, where a board that is too small can say so.
        rival.bot.snapshot()
        view_maker(device)

    def begin(self) -> "Steps":
        if not self.setup.rival:
            gc.collect()  # it then takes the last one's place
            yield True
            Rival(self.setup, self.match)
            yield True
        self.rival = self.setup.rival.game
        yield from super().begin()

    def make_seat(self, player: "Player") -> "Seat":
        return Duel(self.game, player, self.rival, self.setup.rival.bot)

    def extra(self) -> "dict[str, Any]":
        return dict(super().extra(), **self.setup.rival.extra())

    def again(self) -> "Answer":
        self.setup, self._begun = _new_game(self.device), False
        self.game = self.rival = self.seat = self.view = None  # type: ignore[assignment]
        return self
