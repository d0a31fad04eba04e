"""A match against the bot."""

from ..core.bot import Bot
from ..session import chosen
from ..session.duel import Duel, pick_up, put_down, rival_game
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
        if suspended:
            match, self.rival, self._bot = pick_up(setup.game(), suspended.extra)
        else:
            match = Match(OPPONENTS[device.settings.strength - 1])
        super().__init__(device, setup, match)
        if not suspended:
            self._make_rival()
        # All that a match needs is loaded now, where a board that is too small can say so.
        self._bot.snapshot()
        view_maker(device)

    def begin(self) -> "Steps":
        if not self.rival:
            self._make_rival()
            yield True
        yield from super().begin()

    def make_seat(self, player: "Player") -> "Seat":
        return Duel(self.game, player, self.rival, self._bot)

    def extra(self) -> "dict[str, Any]":
        return dict(super().extra(), **put_down(self.match, self.rival, self._bot))

    def again(self) -> "Answer":
        self.setup, self._begun = _new_game(self.device), False
        self.game = self.rival = self.seat = self.view = self._bot = None  # type: ignore[assignment]
        return self

    def _make_rival(self) -> None:
        self.rival = rival_game(self.setup)
        self._bot = Bot(self.rival, OPPONENTS.index(self.match.opponent) + 1)
